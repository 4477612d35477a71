"""The records of a match. Tags and field names are the save format: see docs/save-format.md."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from tui_salvage.engine import Components, Event, Result, State, Step
from tui_salvage.engine.score import score

HUMAN = "human"


class Header(Struct, frozen=True, tag="match", tag_field="kind", forbid_unknown_fields=True):
    seed: int
    players: tuple[str, str]
    """By seat: HUMAN, or a bot's name."""
    components: Components
    started: Annotated[datetime, Meta(tz=True)]


class Standing(Struct, frozen=True, array_like=True):
    """How the game stands after a record, so that listing it needs no fold."""

    round: int
    scores: tuple[int, int]
    result: Result | None


class _Record(Struct, frozen=True, tag_field="record", forbid_unknown_fields=True):
    standing: Standing


class SetUp(_Record, frozen=True, tag="set-up"):
    events: tuple[Event, ...]


class Decision(_Record, frozen=True, tag="decision"):
    action: str
    events: tuple[Event, ...]


Record = SetUp | Decision


def standing_of(state: State) -> Standing:
    return Standing(state.round, (score(state, 0).total, score(state, 1).total), state.result)


def record_of(step: Step) -> Record:
    if step.action is None:
        return SetUp(standing_of(step.state), step.events)
    return Decision(standing_of(step.state), str(step.action), step.events)
