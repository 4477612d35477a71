"""The balance report: a series' figures as tables with bars, 80 columns wide."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec import Struct
from rich.cells import cell_len, chop_cells, set_cell_size

from tui_salvage.ai.figures import ENDINGS, MEANS, MOB_MEASURES, MOD_MEASURES, Measure
from tui_salvage.ai.statistics import Estimate, wilson
from tui_salvage.ai.tally import Tally
from tui_salvage.engine import Components
from tui_salvage.words.names import mob_name, mod_name

WIDTH = 80
LABEL = 22
BAR = 20
MOST_LENGTH_ROWS = 12

BARS = "█░"
ASCII_BARS = "#-"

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


class _Row(Struct, frozen=True):
    label: str
    count: int
    estimate: Estimate | None


def balance_report(tally: Tally, components: Components, bars: str) -> list[str]:
    def table(title: str, counted: str, measure: Measure, rows: Sequence[_Row]) -> list[str]:
        return ["", *_table(title, counted, measure, rows, bars)] if rows else []

    def games(label: str, count: int) -> _Row:
        share = count / tally.games
        return _Row(label, count, Estimate(share, wilson(share, tally.games)))

    wins = [
        games(GAME_LABELS["a_wins"], tally.wins[0]),
        games("B won", tally.wins[1]),
        games(GAME_LABELS["first_player_wins"], tally.first_player_wins),
    ]
    endings = [games(GAME_LABELS[by], tally.endings[by]) for by in ENDINGS]
    lengths = [games(label, count) for label, count in _lengths(tally)]
    lines = [
        f"A bar is {bars[0]} up to its 95% interval and {bars[1]} across it.",
        *table("WINS", "games", "a_wins", wins),
        *table("ENDINGS", "games", "count", endings),
        *table("LAST ROUND", "games", "count", lengths),
        *_row(_Row(GAME_LABELS["rounds"], tally.games, tally.estimate("rounds")), "rounds", ""),
    ]
    for measure, title in CARD_TITLES.items():
        counting: Measure = "fights" if measure in MOB_MEASURES else measure
        count = tally.part if measure in MOB_MEASURES else tally.whole
        rows = [
            _Row(name, count(counting, card), tally.estimate(measure, card))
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


def shown(measure: Measure, value: float, sign: str = "") -> str:
    return f"{value:{sign}.2f}" if measure in MEANS else f"{value:{sign}.1%}"


def labelled(label: str, cells: str) -> list[str]:
    """A table's row. A long label has a line to itself, so that it is neither cut nor in the way."""
    if cell_len(label) > LABEL:
        return [label, *labelled("", cells)]
    return [f"{set_cell_size(label, LABEL)}{cells}".rstrip()]


def fold_line(line: str) -> list[str]:
    return chop_cells(line, WIDTH) or [""]


def _lengths(tally: Tally) -> Iterator[tuple[str, int]]:
    """The histogram's rows. The last round stands alone, since every count falls in it."""
    first, last = min(tally.lengths), max(tally.lengths)
    step = max(1, ceil((last - first) / (MOST_LENGTH_ROWS - 1)))
    for start in range(first, last, step):
        span = range(start, min(start + step, last))
        label = f"Rounds {start} to {span[-1]}" if len(span) > 1 else f"Round {start}"
        yield label, sum(tally.lengths[number] for number in span)
    yield f"Round {last}", tally.lengths[last]


def _table(title: str, counted: str, measure: Measure, rows: Sequence[_Row], bars: str) -> Iterator[str]:
    highest = max((_reach(row.estimate)[1] for row in rows if row.estimate), default=0)
    scale = (highest or 1) if measure in MEANS else 1
    kind = "mean" if measure in MEANS else "share"
    axis = f"0{shown(measure, scale) if measure in MEANS else '100%':>{BAR - 1}}"
    yield from labelled(title, f"{counted:>11}{kind:>8}{'95% interval':>17}  {axis}")
    for row in rows:
        yield from _row(row, measure, _bar(row.estimate, scale, bars) if row.estimate else "")


def _row(row: _Row, measure: Measure, bar: str) -> list[str]:
    value = shown(measure, row.estimate.value) if row.estimate else "-"
    ends = row.estimate.interval if row.estimate else None
    interval = f"{shown(measure, ends[0]).rstrip('%')} to {shown(measure, ends[1])}" if ends else "-"
    return labelled(row.label, f"{row.count:>11,}{value:>8}{interval:>17}  {bar}")


def _reach(estimate: Estimate) -> tuple[float, float]:
    return estimate.interval or (estimate.value, estimate.value)


def _bar(estimate: Estimate, scale: float, bars: str) -> str:
    low, high = (round(BAR * end / scale) for end in _reach(estimate))
    return bars[0] * low + bars[1] * (high - low)
