"""The arena as a real process, stopped from outside."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pexpect
import pytest

from tests.bots import are_gone
from tests.platforms import not_on_windows

pytestmark = not_on_windows("Windows has no process groups, ptys or outside bots")

ARENA = [sys.executable, "-m", "tui_salvage", "arena"]
ENDLESS = ["random", "--games", "1000000"]


@contextmanager
def running(folder, *options, a="random"):
    """An arena that has put a file in `folder`."""
    command = [*ARENA, a, *ENDLESS, "--keep", str(folder), *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as arena:
        try:
            deadline = time.monotonic() + 30
            while len(list(folder.glob("*.salvage"))) < 2:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            yield arena
        finally:
            with suppress(ProcessLookupError):
                os.killpg(arena.pid, signal.SIGKILL)


@pytest.mark.parametrize(("jobs", "send"), [("1", "killpg"), ("2", "killpg"), ("2", "kill")])
def test_ctrl_c_reports_exactly_the_finished_games(tmp_path, jobs, send):
    with running(tmp_path, "--jobs", jobs, "--json") as arena:
        getattr(os, send)(arena.pid, signal.SIGINT)
        out, err = arena.communicate(timeout=30)
    counts = json.loads(out)
    assert (arena.returncode, err, counts["partial"]) == (130, "", True)
    assert counts["games"] == sum(counts["wins"]) == len(list(tmp_path.glob("*.salvage")))


def test_ctrl_c_does_not_wait_for_a_bot_that_hangs(tmp_path):
    hang = "import os, sys, time; input(); open(f'{sys.argv[1]}/{os.getpid()}.salvage', 'w'); time.sleep(99)"
    bot = "exec:" + shlex.join([sys.executable, "-c", hang, str(tmp_path)])
    with running(tmp_path, "--jobs", "2", a=bot) as arena:
        os.killpg(arena.pid, signal.SIGINT)
        out, err = arena.communicate(timeout=20)
    assert out.startswith("This report is partial: stopped after 0 of 1,000,000 games.")
    assert not err


def workers_of(arena):
    lists = Path(f"/proc/{arena.pid}/task").glob("*/children")
    return [int(pid) for children in lists for pid in children.read_text().split()]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_killed_arena_leaves_no_worker_and_no_warning(tmp_path):
    with running(tmp_path, "--jobs", "2") as arena:
        workers = workers_of(arena)
        arena.kill()
        assert arena.communicate(timeout=30) == ("", "")
    assert len(workers) == 2
    assert are_gone(workers)


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_ctrl_c_while_the_workers_start_is_heard():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*ARENA, "random", *ENDLESS, "--jobs", "2"], start_new_session=True, **pipes
    ) as arena:
        while not workers_of(arena):
            time.sleep(0.001)
        os.killpg(arena.pid, signal.SIGINT)
        out, err = arena.communicate(timeout=30)
    assert (arena.returncode, out.startswith("This report is partial"), err) == (130, True, "")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_outside_bot_gets_the_users_own_environment(jobs):
    tell = "import os, sys; sys.exit(str(sorted(name for name in os.environ if name.endswith('_THREADS'))))"
    own = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    command = [*ARENA, "exec:" + shlex.join([sys.executable, "-c", tell]), "rookie", "--jobs", jobs]
    run = subprocess.run(command, env=own | {"MKL_NUM_THREADS": "4"}, capture_output=True, text=True)
    assert run.stderr.endswith("['MKL_NUM_THREADS']\n")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_killed_worker_stops_the_arena(tmp_path):
    with running(tmp_path, "--jobs", "2") as arena:
        os.kill(workers_of(arena)[0], signal.SIGKILL)
        out, err = arena.communicate(timeout=30)
    assert (arena.returncode, out) == (1, "")
    assert err == "salvage: a worker process was killed\n"


def test_a_terminal_shows_progress_and_then_the_partial_report():
    environment = {**os.environ, "TERM": "xterm-256color"}
    with pexpect.spawn(ARENA[0], [*ARENA[1:], "random", *ENDLESS, "--jobs", "2"], env=environment) as arena:
        arena.expect(r"[1-9]\d*/1000000")
        arena.sendintr()
        shown = arena.read()
    assert b"This report is partial" in shown
    assert b"ENDINGS" in shown
    assert b"\x1b[?25h" in shown, "the cursor is back"
    assert b"Traceback" not in shown
