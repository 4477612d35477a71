"""Folds a log into a game of any kind, and names the first damage.

Checksums catch accidents and `verify` applies the rules, so a record is not searched for nonsense.
Whatever it raises as it is folded or audited is reported as damage in that decision.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct, convert

from tui_salvage.core.actions import RuleBreakError
from tui_salvage.saves.errors import DamagedSaveError, SaveError
from tui_salvage.saves.log import Log, unpack

Kind = Literal["match", "job", "campaign"]
KIND_NAMES: dict[Kind, str] = {"match": "a match", "job": "a boarding job", "campaign": "a campaign"}
OUT_OF_PLACE = "the record is out of place"

HeaderT = TypeVar("HeaderT")
StepT = TypeVar("StepT")
StandingT = TypeVar("StandingT")
GameT = TypeVar("GameT", bound="History[Any, Any]")


class BaseRecord(Struct, Generic[StandingT], frozen=True, tag_field="record", forbid_unknown_fields=True):
    """A record after the header. It says how the game then stands, so that a listing needs no fold."""

    standing: StandingT


class History(Struct, Generic[HeaderT, StepT], frozen=True):
    """A game as far as its records go. The `steps` are the set-up, then each decision."""

    kind: ClassVar[Kind]

    header: HeaderT
    steps: list[StepT]

    @classmethod
    def begin(cls, header: object) -> Self:
        """The game before its set-up, from a header as plain data."""
        raise NotImplementedError

    def after(self, record: object) -> tuple[object, Self]:
        """The standing that a record claims, and the game with that record."""
        raise NotImplementedError

    @property
    def standing(self) -> object:
        """The standing that follows from the events."""
        return None

    @property
    def unchecked(self) -> int:
        """How many steps `audit` passes over, because earlier rules made them."""
        return 0

    def audit(self, start: int) -> None:
        """Raise RuleBreakError unless the rules allow each step from this one on."""
        raise NotImplementedError


class _Header(Struct):
    kind: Kind


def kind_of(log: Log, assumed: Kind = "match") -> Kind:
    """The kind of game in a log. If the header is damaged, the `assumed` kind's reader will name that."""
    with suppress(IndexError, ValueError):
        return convert(unpack(log.payloads[0]), _Header).kind
    return assumed


def fold_log(reader: type[GameT], path: Path, log: Log) -> GameT:
    """The game up to its last whole record. It asks no rule. Raises DamagedSaveError at the first damage."""
    ((_, game),) = deque(_history(reader, path, log), maxlen=1)
    return game


def fold_as(reader: type[GameT], path: Path, log: Log) -> GameT:
    """Like `fold_log`, but a save of another kind is refused by name."""
    if (found := kind_of(log, reader.kind)) != reader.kind:
        raise SaveError(path, f"this is {KIND_NAMES[found]}, not {KIND_NAMES[reader.kind]}")
    return fold_log(reader, path, log)


def verify_log(reader: type[GameT], path: Path, log: Log) -> GameT:
    """Like `fold_log`, but a cut tail fails too, as does anything that the rules do not allow."""
    for is_as_claimed, game in _history(reader, path, log):
        number = len(game.steps) - 1
        check_rules(path, game, start=number)
        if not is_as_claimed:
            raise SaveError(path, f"the standing saved with {_name(number)} does not follow from its events")
    if log.torn:
        raise _damaged(path, len(game.steps), "the file is cut short")
    return game


def check_rules(path: Path, game: History[Any, Any], start: int = 0) -> None:
    try:
        game.audit(start)
    except RuleBreakError as error:
        raise SaveError(path, f"the rules do not allow {error}") from error
    except Exception as error:
        where = _name(len(game.steps) - 1)
        raise SaveError(path, f"the rules cannot follow it as far as {where}: {_reason(error)}") from error


def intact_records(reader: type[GameT], path: Path, log: Log) -> list[bytes]:
    """The records before the first damage. Raises DamagedSaveError if the set-up is not among them."""
    intact = 1  # the header
    try:
        for _ in _history(reader, path, log):
            intact += 1
    except DamagedSaveError as error:
        if not error.is_rescuable:
            raise
    return log.payloads[:intact]


def _history(reader: type[GameT], path: Path, log: Log) -> Iterator[tuple[bool, GameT]]:
    """For each record after the header, whether its standing is true, and the game as it then stands."""
    if not log.payloads:
        raise DamagedSaveError(path, f"damaged in the header: {log.damage or 'the file is cut short'}")
    try:
        game = reader.begin(unpack(log.payloads[0]))
    except ValueError as error:
        raise DamagedSaveError(path, f"damaged in the header: {_reason(error)}") from error
    for payload in log.payloads[1:]:
        try:
            claimed, longer = game.after(unpack(payload))
            is_as_claimed = claimed == longer.standing
        except Exception as error:
            raise _damaged(path, len(game.steps), _reason(error)) from error
        yield is_as_claimed, (game := longer)
    if log.damage or not game.steps:
        raise _damaged(path, len(game.steps), log.damage or "the file is cut short")


def _damaged(path: Path, step: int, cause: str) -> DamagedSaveError:
    return DamagedSaveError(path, f"damaged in {_name(step)}: {cause}", step - 1 if step else None)


def _name(step: int) -> str:
    return f"decision {step}" if step else "the set-up"


def _reason(error: Exception) -> str:
    """An error in a few words. Some of msgpack's have no message, and msgspec's can quote a whole record."""
    if isinstance(error, ValueError):
        return str(error)[:200] or "the record is not msgpack"
    return (f"there is no {error}" if isinstance(error, KeyError) else f"it makes no sense ({error})")[:200]
