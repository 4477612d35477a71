"""The save of a match. Tags and field names are the save format: see docs/save-format.md."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct, convert
from msgspec.structs import replace

from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import Chance
from tui_salvage.core.step import audit_with
from tui_salvage.engine import Components, Event, Result, State, Step, fold, parse_action, unbox
from tui_salvage.engine.board import other
from tui_salvage.engine.events import Ended
from tui_salvage.engine.rules import decide, resign, set_up
from tui_salvage.engine.score import score
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.files import create_file
from tui_salvage.saves.history import OUT_OF_PLACE, BaseRecord, History, fold_as
from tui_salvage.saves.log import BLANK, encode, extend, read_log, unpack
from tui_salvage.saves.older import with_coin_rule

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


class Standing(Struct, frozen=True, array_like=True):
    """How a match stands after a record."""

    round: int
    scores: tuple[int, int]
    result: Result | None
    marks: tuple[Mark, ...]


class SetUp(BaseRecord[Standing], frozen=True, tag="set-up"):
    events: tuple[Event, ...]


class Decision(BaseRecord[Standing], frozen=True, tag="decision"):
    action: str
    events: tuple[Event, ...]


class Resignation(BaseRecord[Standing], frozen=True, tag="resignation"):
    events: tuple[Ended]


class Undo(BaseRecord[Standing], frozen=True, tag="undo"):
    """Play goes on from the first `decisions` of the game so far. The undone records stay in the file."""

    decisions: Annotated[int, Meta(ge=0)]


class Marked(BaseRecord[Standing], frozen=True, tag="mark"):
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


class Match(History[Header, Step], frozen=True):
    """A match as it was saved. Its steps leave out the decisions that were undone."""

    kind: ClassVar[Literal["match"]] = "match"

    marks: tuple[Mark, ...] = ()

    @classmethod
    def begin(cls, header: object) -> Self:
        return cls(convert(with_coin_rule(header), Header), [])

    def after(self, record: object) -> tuple[Standing, Self]:
        read: Record = convert(record, Record)
        match read, self.steps:
            case Marked(mark=mark), [_, *_]:
                return read.standing, replace(self, marks=with_mark(self.marks, mark))
            case Undo(decisions=kept), steps if kept < len(steps) - 1:
                marks = with_mark(self.marks, "practice")
                return read.standing, replace(self, steps=steps[: kept + 1], marks=marks)
            case SetUp(events=events), []:
                action, state = None, unbox(self.header.components)
            case Decision(events=events) | Resignation(events=events), [*_, last] if not last.state.result:
                action, state = parse_action(read.action) if isinstance(read, Decision) else None, last.state
            case _:
                raise ValueError(OUT_OF_PLACE)
        state = fold(state, events)
        # The previews count along these tracks, so off them they would never finish.
        if not all(0 <= m.fuel <= m.rig.max_fuel and 0 <= m.hp <= m.rig.max_hp for m in state.mechs):
            raise ValueError("FUEL or HP is off its track")
        return read.standing, replace(self, steps=[*self.steps, Step(action, events, state)])

    @property
    def standing(self) -> Standing:
        return standing_of(self.steps[-1].state, self.marks)

    def audit(self, start: int) -> None:
        audit(self.steps, start)


def read_match(path: Path) -> Match:
    """The game up to its last whole record. It asks no rule, takes no lock and writes nothing."""
    return fold_as(Match, path, read_log(path))


def challenge_day(path: Path) -> date | None:
    """The day whose challenge a save is, if its header can be read and names one."""
    with suppress(SaveError, IndexError, ValueError):
        return Match.begin(unpack(read_log(path).payloads[0])).header.daily
    return None


def write_match(path: Path, header: Header, steps: Sequence[Step]) -> None:
    """Save a whole game at once. Raises NameTakenError rather than replace a file."""
    create_file(path, extend(path, BLANK, encode_match(Match(header, list(steps)))).data)


def encode_match(match: Match) -> list[bytes]:
    """A whole match as payloads. The marks come before the decisions, so that no cut can lose them."""
    opening, *decisions = match.steps
    marks = [
        Marked(standing_of(opening.state, match.marks[: number + 1]), mark)
        for number, mark in enumerate(match.marks)
    ]
    records = [record_of(opening), *marks, *(record_of(step, match.marks) for step in decisions)]
    return [encode(match.header), *map(encode, records)]


def audit(steps: Sequence[Step], start: int = 0) -> None:
    audit_with(_play_again, steps, start)


def _play_again(step: Step, before: Step | None, chance: Chance) -> Step:
    if before is None:
        first, second = step.state.mechs
        return set_up(step.state.components, chance, (first.refit, second.refit))
    if step.action is None and step.state.result:
        return resign(before.state, other(step.state.result.winner))
    if step.action is None:
        raise IllegalActionError("it has no action")
    return decide(before.state, step.action, chance)
