import io
from collections import namedtuple

import pytest

from tui_salvage.cli import main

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
