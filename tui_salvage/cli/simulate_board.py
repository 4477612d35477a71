"""`salvage simulate board`: autoplay boarding jobs and report how they went."""

import os
from argparse import Namespace
from collections.abc import Mapping
from time import perf_counter
from typing import get_args

import msgspec

from tui_salvage.ai import statistics
from tui_salvage.ai.boarding.simulation import Tally, simulate
from tui_salvage.ai.statistics import Sums
from tui_salvage.assets import builtin_catalogue, builtin_components
from tui_salvage.boarding.wreck import Condition, Objective
from tui_salvage.cli import INTERRUPTED
from tui_salvage.cli.series import progress_bar, stopped_early
from tui_salvage.cli.tables import Row, bars_for, legend, table_lines

COUNT_LABELS = {
    "rounds": "Rounds",
    "decisions": "Decisions",
    "downed": "Downed or dead",
    "dead": "Dead",
    "stranded": "Left aboard",
    "finds": "Salvage found",
}


def run(args: Namespace) -> int:
    catalogue, mods = builtin_catalogue(), list(builtin_components().mods)
    processes = args.jobs or os.cpu_count() or 1
    start = perf_counter()
    with progress_bar(args.games) as tick:
        tally = simulate(catalogue, mods, args.seed, args.games, processes, tick)
    games = tally.wins.games
    speed, partial = games / (perf_counter() - start), games < args.games
    if args.json:
        print(msgspec.json.encode({**_counts(tally), "jobs_a_second": speed, "partial": partial}).decode())
    else:
        lines = [f"Jobs: {games:,} on seed {args.seed}, with the quick crew, at {speed:.1f} a second"]
        if games:
            lines += _report(tally, bars_for(args.ascii))
        if partial:
            lines += ["", stopped_early(games, args.games)]
        print("\n".join(lines))
    return INTERRUPTED if partial else 0


def _in_order(groups: Mapping[str, Sums], names: object) -> dict[str, Sums]:
    return {name: groups[name] for name in get_args(names) if name in groups}


def _counts(tally: Tally) -> dict[str, object]:
    def wins(sums: Sums) -> dict[str, object]:
        interval = statistics.share(sums).interval if sums.games else None
        return {"games": sums.games, "wins": sums.part, "interval": interval}

    return {
        **wins(tally.wins),
        "objectives": {name: wins(sums) for name, sums in _in_order(tally.objectives, Objective).items()},
        "conditions": {name: wins(sums) for name, sums in _in_order(tally.conditions, Condition).items()},
        **{name: tally.counts[name].part for name in COUNT_LABELS},
    }


def _report(tally: Tally, bars: str) -> list[str]:
    lines = ["Every job finished, and its events replayed to the same state.", legend(bars)]
    for title, groups in (
        ("WON", {"all jobs": tally.wins}),
        ("WON, BY OBJECTIVE", _in_order(tally.objectives, Objective)),
        ("WON, BY CONDITION", _in_order(tally.conditions, Condition)),
    ):
        rows = [
            Row(name[0].upper() + name[1:], sums.games, statistics.share(sums))
            for name, sums in groups.items()
        ]
        lines += ["", *table_lines(title, "jobs", is_mean=False, rows=rows, bars=bars)]
    means = [
        Row(label, tally.counts[name].part, statistics.mean(tally.counts[name]))
        for name, label in COUNT_LABELS.items()
    ]
    return [*lines, "", *table_lines("A JOB", "in all", is_mean=True, rows=means, bars=bars)]
