"""The records of a match. Tags and field names are the save format: see docs/save-format.md."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert

from tui_salvage.engine import Components, Event, Result, State, Step
from tui_salvage.engine.events import Ended
from tui_salvage.engine.score import score

HUMAN = "human"

Mark = Literal["assisted", "practice"]
"""What sets a game apart from one played straight. A mark is never taken off."""


class Header(Struct, frozen=True, tag="match", tag_field="kind", forbid_unknown_fields=True):
    seed: int
    players: tuple[str, str]
    """By seat: HUMAN, or a bot's name."""
    components: Components
    started: Annotated[datetime, Meta(tz=True)]
    daily: date | None = None
    """The day whose challenge this is."""
    known_deal: bool = False
    """Whether the player could know the deal beforehand: its seed was typed, or it is played again."""


def read_header(data: object) -> Header:
    """The header in this plain data, of any format. Raises ValueError if there is none."""
    return convert(with_coin_rule(data), Header)


def with_coin_rule(table: object) -> object:
    """Plain data that holds `components`, with their rule for the coin spelt out.

    Formats 1 and 2 had no key for it, and allowed the coin at any time.
    """
    if isinstance(table, dict) and isinstance(components := table.get("components"), dict):
        return {**table, "components": {"coin_any_time": True, **components}}
    return table


class Standing(Struct, frozen=True, array_like=True):
    """How the game stands after a record, so that listing it needs no fold."""

    round: int
    scores: tuple[int, int]
    result: Result | None
    marks: tuple[Mark, ...]


class _Record(Struct, frozen=True, tag_field="record", forbid_unknown_fields=True):
    standing: Standing


class SetUp(_Record, frozen=True, tag="set-up"):
    events: tuple[Event, ...]


class Decision(_Record, frozen=True, tag="decision"):
    action: str
    events: tuple[Event, ...]


class Resignation(_Record, frozen=True, tag="resignation"):
    events: tuple[Ended]


class Undo(_Record, frozen=True, tag="undo"):
    """Play goes on from the first `decisions` of the game so far. The undone records stay in the file."""

    decisions: Annotated[int, Meta(ge=0)]


class Marked(_Record, frozen=True, tag="mark"):
    mark: Mark


Record = SetUp | Decision | Resignation | Undo | Marked


def with_mark(marks: tuple[Mark, ...], mark: Mark) -> tuple[Mark, ...]:
    return tuple(sorted({*marks, mark}))


def standing_of(state: State, marks: tuple[Mark, ...]) -> Standing:
    return Standing(state.round, (score(state, 0).total, score(state, 1).total), state.result, marks)


def record_of(step: Step, marks: tuple[Mark, ...] = ()) -> Record:
    standing = standing_of(step.state, marks)
    if step.action is not None:
        return Decision(standing, str(step.action), step.events)
    if step.events and isinstance(ended := step.events[-1], Ended):
        return Resignation(standing, (ended,))
    return SetUp(standing, step.events)
