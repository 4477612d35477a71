"""`salvage simulate board`"""

from argparse import Namespace
from collections.abc import Mapping
from typing import get_args

from tui_salvage.ai.arena import statistics
from tui_salvage.ai.arena.series import Series
from tui_salvage.ai.arena.statistics import Sums
from tui_salvage.ai.boarding.simulation import BoardingTotals, simulate
from tui_salvage.assets import builtin_catalogue, builtin_components
from tui_salvage.boarding.wreck import Condition, Objective
from tui_salvage.cli.reports.series import Report, Section, wins
from tui_salvage.cli.reports.tables import Row
from tui_salvage.words.names import sentence

COUNT_LABELS = {
    "rounds": "Rounds",
    "decisions": "Decisions",
    "downed": "Downed or dead",
    "dead": "Dead",
    "stranded": "Left aboard",
    "finds": "Salvage found",
    "strongboxes": "Strongbox credits",
    "swarms": "Alarms",
}


def simulate_series(args: Namespace, series: Series) -> Report:
    tally = simulate(builtin_catalogue(), list(builtin_components().mods), series)
    notes = ["Every job finished, and its events replayed to the same state."]
    tables = _tables(tally) if tally.wins.games else []
    return Report("jobs", "with the quick crew", tally.wins.games, _counts(tally), notes, tables)


def _in_order(groups: Mapping[str, Sums], names: object) -> dict[str, Sums]:
    return {name: groups[name] for name in get_args(names) if name in groups}


def _counts(tally: BoardingTotals) -> dict[str, object]:
    return {
        **wins(tally.wins),
        "objectives": {name: wins(sums) for name, sums in _in_order(tally.objectives, Objective).items()},
        "conditions": {name: wins(sums) for name, sums in _in_order(tally.conditions, Condition).items()},
        **{name: tally.counts[name].part for name in COUNT_LABELS},
    }


def _tables(tally: BoardingTotals) -> list[Section]:
    tables = []
    for title, groups in (
        ("WON", {"all jobs": tally.wins}),
        ("WON, BY OBJECTIVE", _in_order(tally.objectives, Objective)),
        ("WON, BY CONDITION", _in_order(tally.conditions, Condition)),
    ):
        rows = [Row(sentence(name), sums.games, statistics.share(sums)) for name, sums in groups.items()]
        tables.append(Section(title, "jobs", is_mean=False, rows=rows))
    means = [
        Row(label, tally.counts[name].part, statistics.mean(tally.counts[name]))
        for name, label in COUNT_LABELS.items()
    ]
    return [*tables, Section("A JOB", "in all", is_mean=True, rows=means)]
