"""Folds a log into a game of any kind, and names the first damage."""

from collections import deque
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from tui_salvage.core.errors import RuleBreakError
from tui_salvage.saves.errors import DamagedSaveError, SaveError
from tui_salvage.saves.kinds import Kind, require_kind
from tui_salvage.saves.log import Log, unpack


class Foldable(Protocol):
    """A game so far. It is given plain data, and raises ValueError if that makes no sense."""

    @property
    def steps(self) -> Sequence[object]: ...

    @classmethod
    def begin(cls, header: object, torn: bool) -> Self: ...

    def after(self, record: object) -> tuple[object, Self]:
        """The standing that the record claims, and the game with the record."""


class Auditable(Foldable, Protocol):
    @property
    def standing(self) -> object: ...

    def audit(self, start: int) -> None:
        """Raises RuleBreakError unless the rules allow each step from this one on."""


F = TypeVar("F", bound=Foldable)
A = TypeVar("A", bound=Auditable)


def fold_log(kind: type[F], path: Path, log: Log) -> F:
    """The game up to its last whole record. It asks no rule. Raises DamagedSaveError at the first damage."""
    ((_, game),) = deque(_history(kind, path, log), maxlen=1)
    return game


def fold_as(reader: type[F], kind: Kind, path: Path, log: Log) -> F:
    """Like `fold_log`, but a save of another kind is refused by name."""
    require_kind(kind, path, log)
    return fold_log(reader, path, log)


def verify_log(kind: type[A], path: Path, log: Log) -> A:
    """Like `fold_log`, but a cut tail fails too, as does anything that the rules do not allow."""
    for claimed, game in _history(kind, path, log):
        number = len(game.steps) - 1
        check_rules(path, game, start=number)
        if claimed != game.standing:
            raise SaveError(path, f"the standing saved with {_name(number)} does not follow from its events")
    if log.torn:
        raise _damaged(path, len(game.steps), "the file is cut short")
    return game


def check_rules(path: Path, game: Auditable, start: int = 0) -> None:
    try:
        game.audit(start)
    except RuleBreakError as error:
        raise SaveError(path, f"the rules do not allow {error}") from error


def intact_records(kind: type[Foldable], path: Path, log: Log) -> list[bytes]:
    """Those before the first damage. Raises DamagedSaveError if not even the set-up is among them."""
    intact = 1  # the header
    try:
        for _ in _history(kind, path, log):
            intact += 1
    except DamagedSaveError as error:
        if not error.is_rescuable:
            raise
    return log.payloads[:intact]


def _history(kind: type[F], path: Path, log: Log) -> Iterator[tuple[object, F]]:
    """For each record after the header, the standing that it claims and the game as it then stands."""
    if not log.payloads:
        raise DamagedSaveError(path, f"damaged in the header: {log.damage or 'the file is cut short'}")
    try:
        game = kind.begin(unpack(log.payloads[0]), log.torn)
    except ValueError as error:
        raise DamagedSaveError(path, f"damaged in the header: {_reason(error)}") from error
    for payload in log.payloads[1:]:
        try:
            claimed, game = game.after(unpack(payload))
        except ValueError as error:
            raise _damaged(path, len(game.steps), _reason(error)) from error
        yield claimed, game
    if log.damage or not game.steps:
        raise _damaged(path, len(game.steps), log.damage or "the file is cut short")


def _damaged(path: Path, step: int, cause: str) -> DamagedSaveError:
    return DamagedSaveError(path, f"damaged in {_name(step)}: {cause}", step - 1 if step else None)


def _name(step: int) -> str:
    return f"decision {step}" if step else "the set-up"


def _reason(error: ValueError) -> str:
    """Some of msgpack's errors have no message, and msgspec's can quote a whole record."""
    return str(error)[:200] or "the record is not msgpack"


def require(known: Container[Any], *names: object) -> None:
    """Raises KeyError with the first name that is neither known nor None."""
    for name in names:
        if name is not None and name not in known:
            raise KeyError(name)
