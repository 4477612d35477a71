"""Estimates and their intervals, from sums of whole numbers.

Every figure is a ratio: a part over a whole, each summed over games, such as mobs beaten over fights.
The game is the independent unit, since its fights share the same dice and mods.
"""

from math import sqrt
from statistics import NormalDist

from msgspec import Struct, field

RISK = 0.05
Z = NormalDist().inv_cdf(1 - RISK / 2)
FEWEST_GAMES_FOR_A_MEAN = 30

Ratio = tuple[int, int]
"""One game's part and whole."""


class Estimate(Struct, frozen=True):
    value: float
    interval: tuple[float, float] | None


class Products(Struct):
    """The sums of one ratio's terms times another's, game by game."""

    part_part: int = 0
    part_whole: int = 0
    whole_part: int = 0
    whole_whole: int = 0

    def count(self, one: Ratio, another: Ratio, games: int = 1) -> None:
        self.part_part += games * one[0] * another[0]
        self.part_whole += games * one[0] * another[1]
        self.whole_part += games * one[1] * another[0]
        self.whole_whole += games * one[1] * another[1]

    def about(self, centre: float) -> float:
        """The sum of the products of both residuals, a residual being `part - centre * whole`."""
        return self.part_part - centre * (self.part_whole + self.whole_part) + centre**2 * self.whole_whole


class Sums(Struct):
    """One figure over the games that bore on it."""

    squares: Products = field(default_factory=Products)
    games: int = 0
    part: int = 0
    whole: int = 0

    def count(self, ratio: Ratio, games: int = 1) -> None:
        self.games += games
        self.part += games * ratio[0]
        self.whole += games * ratio[1]
        self.squares.count(ratio, ratio, games)

    @property
    def value(self) -> float:
        return self.part / self.whole

    def variance(self, centre: float) -> float:
        return max(0, self.squares.about(centre)) / self.whole**2


def wilson(share: float, trials: float) -> tuple[float, float]:
    pull = Z**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def share(sums: Sums) -> Estimate:
    """Wilson's interval, on as many independent trials as the spread between games is worth."""
    value = sums.value
    variance = sums.variance(value)
    trials = min(sums.whole, value * (1 - value) / variance) if variance else sums.games
    return Estimate(value, wilson(value, trials))


def mean(sums: Sums) -> Estimate:
    """The normal interval, which a handful of games cannot support."""
    value = sums.value
    if sums.games < FEWEST_GAMES_FOR_A_MEAN:
        return Estimate(value, None)
    margin = Z * sqrt(sums.variance(value) + _unseen(sums))
    return Estimate(value, (max(0.0, value - margin), value + margin))


def _unseen(sums: Sums) -> float:
    """The variance of one more game that is off by 1, so that what has not yet varied is not called exact."""
    return 1 / sums.whole**2


def paired_error(before: Sums, after: Sums, together: Products) -> float:
    """The standard error of the change in a figure between two series on the same seeds.

    Residuals are taken about the pooled value, as in McNemar's test, so a few games never look decisive.
    """
    pooled = (before.part + after.part) / (before.whole + after.whole)
    covariance = together.about(pooled) / (before.whole * after.whole)
    variance = before.variance(pooled) + after.variance(pooled) - 2 * covariance
    return sqrt(variance + _unseen(before) + _unseen(after))


def noise_limit(comparisons: int) -> float:
    """The standard errors that chance exceeds in any of so many comparisons with only RISK (Bonferroni)."""
    return NormalDist().inv_cdf(1 - RISK / 2 / comparisons)
