"""Reads, checks, writes and rescues the save of a match."""

from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import replace

from tui_salvage.engine import Components, Step, fold, parse_action, unbox
from tui_salvage.engine.audit import RuleBreakError, audit
from tui_salvage.saves.coherence import check_cards, check_table
from tui_salvage.saves.errors import DamagedSaveError, SaveError
from tui_salvage.saves.log import BLANK, Log, encode, extend, read_log, unpack
from tui_salvage.saves.records import (
    Decision,
    Header,
    Mark,
    Marked,
    Record,
    SetUp,
    Standing,
    Undo,
    record_of,
    standing_of,
    with_mark,
)
from tui_salvage.saves.writer import create_file, under_free_name

SUFFIX = ".salvage"


class Match(Struct, frozen=True):
    header: Header
    steps: list[Step]
    """The set-up, then each decision that has not been undone."""
    torn: bool = False
    """Whether the file ends in part of a record."""
    marks: tuple[Mark, ...] = ()

    @property
    def standing(self) -> Standing:
        return standing_of(self.steps[-1].state, self.marks)


def read_match(path: Path) -> Match:
    """The game up to its last whole record. It asks no rule, takes no lock and writes nothing."""
    return fold_match(path, read_log(path))


def fold_match(path: Path, log: Log) -> Match:
    """The match in a log that was read from `path`. Raises DamagedSaveError at the first damage."""
    ((_, match),) = deque(_history(path, log), maxlen=1)
    return match


def verify_match(path: Path) -> Match:
    """Like `read_match`, but a cut tail fails too, as does anything that the rules do not allow."""
    for record, match in _history(path, read_log(path)):
        number = len(match.steps) - 1
        _audit(path, match.steps, start=number)
        if record.standing != match.standing:
            raise SaveError(path, f"the standing saved with {_name(number)} does not follow from its events")
    if match.torn:
        raise _damaged(path, len(match.steps), "the file is cut short")
    return match


def read_lawful_match(path: Path) -> Match:
    """Like `read_match`, for a reader that asks the rules about each decision."""
    match = read_match(path)
    _audit(path, match.steps)
    return match


def _audit(path: Path, steps: Sequence[Step], start: int = 0) -> None:
    try:
        audit(steps, start)
    except RuleBreakError as error:
        raise SaveError(path, f"the rules do not allow {error}") from error


def write_match(path: Path, header: Header, steps: Sequence[Step]) -> None:
    """Save a whole game at once. Raises NameTakenError rather than replace a file."""
    create_file(path, extend(path, BLANK, encode_match(Match(header, list(steps)))).data)


def rescue(path: Path) -> Path:
    """Copy the intact part of a save to a new one beside it. The original is not touched."""
    log = read_log(path)
    intact = 1  # the header
    try:
        for _ in _history(path, log):
            intact += 1
    except DamagedSaveError as error:
        if not error.is_rescuable:
            raise
    else:
        if not log.torn:
            raise SaveError(path, "the save is whole, so there is nothing to rescue")

    def copy_to(copy: Path) -> Path:
        create_file(copy, extend(copy, BLANK, log.payloads[:intact]).data)
        return copy

    return under_free_name(path.with_name(f"{path.stem}-rescued{SUFFIX}"), copy_to)


def encode_match(match: Match) -> list[bytes]:
    """The marks come before the decisions, so that no part of the file is without them."""
    opening, *decisions = match.steps
    marks = [
        Marked(standing_of(opening.state, match.marks[: number + 1]), mark)
        for number, mark in enumerate(match.marks)
    ]
    records = [record_of(opening), *marks, *(record_of(step, match.marks) for step in decisions)]
    return [encode(match.header), *map(encode, records)]


def _history(path: Path, log: Log) -> Iterator[tuple[Record, Match]]:
    """Each record after the header, with the match as it then stands."""
    if not log.payloads:
        raise DamagedSaveError(path, f"damaged in the header: {log.damage or 'the file is cut short'}")
    try:
        match = Match(convert(unpack(log.payloads[0]), Header), [], log.torn)
    except ValueError as error:
        raise DamagedSaveError(path, f"damaged in the header: {_reason(error)}") from error
    for payload in log.payloads[1:]:
        try:
            record: Record = convert(unpack(payload), Record)
            match = _after(match, record)
        except ValueError as error:
            raise _damaged(path, len(match.steps), _reason(error)) from error
        yield record, match
    if log.damage or not match.steps:
        raise _damaged(path, len(match.steps), log.damage or "the file is cut short")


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
        case _:
            raise ValueError("the record is out of place")
    check_cards(components, action, record.events)
    try:
        state = fold(state, record.events)
    except (LookupError, ValueError) as error:
        raise ValueError("an event moves a piece that is not there") from error
    check_table(state)
    return Step(action, record.events, state)


def _damaged(path: Path, step: int, cause: str) -> DamagedSaveError:
    return DamagedSaveError(path, f"damaged in {_name(step)}: {cause}", step - 1 if step else None)


def _name(step: int) -> str:
    return f"decision {step}" if step else "the set-up"


def _reason(error: ValueError) -> str:
    """Some of msgpack's errors have no message, and msgspec's can quote a whole record."""
    return str(error)[:200] or "the record is not msgpack"
