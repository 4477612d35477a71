"""What can go wrong with a save, and waiting out a file that another program holds on Windows."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep
from typing import TypeVar

from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable


class SaveError(SalvageError):
    """A save cannot be used. `cause` is one printable line, whatever the file held."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = printable(cause)
        self.is_rescuable = False

    def __str__(self) -> str:
        return f"{printable(self.path)}: {self.cause}"


class DamagedSaveError(SaveError):
    """A save is damaged. `intact` is how many decisions can be rescued; None if not even the set-up can."""

    def __init__(self, path: Path, cause: str, intact: int | None = None) -> None:
        super().__init__(path, cause)
        self.intact = intact
        self.is_rescuable = intact is not None


class SaveInUseError(SaveError):
    """Another game has the save open."""


class WriteError(SaveError):
    """The disk is full, the folder is read-only, or the like. What was saved before is unharmed."""


class AlreadyRescuedError(SaveError):
    """A save was rescued before: `copy` has all that another rescue would give, or more."""

    def __init__(self, path: Path, copy: Path) -> None:
        super().__init__(path, f"it has been rescued already, as {copy.stem}")
        self.copy = copy


class NameTakenError(WriteError):
    """A new save would have replaced a file."""


@contextmanager
def reading(path: Path, what: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        failure = f"cannot read {what}".rstrip()
        raise SaveError(path, f"{failure}: {error.strerror or error}") from error


@contextmanager
def writing(path: Path, verb: str = "save") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(path, f"cannot {verb}: {error.strerror or error}") from error


T = TypeVar("T")

_RETRIES = 50 if sys.platform == "win32" else 0
_PAUSE = 0.02


def retry_while_held(call: Callable[[], T]) -> T:
    """Make a call on a file. On Windows, where a held file looks forbidden, retry that for a second."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return call()
        sleep(_PAUSE)
    return call()
