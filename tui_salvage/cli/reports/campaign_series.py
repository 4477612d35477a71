"""`salvage simulate campaign`"""

from argparse import Namespace
from collections.abc import Mapping
from typing import get_args

from tui_salvage.ai.arena import statistics
from tui_salvage.ai.arena.series import Series
from tui_salvage.ai.campaign import Habit
from tui_salvage.ai.campaign.simulation import CampaignTotals, simulate
from tui_salvage.assets import builtin_box
from tui_salvage.campaign.state import Ending
from tui_salvage.cli.reports.series import Report, Section, wins
from tui_salvage.cli.reports.tables import Row
from tui_salvage.session.new_game import DEFAULT_DIFFICULTY

_SHARES = {
    "won": "Campaigns won",
    "matches_won": "Matches won",
    "jobs_won": "Boardings won",
    "struck": "Took a Strike",
    "grown": "Wins with a better mecha",
}
_A_CAMPAIGN = {
    "contracts_to_win": "Contracts, in a win",
    "boardings": "Boardings",
    "deaths": "Deaths",
    "for_pay_alone": "Late jobs for pay alone",
}
_A_MATCH = {"structure": "Structure grades", "stress": "Strain grades", "criticals": "Criticals"}


def simulate_series(args: Namespace, series: Series) -> Report:
    difficulty = args.difficulty or DEFAULT_DIFFICULTY
    habit: Habit = args.habit or "sensible"
    tally = simulate(builtin_box(difficulty), habit, series)
    figures, endings = tally.figures, {name: tally.endings[name] for name in get_args(Ending)}
    counts = {
        **wins(figures["won"]),
        "difficulty": difficulty,
        "habit": habit,
        "endings": endings,
        "wins_by_contracts": dict(sorted(tally.lengths.items())),
        **{
            name: [figures[name].part, figures[name].whole]
            for name in (*_SHARES, *_A_CAMPAIGN, *_A_MATCH)
            if name != "won"
        },
    }
    lengths = [f"{count} in {length}" for length, count in sorted(tally.lengths.items())]
    notes = [
        f"Endings: {', '.join(f'{name} {count}' for name, count in endings.items())}.",
        f"Wins, by contracts: {', '.join(lengths) or 'none'}.",
    ]
    tables = [
        _section(tally, "SHARES", _SHARES, is_mean=False),
        _section(tally, "A CAMPAIGN", _A_CAMPAIGN, is_mean=True),
        _section(tally, "DAMAGE IN A MATCH", _A_MATCH, is_mean=True),
    ]
    return Report("campaigns", f"{difficulty}, {habit}", figures["won"].games, counts, notes, tables)


def _section(tally: CampaignTotals, title: str, labels: Mapping[str, str], is_mean: bool) -> Section:
    estimate = statistics.mean if is_mean else statistics.share
    every = {label: tally.figures[name] for name, label in labels.items()}
    rows = [Row(label, sums.part, estimate(sums) if sums.games else None) for label, sums in every.items()]
    return Section(title, "in all", is_mean, rows)
