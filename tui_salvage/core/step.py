"""The unit of which every kind of game is a list."""

from typing import Generic, TypeVar

from msgspec import Struct

ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")
StateT = TypeVar("StateT")


class StepOf(Struct, Generic[ActionT, EventT, StateT], frozen=True):
    """One decision, what came of it, and the state after. A set-up or a resignation has no action."""

    action: ActionT | None
    events: tuple[EventT, ...]
    state: StateT
