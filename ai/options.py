"""The actions that are worth a search's while, with the states that each can lead to."""

from collections.abc import Sequence

from msgspec import Struct

from tui_salvage.engine import Action, Load, Seeded, State, decide, legal_actions
from tui_salvage.engine.foresight import load_odds, outcomes

MOST_LOADS = 8
MARGIN_WORTH = 0.02
"""What a whole unit of margin adds to a chance of winning, so that play stays sound in a decided game."""


class Option(Struct, frozen=True, gc=False):
    action: Action
    odds: Sequence[float]
    states: Sequence[State]


def options(state: State, sample: str, every: bool = False) -> list[Option]:
    """`sample` seeds the draws and reseeds. All options share it, so that none looks better by luck."""
    actions = legal_actions(state)
    if not every and state.phase in ("fight", "attack", "defend"):
        actions = _sensible_loads(state, actions)
    return [option(state, action, sample) for action in actions]


def option(state: State, action: Action, sample: str) -> Option:
    if state.phase not in ("fight", "defend"):
        return Option(action, (1.0,), (decide(state, action, Seeded(sample)).state,))
    ends = outcomes(state, action, Seeded(sample))
    return Option(action, [end.odds for end in ends], [end.step.state for end in ends])


def _sensible_loads(state: State, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """Leaves out a load if a lighter one is as likely to succeed, and thins the rest evenly."""
    loads = sorted(
        (action for action in actions if isinstance(action, Load)), key=lambda load: sum(load.dice)
    )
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
