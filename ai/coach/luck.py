"""Luck, apart from skill: what the dice gave, against what they were due to give."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct

from tui_salvage.ai.coach.ranking import SAMPLE
from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.network import current_network
from tui_salvage.ai.one_ply import best_actions
from tui_salvage.engine import Load, Seat, Seeded, State, Step, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.foresight import load_odds, outcomes

Source = Literal["deal", "dice", "cards", "field"]

NORMAL = 0.95
"""The share of games that fall within the normal range."""
_SAMPLES = 12


class ThrowLuck(Struct, frozen=True):
    """Of so many throws that could go either way, how many succeeded, and how many usually would."""

    throws: int
    won: int
    expected: float
    normal: tuple[int, int]


def tally(throws: Sequence[tuple[float, bool]]) -> ThrowLuck:
    """`throws` holds each one's odds and whether it succeeded. The range is exact, not an approximation."""
    ways = [1.0]
    for odds, _ in throws:
        ways = [miss * (1 - odds) + hit * odds for miss, hit in zip([*ways, 0], [0, *ways], strict=True)]
    at_most = list(accumulate(ways))
    low, high = (next(n for n, share in enumerate(at_most) if share > edge) for edge in _EDGES)
    return ThrowLuck(len(throws), sum(won for _, won in throws), sum(odds for odds, _ in throws), (low, high))


_EDGES = ((1 - NORMAL) / 2, (1 + NORMAL) / 2)


def throws(
    steps: Sequence[Step], seat: Seat, phase: Literal["fight", "defend"]
) -> Iterator[tuple[float, bool]]:
    """A seat's throws at mobs, or its clashes, without those whose result was certain."""
    for before, step in pairwise(steps):
        state = before.state
        if state.phase != phase or not isinstance(step.action, Load):
            continue
        odds, won = throw_result(state, step)
        if 0 < odds < 1 and seat == state.actor:
            yield odds, won
        elif 0 < odds < 1 and phase == "defend" and seat == other(state.actor):
            yield 1 - odds, not won


def throw_result(before: State, step: Step) -> tuple[float, bool]:
    """The odds that the actor's throw had, and whether it hit the mob or won the clash."""
    assert isinstance(step.action, Load)
    won = any(isinstance(e, ev.Hit | ev.WonClash) and e.seat == before.actor for e in step.events)
    return load_odds(before, step.action.dice), won


def swing(before: State, step: Step) -> tuple[Source, float] | None:
    """What chance added to the mover's odds of winning in one step; None if it played no part.

    The outcome is set against the average of all outcomes by the same judge, so fair luck averages 0.
    """
    assert step.action is not None
    kinds = {type(event) for event in step.events}
    is_sampled = bool(kinds & {ev.Drew, ev.Seeded})
    is_thrown = bool(kinds & {ev.Threw, ev.Flipped})
    if not (is_sampled or is_thrown):
        return None
    samples = [
        Seeded(f"luck/{before.round}/{before.turn}/{number}")
        for number in range(_SAMPLES if is_sampled else 1)
    ]
    ends = [end for sample in samples for end in outcomes(before, step.action, sample)]
    actual, *possible = _first_players_odds([step.state, *(end.step.state for end in ends)])
    due = sum(end.odds * odds for end, odds in zip(ends, possible, strict=True)) / len(samples)
    source: Source = "dice" if is_thrown else "cards" if ev.Drew in kinds else "field"
    return source, due - actual if before.turn else actual - due


def _first_players_odds(states: Sequence[State]) -> list[float]:
    """One decision deep, because the network alone does not see which cards were drawn."""
    looks = iter(
        best_actions(current_network(), [state for state in states if not state.result], SAMPLE, Encoder())
    )
    return [float(state.result.winner == 0) if state.result else next(looks).odds for state in states]
