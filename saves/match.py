"""Reads, checks, writes and rescues the save of a match."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, convert

from tui_salvage.engine import Components, Step, fold, parse_action, unbox
from tui_salvage.engine.audit import RuleBreakError, audit
from tui_salvage.saves.coherence import check_cards, check_table
from tui_salvage.saves.errors import DamagedSaveError, SaveError
from tui_salvage.saves.log import BLANK, Log, encode, extend, read_log, unpack
from tui_salvage.saves.records import HUMAN, Decision, Header, Record, SetUp, record_of, standing_of
from tui_salvage.saves.writer import create_file, under_free_name

__all__ = [
    "HUMAN",
    "SUFFIX",
    "Header",
    "Match",
    "encode_match",
    "encode_step",
    "fold_match",
    "read_match",
    "rescue",
    "verify_match",
    "write_match",
]

SUFFIX = ".salvage"


class Match(Struct, frozen=True):
    header: Header
    steps: list[Step]
    """The set-up, then each decision."""
    torn: bool
    """Whether the file ends in part of a record."""


def read_match(path: Path) -> Match:
    """The game up to its last whole record. It asks no rule, takes no lock and writes nothing."""
    return fold_match(path, read_log(path))


def verify_match(path: Path) -> Match:
    """Like `read_match`, but a cut tail fails too, as does anything that the rules do not allow."""
    log = read_log(path)
    match = fold_match(path, log)
    if match.torn:
        raise _damaged(path, len(match.steps), "the file is cut short")
    try:
        audit(match.steps)
    except RuleBreakError as error:
        raise SaveError(path, f"the rules do not allow {error}") from error
    for number, (payload, step) in enumerate(zip(log.payloads[1:], match.steps, strict=True)):
        if _decode(payload).standing != standing_of(step.state):
            raise SaveError(path, f"the standing saved with {_name(number)} does not follow from its events")
    return match


def write_match(path: Path, header: Header, steps: Iterable[Step]) -> None:
    """Save a whole game at once. Raises NameTakenError rather than replace a file."""
    create_file(path, extend(path, BLANK, encode_match(header, steps)).data)


def rescue(path: Path) -> Path:
    """Copy the intact part of a save to a new one beside it. The original is not touched."""
    log = read_log(path)
    try:
        decisions = len(fold_match(path, log).steps) - 1
    except DamagedSaveError as error:
        if error.intact is None:
            raise
        decisions = error.intact

    def copy_to(copy: Path) -> Path:
        # The header and the set-up come before the decisions.
        create_file(copy, extend(copy, BLANK, log.payloads[: 2 + decisions]).data)
        return copy

    return under_free_name(path.with_name(f"{path.stem}-rescued{SUFFIX}"), copy_to)


def encode_step(step: Step) -> bytes:
    return encode(record_of(step))


def encode_match(header: Header, steps: Iterable[Step]) -> list[bytes]:
    return [encode(header), *map(encode_step, steps)]


def fold_match(path: Path, log: Log) -> Match:
    """The match in a log that was read from `path`. Raises DamagedSaveError at the first damage."""
    if not log.payloads:
        raise DamagedSaveError(path, f"damaged in the header: {log.damage or 'the file is cut short'}")
    try:
        header = convert(unpack(log.payloads[0]), Header)
    except ValueError as error:
        raise DamagedSaveError(path, f"damaged in the header: {_reason(error)}") from error
    steps: list[Step] = []
    for payload in log.payloads[1:]:
        try:
            steps.append(_step(_decode(payload), steps[-1] if steps else None, header.components))
        except ValueError as error:
            raise _damaged(path, len(steps), _reason(error)) from error
    if log.damage or not steps:
        raise _damaged(path, len(steps), log.damage or "the file is cut short")
    return Match(header, steps, log.torn)


def _decode(payload: bytes) -> Record:
    record: Record = convert(unpack(payload), Record)
    return record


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
