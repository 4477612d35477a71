"""The balance report: a series' figures as tables with bars, 80 columns wide."""

from collections.abc import Iterator, Sequence
from math import ceil

from tui_salvage.ai.arena.figures import ENDINGS, MEANS, MOB_MEASURES, MOD_MEASURES, Measure
from tui_salvage.ai.arena.statistics import Estimate, wilson
from tui_salvage.ai.arena.tally import MatchTotals
from tui_salvage.cli.reports.tables import Row, legend, row_lines, table_lines
from tui_salvage.engine import Components
from tui_salvage.words.match.names import mob_name, mod_name

MOST_LENGTH_ROWS = 12

GAME_LABELS: dict[Measure, str] = {
    "a_wins": "A won",
    "first_player_wins": "First player won",
    "cells": "Won by cells",
    "raid": "Won by raid",
    "count": "Won by count",
    "rounds": "Mean rounds",
}
CARD_TITLES: dict[Measure, str] = {
    "picked": "Picked when offered",
    "installer_wins": "Its installer won",
    "fights": "Fights a game",
    "beaten": "Beaten",
    "hp_lost": "HP lost a fight",
    "dice_lost": "Dice lost a fight",
    "collapses": "Collapsed the mecha",
}
_COUNTED: dict[Measure, str] = {"picked": "offers", "installer_wins": "installs"}


def balance_report(tally: MatchTotals, components: Components, bars: str) -> list[str]:
    def table(title: str, counted: str, measure: Measure, rows: Sequence[Row]) -> list[str]:
        return ["", *table_lines(title, counted, measure in MEANS, rows, bars)] if rows else []

    def games(label: str, count: int) -> Row:
        share = count / tally.games
        return Row(label, count, Estimate(share, wilson(share, tally.games)))

    wins = [
        games(GAME_LABELS["a_wins"], tally.wins[0]),
        games("B won", tally.wins[1]),
        games(GAME_LABELS["first_player_wins"], tally.first_player_wins),
    ]
    endings = [games(GAME_LABELS[by], tally.endings[by]) for by in ENDINGS]
    lengths = [games(label, count) for label, count in _lengths(tally)]
    lines = [
        legend(bars),
        *table("WINS", "games", "a_wins", wins),
        *table("ENDINGS", "games", "count", endings),
        *table("LAST ROUND", "games", "count", lengths),
        *row_lines(Row(GAME_LABELS["rounds"], tally.games, tally.estimate("rounds")), is_mean=True, bar=""),
    ]
    for measure, title in CARD_TITLES.items():
        counting: Measure = "fights" if measure in MOB_MEASURES else measure
        count = tally.part if measure in MOB_MEASURES else tally.whole
        rows = [
            Row(name, count(counting, card), tally.estimate(measure, card))
            for card, name in card_names(components, measure).items()
        ]
        if measure in MOD_MEASURES:
            rows.sort(key=lambda row: -row.estimate.value if row.estimate else 1)
        lines += table(title.upper(), _COUNTED.get(measure, "fights"), measure, rows)
        if rows and measure == "installer_wins":
            lines.append("An association, not an effect: whoever closes more runs installs more mods.")
    return lines


def card_names(components: Components, measure: Measure) -> dict[str, str]:
    """The names of the cards that have this measure, by key."""
    if measure in MOD_MEASURES:
        return {mod: mod_name(components, mod) for mod in components.mods}
    return {mob: mob_name(components, mob) for mob in components.mobs}


def _lengths(tally: MatchTotals) -> Iterator[tuple[str, int]]:
    """The histogram's rows. The last round stands alone, since every count falls in it."""
    first, last = min(tally.lengths), max(tally.lengths)
    step = max(1, ceil((last - first) / (MOST_LENGTH_ROWS - 1)))
    for start in range(first, last, step):
        span = range(start, min(start + step, last))
        label = f"Rounds {start} to {span[-1]}" if len(span) > 1 else f"Round {start}"
        yield label, sum(tally.lengths[number] for number in span)
    yield f"Round {last}", tally.lengths[last]
