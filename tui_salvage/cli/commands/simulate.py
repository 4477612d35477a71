"""`salvage simulate`: autoplay a series of boarding jobs or campaigns, and report how it went."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from time import perf_counter
from typing import Any, get_args

import msgspec

from tui_salvage.ai.arena import statistics
from tui_salvage.ai.arena.games import Series, Totals
from tui_salvage.ai.boarding import simulation as jobs
from tui_salvage.ai.campaign import HABITS
from tui_salvage.ai.job_habits import JOB_HABITS
from tui_salvage.ai.workers import CORES
from tui_salvage.assets import builtin_box, builtin_catalogue
from tui_salvage.boarding.wreck import Condition, Objective
from tui_salvage.campaign.state import Ending
from tui_salvage.cli.errors import INTERRUPTED
from tui_salvage.cli.reports.series import Row, bars_for, legend, progress_bar, stopped_early, table_lines
from tui_salvage.session.new_game import DEFAULT_DIFFICULTY
from tui_salvage.words.names import sentence

_A_JOB = {
    "rounds": "Rounds",
    "decisions": "Decisions",
    "downed": "Downed or dead",
    "dead": "Dead",
    "stranded": "Left aboard",
    "finds": "Salvage found",
    "strongboxes": "Strongbox credits",
    "swarms": "Alarms",
}
_SHARES = {
    "won": "Campaigns won",
    "matches_won": "Matches won",
    "jobs_won": "Boardings won",
    "struck": "Took a Strike",
    "paid_for_repairs": "Paid for a repair",
    "short_wait": "Short wait for Launch",
}
_A_CAMPAIGN = {
    "contracts_to_win": "Contracts, in a win",
    "boardings": "Boardings",
    "deaths": "Deaths",
    "seats": "Seats won",
}


def run(args: Namespace) -> int:
    is_board = args.what == "board"
    habits = JOB_HABITS if is_board else HABITS
    if is_board and args.difficulty:
        args.usage_error("--difficulty is for campaigns")
    if args.habit and args.habit not in habits:
        args.usage_error(f"the habits for `simulate {args.what}` are {', '.join(habits)}")
    difficulty = args.difficulty or DEFAULT_DIFFICULTY
    habit: Any = args.habit or habits[0]
    noun, terms = (
        ("jobs", f"with the quick crew, {habit}") if is_board else ("campaigns", f"{difficulty}, {habit}")
    )
    start = perf_counter()
    with progress_bar(args.games) as tick:
        series = Series(args.seed, args.games, args.jobs or CORES, tick)
        if is_board:
            totals = jobs.simulate(builtin_catalogue(), habit, series)
        else:
            from tui_salvage.ai.campaign import simulation as campaigns  # It loads NumPy.

            totals = campaigns.simulate(builtin_box(difficulty), habit, series)
    games = totals["won"].games
    speed, is_partial = games / (perf_counter() - start), games < args.games
    if args.json:
        counts = _job_counts(totals) if is_board else _campaign_counts(totals, difficulty, habit)
        ending = {f"{noun}_a_second": speed, "partial": is_partial}
        print(msgspec.json.encode(_wins(totals["won"]) | counts | ending).decode())
    else:
        print(f"{noun.capitalize()}: {games:,} on seed {args.seed}, {terms}, at {speed:.1f} a second")
        if games:
            print(*(_job_report if is_board else _campaign_report)(totals, bars_for(args.ascii)), sep="\n")
        if is_partial:
            print(f"\n{stopped_early(games, args.games)}")
    return INTERRUPTED if is_partial else 0


def _wins(sums: statistics.Sums) -> dict[str, object]:
    interval = statistics.share(sums).interval if sums.games else None
    return {"games": sums.games, "wins": sums.part, "interval": interval}


def _table(totals: Totals, title: str, labels: Mapping[str, str], is_mean: bool, bars: str) -> Iterable[str]:
    estimate = statistics.mean if is_mean else statistics.share
    every = {label: totals[name] for name, label in labels.items()}
    rows = [Row(label, sums.part, estimate(sums) if sums.games else None) for label, sums in every.items()]
    return "", *table_lines(title, "in all", is_mean, rows, bars)


def _met(totals: Totals, names: object) -> dict[str, statistics.Sums]:
    """The wins under each objective, or each condition, that came up."""
    return {name: totals[name] for name in get_args(names) if name in totals}


def _job_counts(totals: Totals) -> dict[str, object]:
    return {
        "objectives": {name: _wins(sums) for name, sums in _met(totals, Objective).items()},
        "conditions": {name: _wins(sums) for name, sums in _met(totals, Condition).items()},
        **{name: totals[name].part for name in _A_JOB},
    }


def _job_report(totals: Totals, bars: str) -> Iterator[str]:
    yield "Every job finished, and its events replayed to the same state."
    yield legend(bars)
    for title, groups in (
        ("WON", {"all jobs": totals["won"]}),
        ("WON, BY OBJECTIVE", _met(totals, Objective)),
        ("WON, BY CONDITION", _met(totals, Condition)),
    ):
        rows = [Row(sentence(name), sums.games, statistics.share(sums)) for name, sums in groups.items()]
        yield from ("", *table_lines(title, "jobs", is_mean=False, rows=rows, bars=bars))
    yield from _table(totals, "A JOB", _A_JOB, is_mean=True, bars=bars)


def _campaign_counts(totals: Totals, difficulty: str, habit: str) -> dict[str, object]:
    ratios = (name for name in (*_SHARES, *_A_CAMPAIGN) if name != "won")
    return {
        "difficulty": difficulty,
        "habit": habit,
        "endings": {name: totals[name].games for name in get_args(Ending)},
        **{name: [totals[name].part, totals[name].whole] for name in ratios},
    }


def _campaign_report(totals: Totals, bars: str) -> Iterator[str]:
    yield f"Endings: {', '.join(f'{name} {totals[name].games}' for name in get_args(Ending))}."
    yield legend(bars)
    yield from _table(totals, "SHARES", _SHARES, is_mean=False, bars=bars)
    yield from _table(totals, "A CAMPAIGN", _A_CAMPAIGN, is_mean=True, bars=bars)
