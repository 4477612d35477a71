import signal
import subprocess
import sys

import pytest
from msgspec.structs import replace

from tests.bots import CHILD, CRASH_ONCE, HANG, SERVE, bot, running, soon, started
from tests.saves.samples import HEADER, STEPS
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match import write_match
from tui_salvage.session.match import Session

WHOLE_GAME = "1\n" * 500


def test_a_game_survives_its_bot_and_the_save_never_holds_the_command(salvage, tmp_path):
    name = bot(tmp_path, CRASH_ONCE + SERVE) + " --token Secret"
    run = salvage("play", "--plain", "--seed", 1, "--level", name, typed=WHOLE_GAME)
    assert run.status == 1
    assert run.err.startswith(f"salvage: {name}: exited with status 1") and run.err.count("\n") == 1
    assert "salvage resume --plain --level exec:COMMAND" in run.out

    run = salvage("resume", "--plain")
    assert (run.status, run.out) == (1, "") and "add `--level exec:COMMAND`" in run.err

    run = salvage("resume", "--plain", "--level", name, typed=WHOLE_GAME)
    assert run.status == 0 and "Bot moves" in run.out
    (save,) = list_saves()
    assert verify_save(save.path).standing.result and save.marks == ()
    assert save.name.endswith("-outside") and b"Secret" not in save.path.read_bytes()
    assert salvage("resume", save.name, "--plain").status == 0


def test_a_level_that_takes_over_makes_the_game_practice(salvage, tmp_path):
    salvage("play", "--plain", "--seed", 1, "--level", bot(tmp_path))
    assert salvage("resume", "--plain", "--level", "Rookie", typed=WHOLE_GAME).status == 0
    (save,) = list_saves()
    assert save.result and save.marks == ("practice",)


def test_a_built_in_rival_cannot_be_swapped(salvage):
    salvage("play", "--plain")
    run = salvage("resume", "--plain", "--level", "rookie")
    assert run.status == 1 and "no outside bot" in run.err


@pytest.mark.parametrize(
    ("level", "status"), [("exec:", 2), ("exec:'a", 2), ("bot.py", 2), ("exec:./absent", 1)]
)
def test_a_bad_command_starts_no_game(salvage, tmp_path, monkeypatch, level, status):
    monkeypatch.chdir(tmp_path)
    run = salvage("play", "--plain", "--level", level)
    assert (run.status, list_saves()) == (status, []) and level in run.err


def test_no_command_runs_or_shows_a_command_from_a_save(salvage, tmp_path, salvage_home):
    path = salvage_home / "shared.salvage"
    write_match(path, replace(HEADER, players=(bot(tmp_path), "human")), STEPS[:2])
    runs = [
        salvage("resume", "--plain"),
        salvage("saves"),
        salvage("verify", path),
        salvage("replay", "--text", path),
        salvage("review", path),
        salvage("resume", "--plain", "--level", "rookie"),
    ]
    assert [run.status for run in runs] == [1, 0, 0, 0, 0, 0]
    assert not started(tmp_path) and not any("exec:/" in run.out.lower() for run in runs)


def test_the_bot_ends_with_its_game_and_returns_for_a_rematch(tmp_path):
    with Session.new((bot(tmp_path, CHILD + SERVE), "random"), 1) as session:
        while not session.state.result:
            session.play(session.think())
        assert soon(lambda: not running(tmp_path))
        with session.rematch() as rematch:
            assert rematch.header.players == ("random", "outside")
            assert soon(lambda: len(running(tmp_path)) == 2)
    assert soon(lambda: not running(tmp_path))


@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_leaves_no_process_behind(tmp_path, signal_name):
    name = bot(tmp_path, "input()\n" + CHILD + HANG)
    number = signal.Signals[signal_name]
    command = [sys.executable, "-m", "tui_salvage", "play", "--plain", "--seat", "second", "--level", name]
    # A test run under nohup, or in the background, would pass its ignored signals on.
    heed = None if number == signal.SIGKILL else lambda: signal.signal(number, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=heed
    ) as game:
        assert soon(lambda: len(started(tmp_path)) == 2)
        game.send_signal(number)
        assert game.communicate(timeout=10) == (None, b"")
    assert soon(lambda: not running(tmp_path))
