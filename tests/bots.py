"""Outside bots for the tests, as small scripts."""

import shlex
import subprocess
import sys
import time

import pytest

from tests.platforms import WINDOWS

PRELUDE = """\
import json, os, pathlib, subprocess, sys, time
here = pathlib.Path(__file__).parent
def note(pid):
    with (here / "pids").open("a") as file:
        print(pid, file=file)
def first(line):
    return json.loads(line)["legal"][0]
note(os.getpid())
"""
SERVE = "for line in sys.stdin: print(first(line), flush=True)\n"
CHILD = "note(subprocess.Popen(['sleep', '60']).pid)\n"
HANG = "time.sleep(60)\n"
CRASH_ONCE = "if len((here / 'pids').read_text().split()) == 1: input(); sys.exit('[b]out of ideas')\n"


def bot(folder, script=SERVE):
    """The `exec:` name of a bot that runs this script. On Windows it skips the test."""
    if WINDOWS:
        pytest.skip("Windows runs no outside bots")
    path = folder / "My Bot.py"
    path.write_text(PRELUDE + script)
    return f"exec:{shlex.join([sys.executable, '-S', str(path)])}"


def started(folder):
    """The ids of the processes that the bots in this folder have noted."""
    path = folder / "pids"
    return path.read_text().split() if path.exists() else []


def running(folder):
    return _alive(started(folder))


def _alive(pids):
    listing = ["ps", "-o", "stat=", "-p", ",".join(pids)]
    return [
        state for state in subprocess.run(listing, capture_output=True).stdout.split() if b"Z" not in state
    ]


def soon(condition):
    deadline = time.monotonic() + 10
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def are_gone(pids):
    """Whether these processes end soon."""
    return soon(lambda: not _alive(map(str, pids)))
