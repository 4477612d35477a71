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

from tests.ui.terminal.pty import salvage_after

ARENA = [sys.executable, "-m", "tui_salvage", "arena"]
ENDLESS = ["random", "--games", "1000000"]


@contextmanager
def running(folder, *options, a="random", start_method=None):
    """An arena that has put a file in `folder`. Its output ends only when every worker has gone."""
    salvage = salvage_after(f"import multiprocessing; multiprocessing.set_start_method({start_method!r})")
    command = [*salvage, "arena", a, *ENDLESS, "--keep", str(folder), *options]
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


@pytest.mark.parametrize(("jobs", "send"), [("1", os.killpg), ("2", os.killpg), ("2", os.kill)])
def test_ctrl_c_reports_exactly_the_finished_games(tmp_path, jobs, send):
    with running(tmp_path, "--jobs", jobs, "--json") as arena:
        send(arena.pid, signal.SIGINT)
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


@pytest.mark.parametrize("start_method", ["fork", "forkserver", "spawn"])
def test_a_killed_arena_leaves_no_worker_and_no_warning(tmp_path, start_method):
    with running(tmp_path, "--jobs", "2", start_method=start_method) as arena:
        arena.kill()
        assert arena.communicate(timeout=30) == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="finds forks in /proc")
def test_a_killed_worker_stops_the_arena(tmp_path):
    with running(tmp_path, "--jobs", "2", start_method="fork") as arena:
        workers = Path(f"/proc/{arena.pid}/task/{arena.pid}/children").read_text().split()
        os.kill(int(workers[0]), signal.SIGKILL)
        out, err = arena.communicate(timeout=30)
    assert (arena.returncode, out) == (1, "")
    assert err == "salvage: the series stopped: one of its processes was killed\n"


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
