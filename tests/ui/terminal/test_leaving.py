"""However the game ends, the terminal comes back and the game goes on later."""

import os
import shlex
import signal
import subprocess
import termios

import pytest

from tests.cli.test_leaving import roll_back
from tests.saves.samples import save_settings
from tests.ui.driver import saved_game
from tests.ui.terminal.games import MY_MOVE, RIVALS_TURN, play, saved_match
from tests.ui.terminal.pty import BACKSPACE, CTRL_C, ENTER, SALVAGE, UP, Terminal, salvage_after
from tui_salvage.engine import legal_actions
from tui_salvage.saves.folder import list_saves
from tui_salvage.session.match import Session
from tui_salvage.settings import Settings

LINE_WRAP, CURSOR, MOUSE, ALTERNATE_SCREEN = 7, 25, 1000, 1049
BROKEN_KEY = """
from tui_salvage.ui.pickers.view import PlayView
PlayView.action_steer = lambda screen, direction: 1 / 0
"""
SLOW_SHELL = """
import os, signal, time
if game := os.fork():
    signal.signal(signal.SIGHUP, lambda *_: (time.sleep(1.5), os.kill(game, signal.SIGHUP)))
    signal.signal(signal.SIGALRM, lambda *_: os.kill(game, signal.SIGKILL))
    signal.alarm(10)
    os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""
BROKEN_RIVAL = """
from tui_salvage.session import Session
think = Session.think
Session.think = lambda session, stop: think(session) if len(session.steps) == 1 else 1 / 0
"""


@pytest.fixture(params=["first", "second"], ids=["my turn", "rival's turn"])
def terminal(request):
    with play("--seat", request.param) as terminal:
        terminal.sees(MY_MOVE if request.param == "first" else RIVALS_TURN)
        terminal.until(lambda: request.param == "first" or len(saved_match().steps) > 1)
        assert terminal.modes[ALTERNATE_SCREEN] and terminal.modes[MOUSE] and not terminal.modes[CURSOR]
        assert terminal.line_settings != fresh_line_settings()
        yield terminal


def fresh_line_settings():
    ends = os.openpty()
    settings = termios.tcgetattr(ends[0])
    for end in ends:
        os.close(end)
    return settings


def assert_restored(terminal):
    assert terminal.line_settings == fresh_line_settings()
    assert {mode for mode, on in terminal.modes.items() if on} == {LINE_WRAP, CURSOR}


def assert_game_resumes():
    with Session.resume(list_saves()[0].path) as session:
        before = len(session.steps)
        session.play(legal_actions(session.state)[0])
    assert len(saved_match().steps) == before + 1


def last_words(terminal):
    return terminal.output.rpartition(b"\x1b[?1049l")[2].decode().splitlines()


def test_quit_from_the_menu(terminal):
    terminal.press(BACKSPACE)
    terminal.sees("► Back")
    terminal.press(UP)
    terminal.sees("► Quit")
    terminal.press(ENTER)
    assert terminal.exit_status() == 0
    assert "Continue, on the title screen, resumes it." in last_words(terminal)[-1]
    assert_restored(terminal)
    assert_game_resumes()


@pytest.mark.parametrize("is_outside", [True, False], ids=["outside the folder", "not the latest"])
def test_a_game_that_continue_would_miss_gets_its_own_command(is_outside, tmp_path):
    path = saved_game(1, decisions=0, players=("human", "human"))
    if is_outside:
        path = path.rename(tmp_path / "my game.salvage")
    saved_game(2, decisions=2)
    with Terminal(*SALVAGE, "resume", str(path)) as terminal:
        terminal.sees("Round ")
        terminal.press(CTRL_C)
        assert terminal.exit_status() == 0
    command = last_words(terminal)[-1].partition("To go on, run: ")[2]
    assert shlex.split(command) == ["salvage", "resume", str(path) if is_outside else path.stem]


def test_ctrl_c(terminal):
    terminal.press(CTRL_C)
    assert terminal.exit_status() == 0
    assert_restored(terminal)
    assert_game_resumes()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP], ids=lambda number: number.name)
def test_a_signal(terminal, number):
    terminal.process.kill(number)
    assert terminal.exit_status() == 128 + number
    assert_restored(terminal)
    assert_game_resumes()


def test_the_terminal_going_away(terminal, salvage_home):
    terminal.hang_up()
    terminal.until(lambda: not terminal.process.ptyproc.isalive())
    assert terminal.process.ptyproc.exitstatus == 128 + signal.SIGHUP
    assert not (salvage_home / "crash.log").exists()
    assert_game_resumes()


@pytest.mark.parametrize("way", ["quit", "terminate", "hang up"])
def test_a_save_that_was_rolled_back_is_kept(way):
    path = saved_game(3, 8, ("human", "human"))
    played = path.read_bytes()
    with Terminal(*SALVAGE, "resume", str(path)) as terminal:
        terminal.sees("Esc menu")
        roll_back(path)
        if way == "quit":
            terminal.press(CTRL_C)
            assert terminal.exit_status() == 0
            assert f"Saved as {path.stem}-kept.".encode() in terminal.output
        elif way == "terminate":
            terminal.process.kill(signal.SIGTERM)
        else:
            terminal.hang_up()
        terminal.until(lambda: not terminal.process.ptyproc.isalive())
    assert path.with_stem(f"{path.stem}-kept").read_bytes() == played


def test_drawing_to_a_lost_terminal_until_the_shell_passes_the_signal_on():
    save_settings(Settings(speed="instant"))
    with play("--watch", "rookie", salvage=salvage_after(SLOW_SHELL)) as terminal:
        terminal.sees(RIVALS_TURN)
        terminal.hang_up()
        assert terminal.process.ptyproc.wait() == 128 + signal.SIGHUP
    assert_game_resumes()


@pytest.mark.parametrize(
    ("fault", "options", "prompt"),
    # Between two rivals, the second decision is a rival's whatever the first was.
    [(BROKEN_KEY, ("--seat", "first"), MY_MOVE), (BROKEN_RIVAL, ("--watch", "rookie"), RIVALS_TURN)],
    ids=["my turn", "rival's turn"],
)
def test_a_crash(fault, options, prompt, salvage_home):
    with play(*options, salvage=salvage_after(fault)) as terminal:
        terminal.sees(prompt)
        terminal.press(UP)
        assert terminal.exit_status() == 1
        assert_restored(terminal)
    (line,) = last_words(terminal)
    report = salvage_home / "crash.log"
    assert line.endswith(f"crashed (ZeroDivisionError). Your game is saved. The details are in {report}")
    assert "in <lambda>" in report.read_text()
    assert_game_resumes()


def test_a_crash_with_nowhere_to_write_the_details(salvage_home):
    (salvage_home / "crash.log").mkdir()
    with Terminal(*salvage_after(BROKEN_KEY), "play") as terminal:
        terminal.sees("Round 1")
        terminal.sees("Tab inspect")
        terminal.press(UP)
        assert terminal.exit_status() == 1
    (line,) = last_words(terminal)
    assert "(division by zero) could not be written" in line


@pytest.mark.parametrize("command", [(), ("play",)])
def test_with_no_terminal_it_points_to_plain(command):
    run = subprocess.run([*SALVAGE, *command], input="", capture_output=True, text=True, timeout=15)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1 and "salvage play --plain" in line
    assert not list_saves()
