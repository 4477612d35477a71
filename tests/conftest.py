import io
import os
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import settings

from tui_salvage.cli import main

pytest.register_assert_rewrite("tests.tables")

# Tests play on fixed weights, so that new ones change only the tests that ask for `shipped_weights`.
os.environ["SALVAGE_WEIGHTS"] = str(Path(__file__).parent / "samples" / "stand-in.npz")

settings.register_profile("salvage", derandomize=True, deadline=None, database=None)
settings.load_profile("salvage")


@pytest.fixture(autouse=True)
def salvage_home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the player's own saves."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SALVAGE_HOME", str(home))
    return home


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
