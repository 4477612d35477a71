"""Puts logs on disk so that a crash, a full disk or a second process loses nothing."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from tui_salvage.saves.errors import SaveInUseError, WriteError, reading, writing
from tui_salvage.saves.files import (
    create_file,
    create_free,
    if_supported,
    make_folder,
    sync,
)
from tui_salvage.saves.kept import Kept, MovedOnError, keep_if_lost
from tui_salvage.saves.log import BLANK, MAX_FILE, TORN, Log, extend, read_log
from tui_salvage.saves.sharing import retry_while_held


class Lock:
    """The sole right to change a save, held until `close` or the end of the process.

    Where the file system has no locks, it is always granted. The second writer then gets MovedOnError.
    """

    def __init__(self, path: Path, patience: float = 0) -> None:
        """Raises SaveInUseError if another process keeps the lock for `patience` seconds."""
        real = Path(os.path.realpath(path))
        self._file = real.with_name(f".{real.name}.lock")
        self._lock = FileLock(self._file, timeout=patience, thread_local=False, fallback_to_soft=False)
        with writing(path, "write to its folder"), if_supported():
            try:
                self._lock.acquire()
            except Timeout:
                raise SaveInUseError(path, "this game is open in another window") from None
        self.held = True

    def close(self) -> None:
        if self.held:
            self.held = False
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
        self._refused = b""
        """The latest record that could not be saved. Some of it may still be in the file."""
        self._kept: Kept | None = None
        self._is_settled = False
        """Whether the game was safe when it was closed. It may be deleted on purpose after that."""

    @classmethod
    def create(cls, path: Path, payloads: Iterable[bytes]) -> Self:
        log = extend(path, BLANK, payloads)
        make_folder(path)
        with ExitStack() as on_failure:
            lock = Lock(path)
            on_failure.callback(lock.close)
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
            on_failure.callback(lock.close)
            log = read_log(path)
            on_failure.pop_all()
        return cls(path, log, lock)

    def append(self, payload: bytes) -> None:
        """Raises WriteError if the record was not saved. It can be tried again, except after MovedOnError."""
        if not self._lock.held:
            raise WriteError(self.path, "cannot save: the game is closed")
        longer = extend(self.path, self.log, [payload])
        record = longer.data[len(self.log.data) :]
        # Opened anew each time, or a file that was removed meanwhile would swallow the rest of the game.
        with writing(self.path), open(self.path, "r+b", buffering=0, opener=_at_the_end) as file:
            self._clear_tail(file)
            self._write(file, record)
            # A sync tool takes no lock, so it may have changed the file while the record was written.
            if (found := self._on_disk()) != longer.data:
                if _contents(file) == found and found.endswith(record):
                    file.truncate(len(found) - len(record))
                raise self._moved_on()
        self.log, self._refused, self._kept = longer, b"", None

    def _clear_tail(self, file: FileIO) -> None:
        """Make the file end at our last record. Only a half-written record, or our refused one, may go."""
        found, end = _contents(file), len(self.log.data)
        if not found.startswith(self.log.data):
            raise self._moved_on()
        if not (tail := found[end:]):
            return
        if not self._refused.startswith(tail):
            if not (self.log.torn and tail == self.log.tail):
                raise self._moved_on()
            create_free(self.path.with_name(f"{self.path.name}{TORN}"), tail)
            if _contents(file) != found:
                raise self._moved_on()
        file.truncate(end)

    def _write(self, file: FileIO, record: bytes) -> None:
        written = 0
        try:
            while written < len(record):
                written += file.write(record[written:])
            sync(file.fileno())
        except OSError:
            self._refused = record
            # Should this fail too, the next append finds what is left.
            with suppress(OSError):
                if _contents(file) == self.log.data + record[:written]:
                    file.truncate(len(self.log.data))
            raise

    def _on_disk(self) -> bytes:
        with self.path.open("rb", buffering=0) as file:
            return _contents(file)

    def _moved_on(self) -> MovedOnError:
        return MovedOnError(self.path, self.keep())

    def keep(self) -> Kept | None:
        """If the file has lost records of ours, put them in a save of their own, once. Raises WriteError."""
        if self._kept is None and not self._is_settled:
            self._kept = keep_if_lost(self.path, self.log)
        return self._kept

    def close(self) -> None:
        """Keep what the file has lost, and unlock it. If that fails, `keep` tries again and says why."""
        with suppress(WriteError):
            self.keep()
            self._is_settled = True
        self._lock.close()


def _at_the_end(path: str, flags: int) -> int:
    """Opens a file so that a write can only add to it, whatever another program has put there."""
    return retry_while_held(lambda: os.open(path, flags | os.O_APPEND))


def _contents(file: FileIO) -> bytes:
    size = min(os.fstat(file.fileno()).st_size, MAX_FILE + 1)
    file.seek(0)
    return file.read(size)
