"""The reports of `salvage arena`: the balance of a series, the comparison of two, and both as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from tui_salvage.ai.arena import tally
from tui_salvage.ai.arena.statistics import Estimate, wilson
from tui_salvage.ai.arena.tally import Comparison, Difference, Figure, MatchTotals, Measure
from tui_salvage.cli.reports.series import Row, labelled, legend, row_lines, shown, table_lines
from tui_salvage.engine import Components
from tui_salvage.engine.state import WAYS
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


def balance_report(totals: MatchTotals, components: Components, bars: str) -> list[str]:
    def table(title: str, counted: str, measure: Measure, rows: Sequence[Row]) -> list[str]:
        return ["", *table_lines(title, counted, measure in tally.MEANS, rows, bars)] if rows else []

    def games(label: str, count: int) -> Row:
        share = count / totals.games
        return Row(label, count, Estimate(share, wilson(share, totals.games)))

    wins = [
        games(GAME_LABELS["a_wins"], totals.wins[0]),
        games("B won", totals.wins[1]),
        games(GAME_LABELS["first_player_wins"], totals.part("first_player_wins")),
    ]
    endings = [games(GAME_LABELS[by], totals.endings[by]) for by in WAYS]
    lengths = [games(label, count) for label, count in _lengths(totals)]
    lines = [
        legend(bars),
        *table("WINS", "games", "a_wins", wins),
        *table("ENDINGS", "games", "count", endings),
        *table("LAST ROUND", "games", "count", lengths),
        *row_lines(Row(GAME_LABELS["rounds"], totals.games, totals.estimate("rounds")), is_mean=True, bar=""),
    ]
    for measure, title in CARD_TITLES.items():
        counting: Measure = "fights" if measure in tally.MOB_MEASURES else measure
        count = totals.part if measure in tally.MOB_MEASURES else totals.whole
        rows = [
            Row(name, count(counting, card), totals.estimate(measure, card))
            for card, name in card_names(components, measure).items()
        ]
        if measure in tally.MOD_MEASURES:
            rows.sort(key=lambda row: -row.estimate.value if row.estimate else 1)
        lines += table(title.upper(), _COUNTED.get(measure, "fights"), measure, rows)
        if rows and measure == "installer_wins":
            lines.append("An association, not an effect: whoever closes more runs installs more mods.")
    return lines


def card_names(components: Components, measure: Measure) -> dict[str, str]:
    """The names of the cards that have this measure, by key."""
    if measure in tally.MOD_MEASURES:
        return {mod: mod_name(components, mod) for mod in components.mods}
    return {mob: mob_name(components, mob) for mob in components.mobs}


def _lengths(totals: MatchTotals) -> Iterator[tuple[str, int]]:
    """The histogram's rows. The last round stands alone, since every count falls in it."""
    first, last = min(totals.lengths), max(totals.lengths)
    step = max(1, ceil((last - first) / (MOST_LENGTH_ROWS - 1)))
    for start in range(first, last, step):
        span = range(start, min(start + step, last))
        label = f"Rounds {start} to {span[-1]}" if len(span) > 1 else f"Round {start}"
        yield label, sum(totals.lengths[number] for number in span)
    yield f"Round {last}", totals.lengths[last]


def comparison_report(comparison: Comparison, baseline: Components, variant: Components) -> list[str]:
    """The report of `--compare`: each figure with both sets of cards, and its change."""
    differences = comparison.differences()
    labels: dict[Figure, str] = {(measure, ""): label for measure, label in GAME_LABELS.items()}
    lines = ["", *_head("GAMES")]
    for figure, label in labels.items():
        lines += labelled(label, _both(comparison, figure) + _change(differences[figure]))
    for measure, title in CARD_TITLES.items():
        before, after = card_names(baseline, measure), card_names(variant, measure)
        if before or after:
            lines += ["", *_head(title.upper())]
        for card, name in (before | after).items():
            figure = (measure, card)
            labels[figure] = f"{name}, {title if title.startswith('HP') else title.lower()}"
            if card not in before or card not in after:
                change = f"  only in the {'baseline' if card in before else 'variant'}"
            else:
                change = _change(differences[figure]) if figure in differences else ""
            lines += labelled(name, _both(comparison, figure) + change)
    return [*lines, "", *_verdict(differences, labels)]


def _head(title: str) -> list[str]:
    return labelled(title, f"{'baseline':>10}{'variant':>10}{'change':>10}{'95% interval':>22}")


def _both(comparison: Comparison, figure: Figure) -> str:
    return f"{_value(comparison.baseline, *figure):>10}{_value(comparison.variant, *figure):>10}"


def _value(totals: MatchTotals, measure: Measure, card: str) -> str:
    estimate = totals.estimate(measure, card)
    return shown(measure in tally.MEANS, estimate.value) if estimate else "-"


def _change(difference: Difference) -> str:
    is_mean, middle, margin = difference.measure in tally.MEANS, difference.change, difference.margin
    change, low, high = (shown(is_mean, middle + by, "+").rstrip("%") for by in (0, -margin, margin))
    return f"{change:>10}{f'{low} to {high}':>22}{'  *' if difference.exceeds_noise else ''}"


def _verdict(differences: Mapping[Figure, Difference], labels: Mapping[Figure, str]) -> Iterator[str]:
    flagged = [figure for figure in labels if figure in differences and differences[figure].exceeds_noise]
    yield "A share's change is in percentage points. About 1 interval in 20 misses 0 by"
    yield f"chance, so * takes a stricter test that allows for all {len(differences)} comparisons."
    yield ""
    if not flagged:
        yield "No difference exceeds the noise."
        return
    yield f"* Differences that exceed the noise: {len(flagged)}"
    for figure in flagged:
        found = differences[figure]
        before, after = (shown(found.measure in tally.MEANS, one) for one in (found.baseline, found.variant))
        yield f"  {labels[figure]}: from {before} to {after}"


def json_counts(totals: MatchTotals, components: Components) -> dict[str, object]:
    """What `--json` prints. docs/balance.md lists the keys."""
    return {
        "games": totals.games,
        "wins": totals.wins,
        "first_player_wins": totals.part("first_player_wins"),
        "endings": totals.endings,
        "decisions": totals.decisions,
        "rounds": dict(sorted(totals.lengths.items())),
        "mods": {
            mod: {
                "offered": totals.whole("picked", mod),
                "picked": totals.part("picked", mod),
                "installer_wins": totals.part("installer_wins", mod),
            }
            for mod in components.mods
        },
        "mobs": {
            mob: {measure: totals.part(measure, mob) for measure in tally.MOB_MEASURES}
            for mob in components.mobs
        },
    }


def json_comparison(comparison: Comparison, baseline: Components, variant: Components) -> dict[str, object]:
    return {
        "variant": json_counts(comparison.variant, variant),
        "differences": list(comparison.differences().values()),
        "only_in_baseline": _lacking(baseline, variant),
        "only_in_variant": _lacking(variant, baseline),
    }


def _lacking(these: Components, those: Components) -> dict[str, list[str]]:
    return {
        "mods": [mod for mod in these.mods if mod not in those.mods],
        "mobs": [mob for mob in these.mobs if mob not in those.mobs],
    }
