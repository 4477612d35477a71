"""The report of `salvage arena --compare`: each figure with both sets of cards, and its change."""

from collections.abc import Iterator, Mapping

from tui_salvage.ai.arena.figures import MEANS, Figure, Measure
from tui_salvage.ai.arena.tally import Comparison, Difference, MatchTotals
from tui_salvage.cli.reports.arena import CARD_TITLES, GAME_LABELS, card_names
from tui_salvage.cli.reports.tables import labelled, shown
from tui_salvage.engine import Components


def comparison_report(comparison: Comparison, baseline: Components, variant: Components) -> list[str]:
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


def _value(tally: MatchTotals, measure: Measure, card: str) -> str:
    estimate = tally.estimate(measure, card)
    return shown(measure in MEANS, estimate.value) if estimate else "-"


def _change(difference: Difference) -> str:
    change, low, high = (
        shown(difference.measure in MEANS, difference.change + side * difference.margin, "+").rstrip("%")
        for side in (0, -1, 1)
    )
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
        before, after = (
            shown(found.measure in MEANS, found.baseline),
            shown(found.measure in MEANS, found.variant),
        )
        yield f"  {labels[figure]}: from {before} to {after}"
