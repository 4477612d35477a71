"""The standard streams, guarded so that one that is closed, full or unreadable ends a command cleanly."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

WINDOWS = sys.platform == "win32"


class StreamError(Exception):
    """Standard input or output failed. It is no SalvageError, because no command can carry on past it."""


class ReaderLeftError(StreamError):
    """The program that reads standard output, such as `head`, has had enough."""


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Within this, a failure of standard input or output raises StreamError."""
    before = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = _Input(_prepared(sys.stdin, "r"), was_closed=sys.stdin is None)
    sys.stdout = _Output(_prepared(sys.stdout, "w"), was_closed=sys.stdout is None)
    sys.stderr = _Errors(_prepared(sys.stderr, "w"))
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = before


def require_input() -> None:
    """Raise StreamError now if standard input is closed, rather than at the first prompt."""
    if isinstance(sys.stdin, _Input):
        sys.stdin.check()


def _prepared(stream: IO[str] | None, mode: str) -> IO[str]:
    if stream is None:
        # This takes the closed stream's descriptor, which a save would otherwise be given.
        return os.fdopen(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8", errors="replace")
    if isinstance(stream, io.TextIOWrapper):
        # Windows gives a file or a pipe a legacy code page.
        stream.reconfigure(encoding="utf-8" if WINDOWS else None, errors="replace")
    return stream


class _Guard:
    """Stands in for a stream, and passes on whatever it does not guard."""

    def __init__(self, stream: IO[Any], was_closed: bool = False) -> None:
        self._stream = stream
        self._failure = OSError(errno.EBADF, "it is closed") if was_closed else None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class _Input(_Guard):
    @property
    def buffer(self) -> "_Input":
        return _Input(self._stream.buffer, self._failure is not None)  # type: ignore[attr-defined]

    def readline(self, limit: int = -1) -> Any:
        try:
            line = self._stream.readline(limit)
        except OSError as error:
            self._failure = error
        self.check()
        return line

    def check(self) -> None:
        if self._failure:
            raise StreamError(f"cannot read standard input: {self._failure.strerror}") from self._failure


class _Output(_Guard):
    def write(self, text: str) -> int:
        try:
            # `input` hides a failed flush, so the failure is kept for the next write.
            if self._failure:
                raise self._failure
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self._failure = error
        # Python flushes again as it exits. Send what is left nowhere.
        with suppress(OSError), io.FileIO(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())
        self._report(error)

    def _report(self, error: OSError) -> None:
        if error.errno == errno.EPIPE or (WINDOWS and error.errno == errno.EINVAL):
            raise ReaderLeftError from error
        raise StreamError(f"cannot write to standard output: {error.strerror}") from error


class _Errors(_Output):
    def _report(self, error: OSError) -> None:
        """Ignore a failure of standard error, where it would be reported. The exit status still stands."""
