import os
import signal
import subprocess
import sys
import time
from concurrent.futures import wait
from contextlib import closing

import pytest

from tests.bots import are_gone
from tui_salvage.ai.workers import WorkerError, WorkerPool, parallel_map, take_until_interrupted


@pytest.mark.parametrize("count", [0, 1, 2, 1000])
def test_each_job_is_done_once_and_in_order(count):
    assert list(parallel_map(str, range(count), 2)) == [str(number) for number in range(count)]


def test_a_task_that_fails_raises_its_own_error():
    with pytest.raises(ZeroDivisionError):
        list(parallel_map(lambda number: 1 / number, [1, 0], 2))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(WorkerError, match="was killed"):
        list(parallel_map(os._exit, [1, 1], 2))


def test_closing_ends_a_worker_in_the_middle_of_its_job():
    with closing(WorkerPool(lambda seconds: time.sleep(seconds) or os.getpid(), 1)) as pool:
        worker = pool.submit(0).result()
        endless = pool.submit(1000)
    assert endless.done()
    assert worker != os.getpid()
    assert sys.platform == "win32" or are_gone([worker])


def test_ctrl_c_waits_until_a_result_has_been_taken_whole():
    taken = []

    def take(result):
        signal.raise_signal(signal.SIGINT)
        taken.append(result)

    take_until_interrupted(parallel_map(str, range(9), 1), take)
    assert taken == ["0"]


def test_ctrl_c_is_heard_though_it_has_killed_a_worker(monkeypatch):
    def interrupted(futures, timeout):
        signal.raise_signal(signal.SIGINT)
        return wait(futures)

    monkeypatch.setattr("tui_salvage.ai.workers.wait", interrupted)
    with pytest.raises(KeyboardInterrupt):
        list(parallel_map(os._exit, [1, 1], 2))


def test_ctrl_c_is_never_raised_while_a_result_is_awaited(monkeypatch):
    """There it could leave a lock of `concurrent.futures` held, and the pool would never close."""
    ended = []

    def interrupted(futures, timeout):
        signal.raise_signal(signal.SIGINT)
        ended.append(futures)
        return wait(futures, timeout)

    monkeypatch.setattr("tui_salvage.ai.workers.wait", interrupted)
    with pytest.raises(KeyboardInterrupt):
        list(parallel_map(str, range(9), 2))
    assert ended


def test_no_process_imports_from_the_current_folder(tmp_path):
    for name in ("copy", "math", "pickle", "threading"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    arena = [sys.executable, "-m", "tui_salvage", "arena", "random", "random", "--games", "4", "--jobs", "2"]
    run = subprocess.run(arena, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
