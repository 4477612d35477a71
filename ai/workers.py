"""Spreads numbered games over processes, and stops them all at Ctrl+C or at the first failure."""

import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing import Pipe, Process, Value
from multiprocessing.connection import Connection, wait
from multiprocessing.sharedctypes import Synchronized
from time import monotonic
from types import FrameType
from typing import TypeVar, cast

from tui_salvage.errors import SalvageError

T = TypeVar("T")

BEAT = 0.1  # Seconds between a worker's reports.
GRACE = 5.0  # Seconds for a stopped worker to close its bots.


class Brake:
    """A request to stop. It interrupts only where that is allowed, so that no game is half counted."""

    def __init__(self) -> None:
        self.pulled = False
        self._allowed = False

    def pull(self, signal_number: int, frame: FrameType | None) -> None:
        self.pulled = True
        if self._allowed:
            self._allowed = False
            raise KeyboardInterrupt

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._allowed = True
        try:
            if self.pulled:
                raise KeyboardInterrupt
            yield
        finally:
            self._allowed = False


Work = Callable[[Iterable[int], Brake], Generator[T, None, None]]
"""Gives a result for each number. It is called once in each process, and must pickle."""


def spread(work: Work[T], count: int, jobs: int, take: Callable[[T], None]) -> None:
    """Hand `take` the result for each number below `count`, in any order. Ctrl+C makes it return early.

    It handles a signal, so it must run in the main thread.
    """
    brake = Brake()
    with _on_ctrl_c(brake.pull):
        if min(jobs, count) <= 1:
            _run(work, range(count), brake, take)
        else:
            with closing(_Crew()) as crew:
                crew.start(work, count, min(jobs, count))
                crew.gather(brake, take)


@contextmanager
def _on_ctrl_c(handler: Callable[[int, FrameType | None], None] | signal.Handlers) -> Iterator[None]:
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _run(work: Work[T], numbers: Iterable[int], brake: Brake, take: Callable[[T], None]) -> None:
    try:
        with closing(work(numbers, brake)) as results:
            for result in results:
                take(result)
    except (KeyboardInterrupt, SalvageError):
        # An outside bot may die of the same Ctrl+C, which is no failure.
        if not brake.pulled:
            raise


class _Crew:
    """The worker processes, each with a pipe that carries lists of results, or a failure's message."""

    def __init__(self) -> None:
        self._workers: dict[Connection, Process] = {}
        self._next = Value("q", 0)

    def start(self, work: Work[T], count: int, jobs: int) -> None:
        try:
            # Workers inherit this, so Ctrl+C cannot catch one before it has its own handler.
            with _on_ctrl_c(signal.SIG_IGN):
                for _ in range(jobs):
                    reader, writer = Pipe(duplex=False)
                    readers = [*self._workers, reader]
                    worker = Process(target=_serve, args=(work, self._next, count, writer, readers))
                    with writer:
                        worker.start()
                    self._workers[reader] = worker
        except OSError as error:
            raise SalvageError(f"cannot start {jobs} processes: {error.strerror}") from error

    def gather(self, brake: Brake, take: Callable[[T], None]) -> None:
        while self._workers and not brake.pulled:
            failure = self._receive(take)
            if failure and not brake.pulled:
                raise SalvageError(failure)
        self._stop(take)

    def close(self) -> None:
        self._stop(lambda result: None)

    def _receive(self, take: Callable[[T], None]) -> str | None:
        """Take the results that come within a beat. Gives the cause if a worker failed."""
        for reader in cast(list[Connection], wait(self._workers, BEAT)):
            try:
                message = reader.recv()
            except (EOFError, OSError):
                if self._dismiss(reader):
                    return "the series stopped: one of its processes was killed"
                continue
            if isinstance(message, str):
                return message
            for result in message:
                take(result)
        return None

    def _stop(self, take: Callable[[T], None]) -> None:
        for worker in self._workers.values():
            worker.terminate()
        deadline = monotonic() + GRACE
        while self._workers and monotonic() < deadline:
            self._receive(take)
        for reader, worker in list(self._workers.items()):
            worker.kill()
            self._dismiss(reader)

    def _dismiss(self, reader: Connection) -> int | None:
        worker = self._workers.pop(reader)
        reader.close()
        worker.join()
        return worker.exitcode


def _serve(
    work: Work[T], next_number: "Synchronized[int]", count: int, writer: Connection, readers: list[Connection]
) -> None:
    brake = Brake()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, brake.pull)
    # With the parent as the only reader, its death breaks the pipe and so ends this worker.
    for reader in readers:
        reader.close()
    unsent: list[T] = []
    due = monotonic()

    def report(result: T) -> None:
        nonlocal due
        unsent.append(result)
        if monotonic() >= due:
            writer.send(unsent)
            unsent.clear()
            due = monotonic() + BEAT

    with suppress(BrokenPipeError):
        try:
            _run(work, _claim(next_number, count), brake, report)
            writer.send(unsent)
        except SalvageError as error:
            writer.send(str(error))
    sys.exit(int(brake.pulled))


def _claim(next_number: "Synchronized[int]", count: int) -> Iterator[int]:
    """The numbers that no other worker has taken."""
    while True:
        with next_number.get_lock():
            number = next_number.value
            next_number.value = number + 1
        if number >= count:
            return
        yield number
