"""Expectimax with exact odds. It looks further wherever that is likeliest to change the choice."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import sqrt
from threading import Event
from typing import NamedTuple

from tui_salvage.ai.exact import decay
from tui_salvage.ai.network import DOUBT_UNIT, Network
from tui_salvage.ai.options import MARGIN_WORTH, options
from tui_salvage.ai.readings import Reader
from tui_salvage.ai.routes import SHORTEST_RUN
from tui_salvage.ai.traps import Traps
from tui_salvage.ai.tree import LEAST_DOUBT, Branch, Draw, Node
from tui_salvage.engine import Action, State
from tui_salvage.engine.foresight import possible_draws

MOST_REACHED = 20_000
"""It bounds the wait. Near the count most lines meet, which takes time but leaves nothing new to judge."""
SOLVED_ROUNDS = 2
"""In these last rounds it goes on to the end of every line, work allowing, so the odds are exact."""
SAMPLES = 6
"""Of the draw and the reseed at the close of a run, at most."""
MOST_DRAWS = 15
LEAST_ATTENTION = 0.7
"""What a hopeless action gets when the odds of every action are wanted."""
_BATCH, _BATCH_SHARE = 24, 1 / 25
"""A step aims to look into so many positions, or this share of those judged so far."""
_FAINT = 0.02
"""A plan leaves out lines that are less likely than this."""


class Plan(NamedTuple):
    """An action, and for each of its outcomes the best play from there, as far as the search went."""

    action: Action
    then: tuple["Plan | None", ...]


class Verdict(NamedTuple):
    """An action, and the chance of winning that it gives the seat that takes it."""

    action: Action
    odds: float
    worth: float
    """What choices go by: the odds, a little for the margin, and any liking or guile."""
    plan: Plan


Liking = Callable[[State], float]
"""How much more the seat that searches likes a position than it should, in log-odds."""


def tilted(odds: float, by: float) -> float:
    """The odds with `by` added to their log-odds."""
    fall = decay(abs(by))
    won, lost = (odds, (1 - odds) * fall) if by > 0 else (odds * fall, 1 - odds)
    return won / (won + lost) if 0 < odds < 1 else odds


def search(
    network: Network,
    state: State,
    work: int,
    sample: str,
    stop: Event | None = None,
    liking: Liking | None = None,
    every: bool = False,
    guile: float = 0,
    patience: int = 0,
) -> list[Verdict]:
    """The actions, best first, after judging at most about `work` positions, or when `stop` is set.

    Work is counted rather than timed, and `sample` seeds the draws and reseeds, so an answer repeats.
    With `every`, each legal action is looked into for the sake of its odds. Without, loads that cannot be
    best are left out. With `guile`, an action is worth more if it leaves the opponent a tempting mistake;
    the odds still count on none. It stops early if no look promises one part in `patience`, or else `work`.
    """
    with _collector_paused():
        root = _Search(network, state, sample, liking, every).run(work, patience or work or 1, stop)
        return _verdicts(root, guile)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A tree has no cycles, so walking it for garbage would only slow the search and stall the screen."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _verdicts(root: Node, guile: float) -> list[Verdict]:
    traps, verdicts = Traps(root.state, guile), []
    for branch in root.branches:
        plan, odds, worth = _plan(branch, 1), branch.odds, traps.worth(branch) if guile else branch.worth
        if root.state.actor:
            odds, worth = 1 - odds, 1 - worth
        verdicts.append(Verdict(plan.action, odds, worth, plan))
    return sorted(verdicts, key=lambda verdict: -verdict.worth)


def _plan(branch: Branch, likelihood: float) -> Plan:
    assert branch.action is not None
    then: list[Plan | None] = []
    for chance, child in branch.ends:
        if isinstance(child, Draw) and child.branches:
            child = child.samples[0]
        is_known = child.branches and likelihood * chance >= _FAINT
        then.append(_plan(child.best, likelihood * chance) if is_known else None)
    return Plan(branch.action, tuple(then))


class _Search:
    def __init__(
        self, network: Network, state: State, sample: str, liking: Liking | None, every: bool
    ) -> None:
        self._network, self._reader, self._sample, self._every = network, Reader(), sample, every
        self._liking = liking
        # Counted from the root, so that what the seat already has does not skew every judgement alike.
        self._liking_now = liking(state) if liking else 0
        self._nodes: dict[object, Node] = {}
        self._unjudged: list[Node] = []
        self.judged = self.reached = 0
        self.root = Node(state)
        reseeds = range(SAMPLES if state.phase == "install" else 1)
        self._branch_out(self.root, [self._numbered(number) for number in reseeds], every)
        self._judge()
        self.root.back_up()
        self._attend_to_the_choice()

    def run(self, work: int, patience: int, stop: Event | None) -> Node:
        """Grow the tree, and return its root."""
        root, state = self.root, self.root.state
        least = 0 if state.components.rounds - state.round < SOLVED_ROUNDS else 1 / patience
        bar = root.promise / 4
        while (left := min(work - self.judged, MOST_REACHED - self.reached)) > 0:
            if root.promise <= least or (stop and stop.is_set()):
                break
            # The network is quickest on many positions at once, so the bar falls when few pass it.
            bar = min(max(bar, least / 2), root.promise / 2)
            if self.deepen(bar, most=_BATCH + left // 3) < max(_BATCH, self.judged * _BATCH_SHARE):
                bar /= 1.5
        return root

    def deepen(self, bar: float, most: int) -> int:
        """Look into the positions that promise more than `bar`, at most so many, and say how many."""
        leaves: dict[Node, None] = {}
        above: dict[Node, None] = {}
        self.root.gather(bar, leaves, above)
        self._grow(list(leaves)[:most])
        for node in above:
            node.back_up()
        self._attend_to_the_choice()
        return len(leaves)

    def _attend_to_the_choice(self) -> None:
        """The root's branches matter as far as they could overtake the best, and it matters as they do."""
        best, least = self.root.best, LEAST_ATTENTION * self._every
        shares = {
            branch: max(least, sqrt(branch.attention / best.attention)) * branch.unlikeness(best)
            for branch in self.root.branches
        }
        # With no choice to make, the odds are still worth a short look.
        shares[best] = max(least / 10, *shares.values())
        self.root.attend(shares.values())

    def _grow(self, leaves: Sequence[Node]) -> None:
        sampled: list[tuple[Draw, Node]] = []
        for leaf in leaves:
            if isinstance(leaf, Draw):
                sampled += [(leaf, sample) for sample in self._sample_from(leaf)]
            else:
                self._branch_out(leaf, [self._sample])
        self._judge()
        for draw, sample in sampled:
            sample.first_look()
            draw.first_odds.append(sample.odds)
        for leaf in leaves:
            leaf.first_look()

    def _sample_from(self, draw: Draw) -> list[Node]:
        """One more draw and reseed. Near the count, where a card's points can decide it, every draw."""
        if not draw.branches:
            draw.at_a_glance = draw.odds, draw.doubt
            draw.is_exact = draw.state.components.rounds - draw.state.round < SHORTEST_RUN
            offers = possible_draws(draw.state, MOST_DRAWS if draw.is_exact else SAMPLES)
            draw.untried = offers if draw.is_exact else (offers * SAMPLES)[:SAMPLES]
        samples = [Node(draw.untried.pop(0)) for _ in range(len(draw.untried) if draw.is_exact else 1)]
        for sample in samples:
            self._branch_out(sample, [self._numbered(0 if draw.is_exact else len(draw.samples))])
            draw.add(sample)
        return samples

    def _numbered(self, number: int) -> str:
        return f"{self._sample}/{number}" if number else self._sample

    def _branch_out(self, node: Node, samples: list[str], every: bool = False) -> None:
        for alike in zip(*[options(node.state, sample, every) for sample in samples], strict=True):
            ends = [
                (chance / len(samples), self._node_for(state))
                for option in alike
                for chance, state in zip(option.odds, option.states, strict=True)
            ]
            node.branches.append(Branch(alike[0].action, ends))

    def _node_for(self, state: State) -> Node:
        self.reached += 1
        key = (
            state.mechs,
            state.round,
            state.turn,
            state.phase,
            state.came_from,
            state.attack,
            len(state.nodes),
        )
        node = self._nodes.get(key)
        if node is None or node.state != state:
            node = self._nodes[key] = Draw(state) if state.phase == "install" else Node(state)
            self._unjudged.append(node)
        return node

    def _judge(self) -> None:
        nodes, self._unjudged = self._unjudged, []
        # Even a step that finds nothing new is work, so that every search ends.
        self.judged += len(nodes) or 1
        values = self._network.judge([node.state for node in nodes], self._reader).tolist() if nodes else []
        for node, (odds, margin, doubt) in zip(nodes, values, strict=True):
            node.odds = node.worth = odds
            if node.state.result:
                # It lies beyond every estimate, so that no margin is worth a risk to a sure win.
                node.worth += MARGIN_WORTH * (2 * odds - 1 + margin / 10)
                continue
            if self._liking:
                liked = self._liking(node.state) - self._liking_now
                node.worth = tilted(odds, -liked if self.root.state.actor else liked)
            node.worth += MARGIN_WORTH * max(-0.9, min(0.9, margin))
            node.doubt = node.promise = LEAST_DOUBT + DOUBT_UNIT * max(0, doubt)
