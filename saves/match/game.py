"""Reads, checks and writes the save of a match."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import ClassVar, Literal, Self

from msgspec import Struct, convert
from msgspec.structs import replace

from tui_salvage.engine import Components, Step, fold, parse_action, unbox
from tui_salvage.engine.audit import audit
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.files import create_file
from tui_salvage.saves.history import fold_as, verify_log
from tui_salvage.saves.log import BLANK, encode, extend, read_log, unpack
from tui_salvage.saves.match.coherence import check_cards, check_table
from tui_salvage.saves.match.records import (
    Decision,
    Header,
    Mark,
    Marked,
    Record,
    Resignation,
    SetUp,
    Standing,
    Undo,
    read_header,
    record_of,
    standing_of,
    with_mark,
)


class Match(Struct, frozen=True):
    kind: ClassVar[Literal["match"]] = "match"

    header: Header
    steps: list[Step]
    """The set-up, then each decision that has not been undone."""
    torn: bool = False
    """Whether the file ends in part of a record."""
    marks: tuple[Mark, ...] = ()

    @classmethod
    def begin(cls, header: object, torn: bool) -> Self:
        return cls(read_header(header), [], torn)

    def after(self, record: object) -> tuple[Standing, "Match"]:
        read: Record = convert(record, Record)
        return read.standing, _after(self, read)

    def audit(self, start: int) -> None:
        audit(self.steps, start)

    @property
    def standing(self) -> Standing:
        return standing_of(self.steps[-1].state, self.marks)


def read_match(path: Path) -> Match:
    """The game up to its last whole record. It asks no rule, takes no lock and writes nothing."""
    return fold_as(Match, Match.kind, path, read_log(path))


def challenge_day(path: Path) -> date | None:
    """The day whose challenge a save is, if its header can be read and names one."""
    with suppress(SaveError, IndexError, ValueError):
        return read_header(unpack(read_log(path).payloads[0])).daily
    return None


def verify_match(path: Path) -> Match:
    """Like `read_match`, but a cut tail fails too, as does anything that the rules do not allow."""
    return verify_log(Match, path, read_log(path))


def write_match(path: Path, header: Header, steps: Sequence[Step]) -> None:
    """Save a whole game at once. Raises NameTakenError rather than replace a file."""
    create_file(path, extend(path, BLANK, encode_match(Match(header, list(steps)))).data)


def encode_match(match: Match) -> list[bytes]:
    """The marks come before the decisions, so that no part of the file is without them."""
    opening, *decisions = match.steps
    marks = [
        Marked(standing_of(opening.state, match.marks[: number + 1]), mark)
        for number, mark in enumerate(match.marks)
    ]
    records = [record_of(opening), *marks, *(record_of(step, match.marks) for step in decisions)]
    return [encode(match.header), *map(encode, records)]


def _after(match: Match, record: Record) -> Match:
    steps = match.steps
    if isinstance(record, Marked) and steps:
        return replace(match, marks=with_mark(match.marks, record.mark))
    if isinstance(record, Undo) and record.decisions < len(steps) - 1:
        return replace(match, steps=steps[: record.decisions + 1], marks=with_mark(match.marks, "practice"))
    return replace(
        match, steps=[*steps, _step(record, steps[-1] if steps else None, match.header.components)]
    )


def _step(record: Record, before: Step | None, components: Components) -> Step:
    match record, before:
        case SetUp(), None:
            action, state = None, unbox(components)
        case Decision(action=notation), Step(state=state) if not state.result:
            action = parse_action(notation)
        case Resignation(), Step(state=state) if not state.result:
            action = None
        case _:
            raise ValueError("the record is out of place")
    check_cards(components, action, record.events)
    try:
        state = fold(state, record.events)
    except (LookupError, ValueError) as error:
        raise ValueError("an event moves a piece that is not there") from error
    check_table(state)
    return Step(action, record.events, state)
