"""A series' games folded into whole numbers: their order does not matter, and their number takes no room."""

from collections import Counter, defaultdict

from msgspec import Struct, field

from tui_salvage.ai.arena import statistics
from tui_salvage.ai.arena.figures import ENDINGS, MEANS, Figure, Measure, Outcome
from tui_salvage.ai.arena.statistics import Estimate, Products, Sums, Z
from tui_salvage.engine.state import Win


class MatchTotals(Struct):
    games: int = 0
    decisions: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    """Games by the round in which they ended."""
    sums: dict[Figure, Sums] = field(default_factory=dict)

    def count(self, outcome: Outcome) -> None:
        self.games += 1
        self.decisions += outcome.decisions
        self.lengths[outcome.rounds] += 1
        for figure, ratio in outcome.ratios.items():
            (self.sums.get(figure) or self.sums.setdefault(figure, Sums())).count(ratio)

    def part(self, measure: Measure, card: str = "") -> int:
        return self.sums[measure, card].part if (measure, card) in self.sums else 0

    def whole(self, measure: Measure, card: str = "") -> int:
        return self.sums[measure, card].whole if (measure, card) in self.sums else 0

    def estimate(self, measure: Measure, card: str = "") -> Estimate | None:
        """None if no game bore on it."""
        sums = self.sums.get((measure, card))
        if sums is None:
            return None
        return statistics.mean(sums) if measure in MEANS else statistics.share(sums)

    @property
    def wins(self) -> list[int]:
        """A's, then B's."""
        return [self.part("a_wins"), self.games - self.part("a_wins")]

    @property
    def first_player_wins(self) -> int:
        return self.part("first_player_wins")

    @property
    def endings(self) -> dict[Win, int]:
        return {by: self.part(by) for by in ENDINGS}


class Difference(Struct, frozen=True):
    """`change` is the variant's figure less the baseline's, and `margin` is half of its 95% interval."""

    measure: Measure
    card: str
    baseline: float
    variant: float
    change: float
    margin: float
    exceeds_noise: bool


class Comparison(Struct):
    """Two series on the same seeds, counted a pair of games at a time."""

    baseline: MatchTotals = field(default_factory=MatchTotals)
    variant: MatchTotals = field(default_factory=MatchTotals)
    together: defaultdict[Figure, Products] = field(default_factory=lambda: defaultdict(Products))

    def count(self, baseline: Outcome, variant: Outcome) -> None:
        self.baseline.count(baseline)
        self.variant.count(variant)
        for figure in baseline.ratios.keys() & variant.ratios.keys():
            self.together[figure].count(baseline.ratios[figure], variant.ratios[figure])

    def differences(self) -> dict[Figure, Difference]:
        """One for each figure that both series have."""
        figures = sorted(self.baseline.sums.keys() & self.variant.sums.keys())
        return {figure: self._difference(figure, len(figures)) for figure in figures}

    def _difference(self, figure: Figure, comparisons: int) -> Difference:
        before, after = self.baseline.sums[figure], self.variant.sums[figure]
        change = after.value - before.value
        error = statistics.paired_error(before, after, self.together.get(figure, Products()))
        exceeds_noise = abs(change) > error * statistics.noise_limit(comparisons)
        return Difference(*figure, before.value, after.value, change, Z * error, exceeds_noise)
