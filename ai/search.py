"""Expectimax with exact odds. It deepens the likeliest lines first, until its work is used up."""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import nlargest
from math import fsum, sqrt
from threading import Event
from typing import NamedTuple

from tui_salvage.ai.exact import decay
from tui_salvage.ai.network import Network
from tui_salvage.ai.options import MARGIN_WORTH, options
from tui_salvage.engine import Action, Chance, State

DOUBT = 0.025
"""An action that looks this much worse than the best gets 1/e of the attention."""
ROOT_DOUBT = 0.04
SETTLED = 0.08
"""A lead over the second-best action that more work is unlikely to overturn."""
HASTE = 1e-5
"""A win now is worth this much more than the same win one decision later."""
LEAST_WORK = 60
LEAVES_AT_ONCE = 16
RESEEDS = 6
"""Samples of the reseed that follows an install."""


class Verdict(NamedTuple):
    """An action, and the chance of winning that it gives the seat that takes it."""

    action: Action
    odds: float


class Weighed(NamedTuple):
    """A verdict with its `worth`, which choices go by: the odds, a little for the margin, and any liking."""

    action: Action
    odds: float
    worth: float


Liking = Callable[[State], float]
"""How much more the seat that searches likes a position than it should, in log-odds."""


def tilted(odds: float, by: float) -> float:
    """The odds with `by` added to their log-odds."""
    fall = decay(abs(by))
    won, lost = (odds, (1 - odds) * fall) if by > 0 else (odds * fall, 1 - odds)
    return won / (won + lost) if 0 < odds < 1 else odds


class _Node:
    """`odds` are the first player's. `worth` adds a little for the margin, and is what choices go by."""

    __slots__ = ("branches", "odds", "state", "worth")

    def __init__(self, state: State) -> None:
        self.state = state
        self.odds = self.worth = 0.0
        self.branches: list[_Branch] = []

    def best_first(self) -> list["_Branch"]:
        return sorted(self.branches, key=lambda branch: branch.worth, reverse=self.state.actor == 0)

    def back_up(self) -> None:
        for branch in self.branches:
            branch.odds = branch.worth = 0
            for odds, child in branch.ends:
                if child.branches:
                    child.back_up()
                branch.odds += odds * child.odds
                branch.worth += odds * child.worth
        best = self.best_first()[0]
        self.odds, self.worth = best.odds, best.worth + HASTE * (0.5 - best.worth)

    def leaves(self, reach: float, doubt: float) -> Iterator[tuple[float, "_Node"]]:
        """The positions that could be looked into, with how likely play is to get there."""
        weights = [decay(abs(branch.worth - self.worth) / doubt) for branch in self.branches]
        share = reach / fsum(weights)
        for weight, branch in zip(weights, self.branches, strict=True):
            if weight < 0.01:
                continue
            for odds, child in branch.ends:
                if child.branches:
                    yield from child.leaves(share * weight * odds, DOUBT)
                # A draw is only a sample, so the network judges the position before it instead.
                elif child.state.phase not in ("install", "over"):
                    yield share * weight * odds, child


class _Branch:
    __slots__ = ("action", "ends", "odds", "worth")

    def __init__(self, action: Action, ends: list[tuple[float, _Node]]) -> None:
        self.action, self.ends = action, ends
        self.odds = self.worth = 0.0


def search(
    network: Network,
    state: State,
    work: int,
    chance: Chance,
    stop: Event | None = None,
    every: bool = False,
    to_the_end: bool = False,
) -> list[Verdict]:
    """The actions, best first, after judging about `work` positions or when `stop` is set.

    Work is counted rather than timed, so the same state and chance give the same answer.
    Loads that cannot be best are left out, unless `every` is set. It stops early once the best action is
    clear, unless `to_the_end` is set for the sake of the odds.
    """
    found = weigh(network, state, work, chance, stop, every=every, to_the_end=to_the_end)
    return [Verdict(action, odds) for action, odds, _ in found]


def weigh(
    network: Network,
    state: State,
    work: int,
    chance: Chance,
    stop: Event | None = None,
    liking: Liking | None = None,
    every: bool = False,
    to_the_end: bool = False,
) -> list[Weighed]:
    """Like `search`, for a player that has likings of its own."""
    sample = str(chance.pick(range(2**32)))
    root = _Node(state)
    judge = partial(_judge, network, _first_players_tilt(state, liking) if liking else None)
    done = judge(_grow(root, [f"{sample}/{n}" for n in range(RESEEDS)], every))
    root.back_up()
    while (
        done < work
        and not (stop and stop.is_set())
        and (to_the_end or done < LEAST_WORK or not _is_settled(root, done / work))
    ):
        likeliest = nlargest(LEAVES_AT_ONCE, root.leaves(1, ROOT_DOUBT), key=lambda leaf: leaf[0])
        if not likeliest:
            break
        done += judge([child for _, leaf in likeliest for child in _grow(leaf, [sample])])
        root.back_up()
    if state.actor:
        return [Weighed(branch.action, 1 - branch.odds, 1 - branch.worth) for branch in root.best_first()]
    return [Weighed(branch.action, branch.odds, branch.worth) for branch in root.best_first()]


def _first_players_tilt(root: State, liking: Liking) -> Liking:
    """Counted from the root, so that what the seat already has does not skew every judgement alike."""
    sign, now = -1 if root.actor else 1, liking(root)
    return lambda state: sign * (liking(state) - now)


def _is_settled(root: _Node, progress: float) -> bool:
    """The more work is done, the smaller the lead that will do."""
    best, *rest = root.best_first()
    return not rest or abs(best.worth - rest[0].worth) > SETTLED * (1.5 - 1.3 * sqrt(progress))


def _grow(node: _Node, samples: list[str], every: bool = False) -> list[_Node]:
    """Give a node its branches, and return the new nodes."""
    samples = samples if node.state.phase == "install" else samples[:1]
    for alike in zip(*(options(node.state, sample, every) for sample in samples), strict=True):
        ends = [
            (odds / len(samples), _Node(state))
            for option in alike
            for odds, state in zip(option.odds, option.states, strict=True)
        ]
        node.branches.append(_Branch(alike[0].action, ends))
    return [child for branch in node.branches for _, child in branch.ends]


def _judge(network: Network, tilt: Liking | None, nodes: list[_Node]) -> int:
    for node, (odds, margin) in zip(
        nodes, network.judge([node.state for node in nodes]).tolist(), strict=True
    ):
        # A finished game lies beyond every estimate, so that no margin is worth a risk to a sure win.
        margin = 2 * odds - 1 + margin / 10 if node.state.result else max(-0.9, min(0.9, margin))
        node.odds = odds
        node.worth = (tilted(odds, tilt(node.state)) if tilt else odds) + MARGIN_WORTH * margin
    return len(nodes)
