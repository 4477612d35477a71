"""Puts logs on disk so that a crash, a full disk or a second process loses nothing.

If another program takes some of a game out of its file, the game is kept in a save of its own.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Literal, Self, TypeVar

from filelock import FileLock, Timeout
from msgspec import Struct

from tui_salvage.printable import printable
from tui_salvage.saves.errors import SaveError, SaveInUseError, WriteError, reading, retry_while_held, writing
from tui_salvage.saves.files import create_beside, create_file, create_free, if_supported, make_folder, sync
from tui_salvage.saves.log import BLANK, MAX_FILE, TORN, Log, extend, frame, read_bytes, read_log, split

_CHANGES = {
    "older": "was replaced by an older copy",
    "different": "was replaced by a different version",
    "removed": "was removed or cannot be read",
}


class Kept(Struct, frozen=True):
    """A new save at `path` that holds the game as it was played here."""

    path: Path
    original: Path
    change: Literal["older", "different", "removed"]
    """What became of the original."""
    is_behind: bool
    """Whether the original has more records, though not all of these."""

    def __str__(self) -> str:
        return printable(
            f"{self.original.stem} {_CHANGES[self.change]} while it was open. "
            f"What was played here is kept as {self.path.stem}."
        )


class MovedOnError(WriteError):
    """The file is no longer the game as this process left it. Trying again cannot help; reopening can.

    Without `kept`, the file has all that was played here, and more.
    """

    def __init__(self, path: Path, kept: Kept | None) -> None:
        change = _CHANGES[kept.change] if kept else "was played further outside this window"
        super().__init__(path, f"this game {change}, so the last move was not saved")
        self.kept = kept


def _keep_if_lost(path: Path, data: bytes) -> Kept | None:
    """Copy a log's bytes to NAME-kept.salvage, unless its file still has them all. Raises WriteError."""
    try:
        found = read_bytes(path)
    except SaveError:
        return Kept(create_beside(path, "kept", data), path, "removed", is_behind=False)
    if found.startswith(data):
        return None
    theirs = split(found).payloads
    is_older = bool(theirs) and data.startswith(found)
    copy = create_beside(path, "kept", data)
    return Kept(copy, path, "older" if is_older else "different", len(theirs) > len(split(data).payloads))


class Lock:
    """The sole right to change a save, held until `close` or the end of the process.

    Where the file system has no locks, it is always granted. The second writer then gets MovedOnError.
    """

    def __init__(self, path: Path, patience: float = 0) -> None:
        """Take the lock. Raises SaveInUseError if another process keeps it for `patience` seconds."""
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


Closable = TypeVar("Closable", bound="Lock | Writer")


@contextmanager
def closed_on_failure(held: Closable) -> Iterator[Closable]:
    """Like `closing`, but it stays open if the block succeeds."""
    try:
        yield held
    except BaseException:
        held.close()
        raise


class Writer:
    """An open log. Each record is on disk when `append` returns.

    An append reads only the last record, unless it is the first or something else has touched the file.
    """

    def __init__(self, path: Path, log: Log, lock: Lock) -> None:
        self.path = path
        self.log = log
        """The file as it was opened."""
        self._data, self._checksum = bytearray(log.data), log.checksum
        self._last_at = 0
        """Where the last record that was appended begins."""
        self._stamp: tuple[int, ...] = ()
        """The file's identity and times after that append."""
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
        with closed_on_failure(Lock(path)) as lock:
            create_file(path, log.data)
        return cls(path, log, lock)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Lock a log, then read it. The file stays as it is until the first `append`."""
        with reading(path):
            path.stat()
        with closed_on_failure(Lock(path)) as lock:
            log = read_log(path)
        return cls(path, log, lock)

    def append(self, payload: bytes) -> None:
        """Save a record. After WriteError it can be tried again, unless that is a MovedOnError."""
        if not self._lock.held:
            raise WriteError(self.path, "cannot save: the game is closed")
        end = len(self._data)
        record, checksum = frame(self.path, payload, end, self._checksum)
        # Opened anew each time, or a file that was removed meanwhile would swallow the rest of the game.
        with writing(self.path), open(self.path, "r+b", buffering=0, opener=_at_the_end) as file:
            if _stamp(file) != self._stamp or not self._ends_as_ours(file):
                self._clear_tail(file)
            self._write(file, record)
            # A sync tool takes no lock, so it may have changed the file while the record was written.
            with self.path.open("rb", buffering=0) as named:
                if not self._ends_as_ours(named, record):
                    if (found := _contents(named)) == _contents(file) and found.endswith(record):
                        file.truncate(len(found) - len(record))
                    raise self._moved_on()
                self._stamp = _stamp(named)
        self._data += record
        self._last_at, self._checksum, self._refused, self._kept = end, checksum, b"", None

    def _ends_as_ours(self, file: FileIO, more: bytes = b"") -> bool:
        """Whether the file ends with our last record, whose checksum covers all before it, and `more`."""
        return _contents(file, self._last_at) == self._data[self._last_at :] + more

    def _clear_tail(self, file: FileIO) -> None:
        """Make the file end at our last record. Only a half-written record, or our refused one, may go."""
        found, end = _contents(file), len(self._data)
        if not found.startswith(self._data):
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
                if _contents(file) == self._data + record[:written]:
                    file.truncate(len(self._data))
            raise

    def _moved_on(self) -> MovedOnError:
        return MovedOnError(self.path, self.keep())

    def keep(self) -> Kept | None:
        """If the file has lost records of ours, put them in a save of their own, once. Raises WriteError."""
        if self._kept is None and not self._is_settled:
            self._kept = _keep_if_lost(self.path, bytes(self._data))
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


def _stamp(file: FileIO) -> tuple[int, ...]:
    status = os.fstat(file.fileno())
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def _contents(file: FileIO, start: int = 0) -> bytes:
    size = min(os.fstat(file.fileno()).st_size, MAX_FILE + 1)
    file.seek(start)
    return file.read(max(0, size - start))
