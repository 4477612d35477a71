import gc
import io
import os
import signal
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import settings

from tui_salvage.ai.coach import lines, ranking
from tui_salvage.cli import main

pytest.register_assert_rewrite("tests.tables")

# Tests play on fixed weights, so that new ones change only the tests that ask for `shipped_weights`.
os.environ["SALVAGE_WEIGHTS"] = str(Path(__file__).parent / "samples" / "stand-in.npz")

# Many tests start Python again, and each would compile the whole package.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A shell makes a background job and its children ignore Ctrl+C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("salvage", derandomize=True, deadline=None, database=None)
settings.load_profile("salvage")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test of the screens spends part of its time waiting."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """Collect garbage seldom, and never walk the modules. It would take a third of the tests' time."""
    gc.freeze()
    gc.set_threshold(100_000, 10, 20)


@pytest.fixture(autouse=True)
def salvage_home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the player's own saves."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SALVAGE_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def quick_coach(request, monkeypatch):
    """Outside its own tests, the coach looks one ply deep, along its likeliest lines.

    What shows its verdicts does not mind.
    """
    if not (request.node.nodeid.startswith("tests/ai/") or "shipped_weights" in request.fixturenames):
        monkeypatch.setattr(ranking, "BUDGET", 0)
        monkeypatch.setattr(lines, "FAINT", 0.25)


@pytest.fixture
def shipped_weights(monkeypatch):
    monkeypatch.delenv("SALVAGE_WEIGHTS")


Run = namedtuple("Run", "status out err")


@pytest.fixture
def salvage(capsys, monkeypatch):
    """Run a command, with `typed` on standard input."""

    def run(*argv, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        try:
            status = main([str(word) for word in argv])
        except SystemExit as leaving:
            status = leaving.code
        return Run(status, *capsys.readouterr())

    return run
