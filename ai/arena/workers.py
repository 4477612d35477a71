"""Spreads numbered games over processes, and stops them all at Ctrl+C or at the first failure."""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from multiprocessing import Pipe, Process, get_start_method
from multiprocessing.connection import wait
from time import monotonic
from types import FrameType
from typing import TypeVar, cast

from tui_salvage.errors import SalvageError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

T = TypeVar("T")
Job = TypeVar("Job")

BEAT = 0.1  # Seconds between a worker's reports.
GRACE = 5.0  # Seconds for a stopped worker to close its bots.
LARGEST_BATCH = 50  # Games that a worker is given at once.
MOST_WORKERS = 60 if sys.platform == "win32" else sys.maxsize  # Windows cannot wait on many more pipes.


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
    jobs = min(jobs, count, MOST_WORKERS)
    with _on_ctrl_c(brake.pull):
        if jobs <= 1:
            _run(work, range(count), brake, take)
        else:
            with closing(_Crew(count)) as crew:
                crew.start(work, jobs)
                crew.gather(brake, take)


def on_every_core(task: Callable[[Job], T], jobs: Sequence[Job], take: Callable[[int, T], None]) -> None:
    """Hand `take` each job's number and result, in any order. Raises KeyboardInterrupt at Ctrl+C."""
    done: list[int] = []

    def count(numbered: tuple[int, T]) -> None:
        done.append(numbered[0])
        take(*numbered)

    spread(partial(_numbered, task, jobs), len(jobs), os.cpu_count() or 1, count)
    if len(done) < len(jobs):
        raise KeyboardInterrupt


def _numbered(
    task: Callable[[Job], T], jobs: Sequence[Job], numbers: Iterable[int], brake: Brake
) -> Generator[tuple[int, T], None, None]:
    for number in numbers:
        with brake.allowed():
            result = task(jobs[number])
        yield number, result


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
    """The worker processes, each with a pipe.

    A worker sends a list of results, a failure's message, or None to ask for its next batch of numbers.
    They share no lock, because the system would keep its semaphore after a kill.
    """

    def __init__(self, count: int) -> None:
        self._workers: dict[Connection, Process] = {}
        self._unplayed = range(count)

    def start(self, work: Work[T], jobs: int) -> None:
        try:
            # Workers inherit this, so Ctrl+C cannot catch one before it has its own handler.
            with _on_ctrl_c(signal.SIG_IGN):
                for _ in range(jobs):
                    ours, theirs = Pipe()
                    inherited = [*self._workers, ours] if get_start_method() == "fork" else []
                    worker = Process(target=_serve, args=(work, theirs, inherited))
                    with theirs:
                        worker.start()
                    self._workers[ours] = worker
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
        for pipe in cast(list[Connection], wait(self._workers, BEAT)):
            try:
                message = pipe.recv()
                if message is None:
                    pipe.send(self._next_batch())
                    continue
            except (EOFError, OSError):
                if self._dismiss(pipe):
                    return "the series stopped: one of its processes was killed"
                continue
            if isinstance(message, str):
                return message
            for result in message:
                take(result)
        return None

    def _next_batch(self) -> range:
        """Batches shrink towards the end, so that the workers finish together."""
        size = max(1, min(LARGEST_BATCH, len(self._unplayed) // (4 * len(self._workers))))
        batch, self._unplayed = self._unplayed[:size], self._unplayed[size:]
        return batch

    def _stop(self, take: Callable[[T], None]) -> None:
        for worker in self._workers.values():
            worker.terminate()
        deadline = monotonic() + GRACE
        while self._workers and monotonic() < deadline:
            self._receive(take)
        for pipe, worker in list(self._workers.items()):
            worker.kill()
            self._dismiss(pipe)

    def _dismiss(self, pipe: Connection) -> int | None:
        worker = self._workers.pop(pipe)
        pipe.close()
        worker.join()
        return worker.exitcode


def _serve(work: Work[T], parent: Connection, inherited: list[Connection]) -> None:
    brake = Brake()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, brake.pull)
    # With only the parent holding its ends, its death breaks the pipe and so ends this worker.
    for end in inherited:
        end.close()
    unsent: list[T] = []
    due = monotonic()

    def report(result: T) -> None:
        nonlocal due
        unsent.append(result)
        if monotonic() >= due:
            parent.send(unsent)
            unsent.clear()
            due = monotonic() + BEAT

    with suppress(ConnectionError, EOFError):
        try:
            _run(work, _claim(parent), brake, report)
            parent.send(unsent)
        except SalvageError as error:
            parent.send(str(error))
    sys.exit(int(brake.pulled))


def _claim(parent: Connection) -> Iterator[int]:
    """The numbers that no other worker has taken."""
    while True:
        parent.send(None)
        if not (batch := parent.recv()):
            return
        yield from batch
