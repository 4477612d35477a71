"""Steps and events, of which every kind of game is made, and the audit of a recorded game."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tui_salvage.core.actions import IllegalActionError, RuleBreakError
from tui_salvage.core.chance import Chance, Scripted, ScriptError

T = TypeVar("T")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")
StateT = TypeVar("StateT")
StepT = TypeVar("StepT", bound="StepOf[Any, Any, Any]")


class StepOf(Struct, Generic[ActionT, EventT, StateT], frozen=True):
    """One decision, what came of it, and the state after. A set-up or a resignation has no action."""

    action: ActionT | None
    events: tuple[EventT, ...]
    state: StateT


class EventOf(
    Struct, Generic[StateT], frozen=True, tag_field="event", forbid_unknown_fields=True, omit_defaults=True
):
    """A fact with its outcome. `apply` only records the fact; it decides nothing."""

    def apply(self, state: StateT) -> StateT:
        return state

    def luck(self) -> Iterable[object]:
        """What chance gave for this event."""
        return ()


def fold(state: StateT, events: Iterable[EventOf[StateT]]) -> StateT:
    """The state after these events."""
    for event in events:
        state = event.apply(state)
    return state


def without(pieces: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
    """The pieces less one of each that is taken. Raises ValueError if one is not there."""
    left = list(pieces)
    for piece in taken:
        left.remove(piece)
    return tuple(left)


def audit_with(
    play_again: Callable[[StepT, StepT | None, Chance], StepT], steps: Sequence[StepT], start: int
) -> None:
    """Raise RuleBreakError at the first step, counting the set-up as 0, that does not come out as recorded.

    `play_again` is given a step, the one before it, and the step's own luck.
    """
    for number, step in enumerate(steps[start:], start):
        where = f"decision {number} ({step.action or 'no action'})" if number else "the set-up"
        chance = Scripted(outcome for event in step.events for outcome in event.luck())
        try:
            expected = play_again(step, steps[number - 1] if number else None, chance)
        except (IllegalActionError, RuleBreakError, ScriptError) as error:
            raise RuleBreakError(f"{where}: {error}") from error
        for recorded, due in zip_longest(step.events, expected.events, fillvalue="nothing"):
            if recorded != due:
                raise RuleBreakError(f"{where}: it records {recorded} where the rules give {due}")
        if step.state != expected.state:
            raise RuleBreakError(f"{where}: its state is not what its events lead to")
