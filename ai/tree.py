"""The positions that a search has met, and which of them to look into next."""

from collections.abc import Iterable
from operator import attrgetter

from tui_salvage.engine import Action, State

HASTE = 1e-5
"""A win now is worth this much more than the same win one decision later."""
LEAST_DOUBT = 0.002
TOLERANCE = 1.0
"""An action that trails the best by this many times their doubt gets a quarter of the best's attention."""


def scaled(odds: float, factor: float) -> float:
    """The chance whose odds, as a ratio of wins to losses, are so many times as long."""
    return odds * factor / (odds * factor + 1 - odds) if 0 < odds < 1 else odds


class Branch:
    """An action, and its outcomes with their chances. One with no action stands for a draw."""

    __slots__ = ("action", "attention", "doubt", "ends", "odds", "promise", "worth")

    def __init__(self, action: Action | None, ends: list[tuple[float, "Node"]]) -> None:
        self.action, self.ends = action, ends
        self.odds = self.worth = self.doubt = self.promise = 0.0
        self.attention = 0.0
        """How much of a change here would reach its node."""


class Node:
    """A position, shared by the lines that come to it. Its odds and worth are the first player's."""

    __slots__ = ("best", "branches", "doubt", "odds", "promise", "state", "unluck", "worth")
    best: Branch

    def __init__(self, state: State) -> None:
        self.state = state
        self.odds = self.worth = self.doubt = 0.0
        self.branches: list[Branch] = []
        self.promise = 0.0
        """The most that a look into one position below is likely to change here. It is 0 once solved."""
        self.unluck = 1.0
        """The factor that takes the luck of a sampled draw and reseed out of the odds."""

    def back_up(self) -> None:
        """Take the value of the best branch, and share out the attention."""
        for branch in self.branches:
            odds = worth = doubt = promise = 0.0
            for chance, child in branch.ends:
                odds += chance * child.odds
                worth += chance * child.worth
                doubt += chance * child.doubt
                if chance * child.promise > promise:
                    promise = chance * child.promise
            branch.odds, branch.worth, branch.doubt, branch.promise = odds, worth, doubt, promise
        self.best = best = (min if self.state.actor else max)(self.branches, key=WORTH)
        self.odds = best.odds if self.unluck == 1 else scaled(best.odds, self.unluck)
        self.worth = best.worth + (self.odds - best.odds) + HASTE * (0.5 - best.worth)
        self.doubt = best.doubt
        total = 0.0
        for branch in self.branches:
            gap = (branch.worth - best.worth) / (TOLERANCE * (branch.doubt + best.doubt) / 2 + LEAST_DOUBT)
            hope = 1 / (1 + gap * gap)
            branch.attention = hope * hope
            total += branch.attention
        self.attend([branch.attention / total for branch in self.branches])

    def attend(self, shares: Iterable[float]) -> None:
        self.promise = 0.0
        for branch, share in zip(self.branches, shares, strict=True):
            branch.attention = share
            if share * branch.promise > self.promise:
                self.promise = share * branch.promise

    def gather(self, least: float, leaves: dict["Node", None], above: dict["Node", None]) -> None:
        """Find the leaves that promise more than `least` here, and the nodes above them, the lowest first."""
        for branch in self.branches:
            if branch.attention * branch.promise > least:
                for chance, child in branch.ends:
                    if branch.attention * (chance * child.promise) <= least or child in above:
                        continue
                    if child.branches:
                        child.gather(least / (branch.attention * chance), leaves, above)
                    else:
                        leaves[child] = None
        above[self] = None


WORTH = attrgetter("worth")
