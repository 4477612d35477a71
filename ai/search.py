"""Best-first expectimax with exact odds. It expands the leaves that are likeliest to change the choice."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import sqrt
from threading import Event
from typing import NamedTuple

from tui_salvage.ai.exact import Array, decay
from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.network import BY_WAY, UNCERTAINTY_UNIT, Network
from tui_salvage.ai.one_ply import MARGIN_WEIGHT, candidates
from tui_salvage.ai.routes import SHORTEST_RUN
from tui_salvage.ai.tree import MIN_UNCERTAINTY, Branch, DrawNode, Node
from tui_salvage.engine import Action, State
from tui_salvage.engine.foresight import possible_draws

MAX_VISITS = 20_000
"""A limit on positions met, transpositions included. Near the count these take most of the time."""
SOLVED_ROUNDS = 2
"""In these last rounds the search follows every line to the end, budget allowing, so the odds are exact."""
SAMPLES = 6
"""The most samples of the draw and the reseed at the close of a run."""
MOST_DRAWS = 15
MIN_ROOT_WEIGHT = 0.7
"""The weight of a hopeless action when the odds of every action are wanted."""
_BATCH, _BATCH_SHARE = 24, 1 / 25
"""A step aims to expand so many leaves, or this share of the positions evaluated so far."""
_FAINT = 0.02
"""A plan leaves out lines that are less likely than this."""


class Plan(NamedTuple):
    """An action, and for each of its outcomes the best play from there, as far as the search went."""

    action: Action
    then: tuple["Plan | None", ...]


class Evaluation(NamedTuple):
    """An action, and the chance of winning that it gives the seat that takes it."""

    action: Action
    odds: float
    value: float
    """What choices go by: the odds, a little for the margin of points, and any dislike of a way to win."""
    plan: Plan


def shift_log_odds(odds: float, by: float) -> float:
    """The odds with `by` added to their log-odds."""
    fall = decay(abs(by))
    won, lost = (odds, (1 - odds) * fall) if by > 0 else (odds * fall, 1 - odds)
    return won / (won + lost) if 0 < odds < 1 else odds


def search(
    network: Network,
    state: State,
    budget: int,
    sample: str,
    stop: Event | None = None,
    dislikes: Sequence[float] = (),
    every: bool = False,
    patience: int = 0,
) -> list[Evaluation]:
    """Evaluate the actions in a position, and return them best first.

    It stops after about `budget` positions, when `stop` is set, or when no leaf's priority is over
    1 / `patience`, which defaults to the budget. `sample` seeds the draws and reseeds, so an answer repeats.
    With `every`, each legal action gets accurate odds. Without, loads that cannot be best are left out.
    `dislikes` gives a style: for each way to win, the share of its worth that is lost until the win is sure.
    """
    with _collector_paused():
        root = _Search(network, state, sample, dislikes, every).run(budget, patience or budget or 1, stop)
        return _evaluations(root)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause the garbage collector. A tree has no cycles, and walking it would stall the screen."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _evaluations(root: Node) -> list[Evaluation]:
    found = []
    for branch in root.branches:
        plan, odds, value = _plan(branch, 1), branch.odds, branch.value
        if root.state.actor:
            odds, value = 1 - odds, 1 - value
        found.append(Evaluation(plan.action, odds, value, plan))
    return sorted(found, key=lambda evaluation: -evaluation.value)


def _plan(branch: Branch, likelihood: float) -> Plan:
    assert branch.action is not None
    then: list[Plan | None] = []
    for chance, child in branch.children:
        if isinstance(child, DrawNode) and child.branches:
            child = child.samples[0]
        is_known = child.branches and likelihood * chance >= _FAINT
        then.append(_plan(child.best, likelihood * chance) if is_known else None)
    return Plan(branch.action, tuple(then))


class _Search:
    def __init__(
        self, network: Network, state: State, sample: str, dislikes: Sequence[float], every: bool
    ) -> None:
        self._network, self._encoder, self._sample, self._every = network, Encoder(), sample, every
        self._dislikes = dislikes
        self._nodes: dict[object, Node] = {}
        self._unevaluated: list[Node] = []
        self.evaluated = self.visits = 0
        self.root = Node(state)
        reseeds = range(SAMPLES if state.phase == "install" else 1)
        self._expand(self.root, [self._numbered(number) for number in reseeds], every)
        self._evaluate()
        self.root.back_up()
        self._weight_the_root()

    def run(self, budget: int, patience: int, stop: Event | None) -> Node:
        """Grow the tree, and return its root."""
        root, state = self.root, self.root.state
        least = 0 if state.components.rounds - state.round < SOLVED_ROUNDS else 1 / patience
        threshold = root.priority / 4
        while (left := min(budget - self.evaluated, MAX_VISITS - self.visits)) > 0:
            if root.priority <= least or (stop and stop.is_set()):
                break
            # The network is quickest on many positions at once, so the threshold falls when few pass it.
            threshold = min(max(threshold, least / 2), root.priority / 2)
            if self.deepen(threshold, most=_BATCH + left // 3) < max(_BATCH, self.evaluated * _BATCH_SHARE):
                threshold /= 1.5
        return root

    def deepen(self, threshold: float, most: int) -> int:
        """Expand at most so many leaves whose priority is over the threshold. Returns how many passed it."""
        leaves: dict[Node, None] = {}
        ancestors: dict[Node, None] = {}
        self.root.select(threshold, leaves, ancestors)
        self._expand_all(list(leaves)[:most])
        for node in ancestors:
            node.back_up()
        self._weight_the_root()
        return len(leaves)

    def _weight_the_root(self) -> None:
        """Weight each action by its chance to overtake the best, and the best as its nearest rival."""
        best, least = self.root.best, MIN_ROOT_WEIGHT * self._every
        shares = {
            branch: max(least, sqrt(branch.weight / best.weight)) * branch.distance_to(best)
            for branch in self.root.branches
        }
        # With no choice to make, the odds are still worth a short look.
        shares[best] = max(least / 10, *shares.values())
        self.root.set_weights(shares.values())

    def _expand_all(self, leaves: Sequence[Node]) -> None:
        sampled: list[tuple[DrawNode, Node]] = []
        for leaf in leaves:
            if isinstance(leaf, DrawNode):
                sampled += [(leaf, sample) for sample in self._sample_from(leaf)]
            else:
                self._expand(leaf, [self._sample])
        self._evaluate()
        for draw, sample in sampled:
            sample.back_up()
            draw.first_odds.append(sample.odds)
        for leaf in leaves:
            leaf.back_up()

    def _sample_from(self, draw: DrawNode) -> list[Node]:
        """Add one sample to a draw or, near the count, where a card's points can decide it, every draw."""
        if not draw.branches:
            draw.estimate = draw.odds, draw.uncertainty
            draw.is_exact = draw.state.components.rounds - draw.state.round < SHORTEST_RUN
            offers = possible_draws(draw.state, MOST_DRAWS if draw.is_exact else SAMPLES)
            draw.untried = offers if draw.is_exact else (offers * SAMPLES)[:SAMPLES]
        samples = [Node(draw.untried.pop(0)) for _ in range(len(draw.untried) if draw.is_exact else 1)]
        for sample in samples:
            self._expand(sample, [self._numbered(0 if draw.is_exact else len(draw.samples))])
            draw.add(sample)
        return samples

    def _numbered(self, number: int) -> str:
        return f"{self._sample}/{number}" if number else self._sample

    def _expand(self, node: Node, samples: list[str], every: bool = False) -> None:
        for alike in zip(*[candidates(node.state, sample, every) for sample in samples], strict=True):
            children = [
                (chance / len(samples), self._node_for(state))
                for candidate in alike
                for chance, state in zip(candidate.odds, candidate.states, strict=True)
            ]
            node.branches.append(Branch(alike[0].action, children))

    def _node_for(self, state: State) -> Node:
        self.visits += 1
        moment = (state.round, state.turn, state.phase)
        key = (state.mechs, moment, state.came_from, state.attack, len(state.nodes))
        node = self._nodes.get(key)
        if node is None or node.state != state:
            node = self._nodes[key] = DrawNode(state) if state.phase == "install" else Node(state)
            self._unevaluated.append(node)
        return node

    def _evaluate(self) -> None:
        nodes, self._unevaluated = self._unevaluated, []
        # Even a step that finds nothing new uses up budget, so that every search ends.
        self.evaluated += len(nodes) or 1
        if not nodes:
            return
        outputs = self._network.evaluate([node.state for node in nodes], self._encoder)
        for node, (odds, margin, uncertainty), liked in zip(
            nodes, outputs[:, :3].tolist(), self._as_liked(outputs).tolist(), strict=True
        ):
            node.odds = node.value = odds
            if node.state.result:
                # It lies beyond every estimate, so that no margin is worth a risk to a sure win.
                node.value += MARGIN_WEIGHT * (2 * odds - 1 + margin / 10)
                continue
            node.value = liked + MARGIN_WEIGHT * max(-0.9, min(0.9, margin))
            node.uncertainty = node.priority = MIN_UNCERTAINTY + UNCERTAINTY_UNIT * max(0, uncertainty)

    def _as_liked(self, outputs: Array) -> Array:
        """The first player's odds, with the searching seat's wins counted as its style has it."""
        odds: Array = outputs[:, 0]
        if not any(self._dislikes):
            return odds
        ways = outputs[:, BY_WAY[self.root.state.actor]].T
        disliked = sum(way * dislike for way, dislike in zip(ways, self._dislikes, strict=True)) / (
            sum(ways) + 1e-9
        )
        liked: Array = odds + disliked * (1 - odds if self.root.state.actor else -odds)
        return liked
