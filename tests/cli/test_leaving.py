"""Leaving a game whose save was rolled back or removed loses nothing, and names the save to go on with."""

import signal
import subprocess
import sys

import pytest

from tests.cli.test_lost_progress import advised
from tests.platforms import not_on_windows
from tests.saves.samples import framed
from tests.ui.monkey import saved
from tui_salvage.saves.log import read_log


def roll_back(path):
    path.write_bytes(framed(read_log(path).payloads[:2]))


@pytest.mark.parametrize("kind", ["match", "job", "contract"])
@pytest.mark.parametrize("lose", [roll_back, lambda path: path.unlink()], ids=["older", "removed"])
@pytest.mark.parametrize("typed", ["quit", EOFError])
def test_leaving_keeps_the_game_and_names_it(salvage, monkeypatch, kind, lose, typed):
    path, played = saved(kind), []

    def leave(prompt):
        played.append(path.read_bytes())
        lose(path)
        if typed is EOFError:
            raise EOFError
        return typed

    monkeypatch.setattr("builtins.input", leave)
    run = salvage("resume", "--plain", path)
    assert [path.with_stem(f"{kind}-kept").read_bytes()] == played
    assert (run.status, advised(run.out)[-1]) == (0, f"{kind}-kept")
    assert ("older copy" if lose is roll_back else "removed") in run.err
    assert run.out.count("Seed ") == 1


@not_on_windows("Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_game(name):
    path, number, pipe = saved("match"), signal.Signals[name], subprocess.PIPE
    command = [sys.executable, "-u", "-m", "tui_salvage", "resume", "--plain", path]
    with subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as game:
        assert any(line.startswith(b"1. ") for line in game.stdout)
        played = path.read_bytes()
        roll_back(path)
        game.send_signal(number)
        # Python sees a signal that lands just before a read only once the read returns.
        errors = game.communicate(b"\n", timeout=10)[1]
        assert game.returncode == -number and b"kept as match-kept" in errors
    assert path.with_stem("match-kept").read_bytes() == played
