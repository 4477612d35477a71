"""Runs a task on many inputs in worker processes.

The standard `multiprocessing` is not used: its children import from the current folder, and it leaves a
tracker process behind.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from itertools import islice
from traceback import format_exc
from typing import Any, Generic, NoReturn, TypeVar

import cloudpickle  # type: ignore[import-untyped]

from tui_salvage.ai import users_environment
from tui_salvage.errors import SalvageError

Job = TypeVar("Job")
T = TypeVar("T")

CORES = os.cpu_count() or 1
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_JOBS_AHEAD = 50
"""For each worker, so that one slow job does not leave the others idle."""


class WorkerError(SalvageError):
    """A worker could not start, or died."""


class WorkerPool(Generic[Job, T]):
    """Worker processes that each run one task. They start when they are needed, and end at `close`.

    A task that is a context manager is entered once in each process.
    """

    def __init__(self, task: Callable[[Job], T], processes: int = CORES) -> None:
        self._task = cloudpickle.dumps(task)
        self._threads = ThreadPoolExecutor(processes)
        self._workers: dict[int, _Worker] = {}
        """By the thread that talks to each."""
        self._lock = threading.Lock()
        self._is_closed = False

    def submit(self, job: Job) -> Future[T]:
        return self._threads.submit(self._run, job)

    def _run(self, job: Job) -> T:
        with self._lock:
            if self._is_closed:
                raise WorkerError("the workers were stopped")
            if (thread := threading.get_ident()) not in self._workers:
                self._workers[thread] = _Worker(self._task)
            worker = self._workers[thread]
            worker.is_busy = True
        result: T = worker.ask(job)
        return result

    def close(self) -> None:
        """Drop the jobs that are not done, and wait until every worker has gone."""
        with self._lock:
            self._is_closed = True
        for worker in self._workers.values():
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.join()


def parallel_map(
    task: Callable[[Job], T], jobs: Sequence[Job], processes: int = CORES
) -> Generator[T, None, None]:
    """The task's result for each job, in order. With one process or one job, it runs in this process."""
    processes = min(processes, len(jobs))
    if processes <= 1:
        with _entered(task):
            yield from map(task, jobs)
        return
    with closing(WorkerPool(task, processes)) as pool:
        futures = map(pool.submit, jobs)
        # A KeyboardInterrupt inside `concurrent.futures` can leave one of its locks held, and `close` hangs.
        with _ctrl_c_deferred():
            running = deque(islice(futures, _JOBS_AHEAD * processes))
        while running:
            with _ctrl_c_deferred():
                if not wait([running[0]], timeout=0.1).done:
                    continue
                running.extend(islice(futures, 1))
                result = running.popleft().result()
            yield result


def take_until_interrupted(results: Generator[T, None, None], take: Callable[[T], None]) -> None:
    """Hand `take` each result. Ctrl+C ends that early, but never in the middle of a `take`."""
    with suppress(KeyboardInterrupt), closing(results):
        for result in results:
            with _ctrl_c_deferred():
                take(result)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if pressed:  # Even after an error: the same Ctrl+C kills a worker that is still starting.
            signal.raise_signal(signal.SIGINT)


def _entered(task: object) -> AbstractContextManager[object]:
    return task if isinstance(task, AbstractContextManager) else nullcontext()


class _Worker:
    """One process, which reads the task and then each job from a pipe. It ends when that pipe does."""

    def __init__(self, task: bytes) -> None:
        self.is_busy = False
        self._unsent = task
        try:
            # -P keeps the current folder off its path. Its own process group keeps Ctrl+C from reaching it.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=users_environment(),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise WorkerError(f"cannot start a worker process: {error.strerror}") from error
        assert self._process.stdin and self._process.stdout
        self._jobs, self._results = self._process.stdin, self._process.stdout

    def ask(self, job: object) -> Any:
        message, self._unsent = self._unsent + cloudpickle.dumps(job), b""
        try:
            self._jobs.write(message)
            self._jobs.flush()
            result, error = pickle.load(self._results)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as cause:
            raise WorkerError("a worker process was killed") from cause
        self.is_busy = False
        if error:
            raise error
        return result

    def stop(self) -> None:
        """Kill it if it is at work. An idle one is left to close its task."""
        if self.is_busy:
            self._process.kill()
        with suppress(OSError):
            self._jobs.close()

    def join(self) -> None:
        self._process.wait()
        self._results.close()


def serve() -> NoReturn:
    """The main loop of a worker process."""
    jobs, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    task = pickle.load(jobs)

    def answer(result: object, error: Exception | None = None) -> None:
        results.write(cloudpickle.dumps((result, error)))
        results.flush()

    try:
        with _entered(task):
            while jobs.peek():  # type: ignore[union-attr]
                answer(task(pickle.load(jobs)))
    except Exception as error:
        error.add_note(f"In the worker process:\n{format_exc()}")
        answer(None, error)
    os._exit(0)  # Freeing each object in turn would keep the parent waiting.
