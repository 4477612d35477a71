"""Puts logs on disk so that a crash, a full disk or a second process loses nothing."""

import os
import secrets
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Self, TypeVar

from filelock import FileLock, Timeout

from tui_salvage.saves.errors import NameTakenError, SaveInUseError, WriteError, reading, writing
from tui_salvage.saves.log import BLANK, Log, extend, read_bytes, read_log

T = TypeVar("T")


class Lock:
    """The sole right to change a save, held until `release` or the end of the process."""

    def __init__(self, path: Path) -> None:
        real = Path(os.path.realpath(path))
        self._file = real.with_name(f".{real.name}.lock")
        self._lock = FileLock(self._file, blocking=False, thread_local=False)
        with writing(path, "write to its folder"):
            try:
                self._lock.acquire()
            except Timeout:
                raise SaveInUseError(path, "this game is open in another window") from None

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def release(self) -> None:
        if self.held:
            # Removed while still held: filelock rejects a lock that it won on a removed file.
            with suppress(OSError):
                self._file.unlink()
            self._lock.release()


class Writer:
    """An open log. Each record is on disk when `append` returns."""

    def __init__(self, path: Path, log: Log, lock: Lock) -> None:
        self.path = path
        self.log = log
        self._lock = lock

    @classmethod
    def create(cls, path: Path, payloads: Iterable[bytes]) -> Self:
        log = extend(path, BLANK, payloads)
        _make_folder(path)
        with ExitStack() as on_failure:
            lock = Lock(path)
            on_failure.callback(lock.release)
            create_file(path, log.data)
            on_failure.pop_all()
        return cls(path, log, lock)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Lock a log, then read it. The file stays as it is until the first `append`."""
        with reading(path):
            path.stat()
        with ExitStack() as on_failure:
            lock = Lock(path)
            on_failure.callback(lock.release)
            log = read_log(path)
            on_failure.pop_all()
        return cls(path, log, lock)

    def append(self, payload: bytes) -> None:
        """Raises WriteError if the record was not saved; it can then be tried again."""
        if not self._lock.held:
            raise WriteError(self.path, "cannot save: the game is closed")
        longer = extend(self.path, self.log, [payload])
        end = len(self.log.data)
        # Opened anew each time, or a file that was removed meanwhile would swallow the rest of the game.
        with writing(self.path), self.path.open("r+b", buffering=0) as file:
            found = read_bytes(self.path)
            if not found.startswith(self.log.data):
                raise WriteError(self.path, "cannot save: another program changed the file")
            if tail := found[end:]:
                side = self.path.with_name(f"{self.path.name}.torn")
                under_free_name(side, lambda free: create_file(free, tail))
                file.truncate(end)
            try:
                file.seek(end)
                while (at := file.tell()) < len(longer.data):
                    file.write(longer.data[at:])
                os.fsync(file.fileno())
            except OSError:
                # Should this fail too, the next append finds a torn tail.
                with suppress(OSError):
                    file.truncate(end)
                raise
        self.log = longer

    def close(self) -> None:
        self._lock.release()


def create_file(path: Path, data: bytes) -> None:
    """The file appears whole or not at all. Raises NameTakenError rather than replace another."""
    _make_folder(path)
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    with writing(path):
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            path.hardlink_to(draft)
        except FileExistsError:
            raise NameTakenError(path, "cannot save: the file already exists") from None
        finally:
            with suppress(OSError):
                draft.unlink()
        _sync_folder(path.parent)


def under_free_name(path: Path, create: Callable[[Path], T]) -> T:
    """Call `create` with the first name that is free: the path itself, then with -2, -3 and so on."""
    free, numbers = path, count(2)
    while True:
        with suppress(NameTakenError, SaveInUseError):
            if not os.path.lexists(free):
                return create(free)
        free = path.with_stem(f"{path.stem}-{next(numbers)}")


def _make_folder(path: Path) -> None:
    with writing(path, "make its folder"):
        path.parent.mkdir(parents=True, exist_ok=True)


def _sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is synced, which Windows has no call for."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
