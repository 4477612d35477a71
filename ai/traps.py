"""What a line gains if the opponent, as people do, often takes the action that looks best at a glance."""

from math import fsum, sqrt

from tui_salvage.ai.exact import decay
from tui_salvage.ai.tree import Branch, Draw, Node
from tui_salvage.engine import State

ROUNDS = 2
"""Mistakes count in this round and so many more. Counting later ones would favour the lines searched most."""
INSIGHT = 0.15
"""The eye sees this much of what a search finds, so the grossest mistakes do not tempt it."""
BLUR = 0.035
"""An action that looks worse by this many standard deviations of the result is e times less tempting."""


class Traps:
    """For the seat that decides at the root. `guile` is the share of its opponent's choices made by eye."""

    def __init__(self, root: State, guile: float) -> None:
        self._seat, self._last_round, self._guile = root.actor, root.round + ROUNDS, guile
        self._gains: dict[Node, float] = {}

    def worth(self, branch: Branch) -> float:
        """The first player's, as everywhere in the tree."""
        return branch.worth + fsum([chance * self._gain(child) for chance, child in branch.ends])

    def _gain(self, node: Node) -> float:
        if not node.branches or node.state.round > self._last_round:
            return 0
        if node not in self._gains:
            worths = [self.worth(branch) for branch in node.branches]
            expected = (min if node.state.actor else max)(worths)
            if node.state.actor != self._seat and not isinstance(node, Draw):
                expected += self._guile * (_by_eye(node, worths) - expected)
            self._gains[node] = expected - node.best.worth
        return self._gains[node]


def _by_eye(node: Node, worths: list[float]) -> float:
    """What the actor gets if it goes by how its actions look."""
    side = -1 if node.state.actor else 1
    looks = [
        side * (first + INSIGHT * (branch.worth - first))
        for first, branch in zip(node.first_worths, node.branches, strict=True)
    ]
    blur = BLUR * sqrt(max(0.02, node.odds * (1 - node.odds)))
    pulls = [decay((max(looks) - look) / blur) for look in looks]
    return fsum([pull * worth for pull, worth in zip(pulls, worths, strict=True)]) / fsum(pulls)
