"""The search tree: positions, the actions between them, and which leaf to expand next.

Odds and values in the tree are always the first player's.
"""

from collections.abc import Iterable
from math import fsum
from operator import attrgetter

from tui_salvage.engine import Action, State

DISCOUNT = 1e-5
"""A win now is worth this much more than the same win one decision later."""
MIN_UNCERTAINTY = 0.002
PRIOR_SAMPLES = 0.5
"""Shrinks a draw's search correction, as if this many more samples had shown none."""
NETWORK_AS_DRAWS, NETWORK_AS_RESEEDS = 8, 3
"""How many samples the network's own estimate counts for: of a draw, or of a reseed after known cards."""


class Branch:
    """An action, and the positions that it can lead to with their chances. A draw's branch has no action."""

    __slots__ = ("action", "children", "odds", "priority", "uncertainty", "value", "weight")

    def __init__(self, action: Action | None, children: list[tuple[float, "Node"]]) -> None:
        self.action, self.children = action, children
        self.odds = self.value = self.uncertainty = self.priority = 0.0
        self.weight = 0.0
        """How much of a change in this branch's value would reach its node."""

    def distance_to(self, other: "Branch") -> float:
        """The total variation distance between the two branches' outcomes, from 0 to 1."""
        others = {child: chance for chance, child in other.children}
        return max(0, 1 - fsum([min(chance, others.get(child, 0)) for chance, child in self.children]))


class Node:
    """A position. Lines that transpose into it share the one node."""

    __slots__ = ("best", "branches", "odds", "priority", "state", "uncertainty", "value")
    best: Branch

    def __init__(self, state: State) -> None:
        self.state = state
        self.odds = self.value = self.uncertainty = 0.0
        self.branches: list[Branch] = []
        self.priority = 0.0
        """The most that expanding one leaf below is expected to change this node. It is 0 once solved."""

    def back_up(self) -> None:
        """Take the value of the best branch, and weight each branch by how close it is to the best."""
        for branch in self.branches:
            odds = value = uncertainty = priority = 0.0
            for chance, child in branch.children:
                odds += chance * child.odds
                value += chance * child.value
                uncertainty += chance * child.uncertainty
                if chance * child.priority > priority:
                    priority = chance * child.priority
            branch.odds, branch.value = odds, value
            branch.uncertainty, branch.priority = uncertainty, priority
        self.best = best = (min if self.state.actor else max)(self.branches, key=_VALUE)
        self.odds, self.uncertainty = best.odds, best.uncertainty
        self.value = best.value + DISCOUNT * (0.5 - best.value)
        total = 0.0
        for branch in self.branches:
            doubt = (branch.uncertainty + best.uncertainty) / 2 + MIN_UNCERTAINTY
            gap = (branch.value - best.value) / doubt
            closeness = 1 / (1 + gap * gap)
            branch.weight = closeness * closeness
            total += branch.weight
        self.set_weights([branch.weight / total for branch in self.branches])

    def set_weights(self, weights: Iterable[float]) -> None:
        self.priority = 0.0
        for branch, weight in zip(self.branches, weights, strict=True):
            branch.weight = weight
            if weight * branch.priority > self.priority:
                self.priority = weight * branch.priority

    def select(self, threshold: float, leaves: dict["Node", None], ancestors: dict["Node", None]) -> None:
        """Collect the leaves whose priority here is over the threshold, and their ancestors, lowest first."""
        for branch in self.branches:
            if branch.weight * branch.priority > threshold:
                for chance, child in branch.children:
                    if branch.weight * (chance * child.priority) <= threshold or child in ancestors:
                        continue
                    if child.branches:
                        child.select(threshold / (branch.weight * chance), leaves, ancestors)
                    else:
                        leaves[child] = None
        ancestors[self] = None


class DrawNode(Node):
    """A chance node for the draw and the reseed at the close of a run, which have too many outcomes to list.

    Its one branch leads to samples. A few samples say little about the luck, so the node keeps the network's
    estimate from before the draw, and corrects it by how far the search has moved the samples' odds.
    """

    __slots__ = ("estimate", "first_odds", "is_exact", "untried", "widening")

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.estimate = (0.0, 0.0)
        """The network's odds and uncertainty."""
        self.untried: list[State] = []
        self.first_odds: list[float] = []
        """Each sample's odds, one ply deep."""
        self.is_exact = False
        """Whether the samples are all the draws that there are."""
        self.widening = 0.0
        """The priority of adding one more sample."""

    @property
    def samples(self) -> list[Node]:
        return [node for _, node in self.branches[0].children] if self.branches else []

    def add(self, sample: Node) -> None:
        samples = [*self.samples, sample]
        self.branches = [Branch(None, [(1 / len(samples), node) for node in samples])]

    def back_up(self) -> None:
        super().back_up()
        if self.is_exact:
            return
        estimate, uncertainty = self.estimate
        count, first = len(self.first_odds), fsum(self.first_odds) / len(self.first_odds)
        correction = (self.odds - first) * count / (count + PRIOR_SAMPLES)
        prior = NETWORK_AS_DRAWS if self.state.unseen else NETWORK_AS_RESEEDS
        odds = estimate + correction + (first - estimate) * count / (count + prior)
        # Samples can prove nothing, so the odds stay short of certainty.
        odds = max(estimate / 100, min(1 - (1 - estimate) / 100, odds))
        self.odds, self.value = odds, self.value + odds - self.odds
        self.widening = (uncertainty / 2 + 2 * abs(correction)) / (count + 1) if self.untried else 0
        self.priority = max(self.priority, self.widening)

    def select(self, threshold: float, leaves: dict[Node, None], ancestors: dict[Node, None]) -> None:
        if self.widening > threshold:
            leaves[self] = None
        super().select(threshold, leaves, ancestors)


_VALUE = attrgetter("value")
