"""The candidate actions in a position with their outcomes, and the best of them one ply deep."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.network import Network
from tui_salvage.engine import Action, Load, Seeded, State, decide, legal_actions
from tui_salvage.engine.foresight import load_odds, outcomes

MOST_LOADS = 8
MARGIN_WEIGHT = 0.02
"""What a whole unit of margin adds to a chance of winning, so that play stays sound in a decided game."""


class Candidate(Struct, frozen=True, gc=False):
    """An action, and the states that it can lead to with their odds."""

    action: Action
    odds: Sequence[float]
    states: Sequence[State]


def candidates(state: State, sample: str, every: bool = False) -> list[Candidate]:
    """The actions worth trying. All share the draws that `sample` seeds, so none looks better by luck."""
    actions = legal_actions(state)
    if not every and state.phase in ("fight", "attack", "defend"):
        actions = _sensible_loads(state, actions)
    return [candidate(state, action, sample) for action in actions]


def candidate(state: State, action: Action, sample: str) -> Candidate:
    if state.phase not in ("fight", "defend"):
        return Candidate(action, (1.0,), (decide(state, action, Seeded(sample)).state,))
    ends = outcomes(state, action, Seeded(sample))
    return Candidate(action, [end.odds for end in ends], [end.step.state for end in ends])


def _sensible_loads(state: State, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """Leave out a load if a lighter one is as likely to succeed, and thin the rest evenly."""
    loads = sorted((one for one in actions if isinstance(one, Load)), key=lambda one: sum(one.dice))
    kept, best = [], -1.0
    for load in loads:
        if (odds := load_odds(state, load.dice)) > best:
            kept.append(load)
            best = odds
        if best == 1:
            break
    if len(kept) > MOST_LOADS:
        kept = [kept[number * (len(kept) - 1) // (MOST_LOADS - 1)] for number in range(MOST_LOADS)]
    return (*kept, *(action for action in actions if not isinstance(action, Load)))


class OnePly(NamedTuple):
    """A candidate, with the network's estimate of each of its outcomes."""

    candidate: Candidate
    after: list[float]
    """The first player's chance of winning after each outcome."""

    @property
    def odds(self) -> float:
        return fsum([chance * odds for chance, odds in zip(self.candidate.odds, self.after, strict=True)])


def best_of(
    network: Network, choices: Sequence[tuple[State, list[Candidate]]], encoder: Encoder
) -> list[OnePly]:
    """For each state, the best of its candidates, all evaluated in one batch."""
    states = [state for _, offered in choices for candidate in offered for state in candidate.states]
    values = iter(network.evaluate(states, encoder)[:, :2].tolist() if states else ())
    found = []
    for state, offered in choices:
        weighed = []
        for candidate in offered:
            value, after = 0.0, []
            for chance, (odds, margin) in zip(candidate.odds, values, strict=False):
                value += chance * (odds + MARGIN_WEIGHT * margin)
                after.append(odds)
            weighed.append((-value if state.actor else value, OnePly(candidate, after)))
        found.append(max(weighed, key=lambda pair: pair[0])[1])
    return found


def best_actions(network: Network, states: Sequence[State], sample: str, encoder: Encoder) -> list[OnePly]:
    return best_of(network, [(state, candidates(state, sample)) for state in states], encoder)
