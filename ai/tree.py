"""The positions that a search has met, and which of them to look into next."""

from collections.abc import Iterable
from math import fsum
from operator import attrgetter

from tui_salvage.engine import Action, State

HASTE = 1e-5
"""A win now is worth this much more than the same win one decision later."""
LEAST_DOUBT = 0.002
TOLERANCE = 1.0
"""An action that trails the best by this many times their doubt gets a quarter of the best's attention."""
UNSEEN_SAMPLES = 0.5
"""What the samples of a draw show is believed as if this many more had shown nothing."""
GLANCES_SAMPLES, GLANCES_RESEEDS = 8, 3
"""The network knows the luck as well as so many samples do: of a draw, or of a reseed after known cards."""


class Branch:
    """An action, and its outcomes with their chances. One with no action stands for a draw."""

    __slots__ = ("action", "attention", "doubt", "ends", "odds", "promise", "worth")

    def __init__(self, action: Action | None, ends: list[tuple[float, "Node"]]) -> None:
        self.action, self.ends = action, ends
        self.odds = self.worth = self.doubt = self.promise = 0.0
        self.attention = 0.0
        """How much of a change here would reach its node."""

    def unlikeness(self, other: "Branch") -> float:
        """From 0 to 1. Two loads differ little, because a hit with either comes to the same position."""
        others = {child: chance for chance, child in other.ends}
        return max(0, 1 - fsum([min(chance, others.get(child, 0)) for chance, child in self.ends]))


class Node:
    """A position, shared by the lines that come to it. Its odds and worth are the first player's."""

    __slots__ = ("best", "branches", "doubt", "first_worths", "odds", "promise", "state", "worth")
    best: Branch
    first_worths: list[float]
    """Of its branches, before any look into them."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.odds = self.worth = self.doubt = 0.0
        self.branches: list[Branch] = []
        self.promise = 0.0
        """The most that a look into one position below is likely to change here. It is 0 once solved."""

    def first_look(self) -> None:
        """Back up from new branches."""
        self.back_up()
        self.first_worths = [branch.worth for branch in self.branches]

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
        self.best = best = (min if self.state.actor else max)(self.branches, key=_WORTH)
        self.odds, self.worth, self.doubt = best.odds, best.worth + HASTE * (0.5 - best.worth), best.doubt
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


class Draw(Node):
    """A run has closed. The network judges it as it stood before the cards were drawn.

    Its one branch leads to samples of the draw and the reseed. A few of those say little about the luck, so
    their first odds barely count. What counts is how far a look into them has moved their odds.
    """

    __slots__ = ("at_a_glance", "first_odds", "is_exact", "untried", "widening")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.at_a_glance = (0.0, 0.0)
        """The network's odds and doubt."""
        self.untried: list[State] = []
        self.first_odds: list[float] = []
        self.is_exact = False
        """Whether the samples are all the draws that there are."""
        self.widening = 0.0
        """The promise of one more sample."""

    @property
    def samples(self) -> list[Node]:
        return [node for _, node in self.branches[0].ends] if self.branches else []

    def add(self, sample: Node) -> None:
        samples = [*self.samples, sample]
        self.branches = [Branch(None, [(1 / len(samples), node) for node in samples])]

    def back_up(self) -> None:
        super().back_up()
        if self.is_exact:
            return
        glance, doubt = self.at_a_glance
        count, first = len(self.first_odds), fsum(self.first_odds) / len(self.first_odds)
        found = (self.odds - first) * count / (count + UNSEEN_SAMPLES)
        odds = (
            glance
            + found
            + (first - glance) * count / (count + (GLANCES_SAMPLES if self.state.unseen else GLANCES_RESEEDS))
        )
        # Samples can prove nothing, so the odds stay short of certainty.
        odds = max(glance / 100, min(1 - (1 - glance) / 100, odds))
        self.odds, self.worth = odds, self.worth + odds - self.odds
        self.widening = (doubt / 2 + 2 * abs(found)) / (count + 1) if self.untried else 0
        self.promise = max(self.promise, self.widening)

    def gather(self, least: float, leaves: dict[Node, None], above: dict[Node, None]) -> None:
        if self.widening > least:
            leaves[self] = None
        super().gather(least, leaves, above)


_WORTH = attrgetter("worth")
