"""Habits that players bring from other terminal programs, with the bytes that terminals send for them."""

import os
import shlex
import signal

import pytest

from tests.ui.terminal.games import MY_MOVE, my_decisions, play
from tests.ui.terminal.pty import BACKSPACE, CTRL_C, DOWN, ENTER, F2, SALVAGE, Terminal
from tui_salvage.ui.live.guard import QUIET

CTRL_L, CTRL_Z = b"\x0c", b"\x1a"
ALTERNATE_SCREEN = 1049
PROMPT = "ready>"


def wipe(terminal):
    """Blank the screen behind the program's back, and return what it showed."""
    while terminal.read(QUIET):
        pass
    shown = terminal.look()
    terminal.screen.erase_in_display(2)
    return shown


@pytest.mark.parametrize(
    ("key", "text"),
    [(DOWN, "►3"), (BACKSPACE, "Saved as"), (F2, "Title screen")],
    ids=["table", "menu", "palette"],
)
def test_ctrl_l_redraws(key, text):
    with play() as terminal:
        terminal.sees(MY_MOVE)
        terminal.press(key)
        terminal.sees(text)
        shown = wipe(terminal)
        terminal.press(CTRL_L)
        terminal.until(lambda: terminal.look() == shown)


@pytest.fixture
def shell():
    """A game under a shell with job control. A second shell waits in between, as `make play` does."""
    with Terminal("bash", "--norc", "-ib", PS1=PROMPT, HISTFILE="") as terminal:
        terminal.sees(PROMPT)
        game = shlex.join([*SALVAGE, "play", "--seed", "2"])
        terminal.press(shlex.join(["sh", "-c", f"{game}; exit"]).encode() + ENTER)
        terminal.sees(MY_MOVE)
        yield terminal


def suspend(shell):
    shown = wipe(shell)
    shell.press(CTRL_Z)
    shell.sees("Stopped")
    shell.sees(PROMPT)
    assert not shell.modes[ALTERNATE_SCREEN]
    return shown


def test_ctrl_z_suspends_and_fg_returns(shell):
    for key, text in ((DOWN, "►3"), (BACKSPACE, "Saved as")):
        shell.press(key)
        shell.sees(text)
        shown = suspend(shell)
        shell.press(b"fg" + ENTER)
        shell.until(lambda shown=shown: shell.look() == shown)
        assert shell.modes[ALTERNATE_SCREEN]
    shell.press(CTRL_C)
    shell.sees("resumes it")


def test_a_game_sent_to_the_background_waits_for_fg(shell):
    shown = suspend(shell)
    shell.press(b"bg" + ENTER)
    shell.until(lambda: shell.look().count("Stopped") == 2)
    assert not shell.modes[ALTERNATE_SCREEN]
    shell.press(b"fg" + ENTER)
    shell.until(lambda: shell.look() == shown)


def test_ctrl_z_with_no_shell_to_go_back_to_carries_on():
    with play() as terminal:
        terminal.sees(MY_MOVE)
        shown = wipe(terminal)
        terminal.press(CTRL_Z)
        terminal.until(lambda: terminal.look() == shown)
        terminal.press(ENTER)
        terminal.until(lambda: my_decisions() == 1)
        terminal.process.kill(signal.SIGTERM)
        assert terminal.exit_status() == 128 + signal.SIGTERM


def test_a_game_stopped_by_a_signal_comes_back_whole():
    with play() as terminal:
        terminal.sees(MY_MOVE)
        shown = wipe(terminal)
        terminal.process.kill(signal.SIGTSTP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.process.kill(signal.SIGCONT)
        terminal.until(lambda: terminal.look() == shown)


def test_keys_as_kitty_reports_them():
    with play() as terminal:
        terminal.sees(MY_MOVE)
        assert b"\x1b[>29u" in terminal.output, "the Latin letter on each key is asked for"
        terminal.idle(QUIET)
        terminal.press(b"\x1b[99999999u\x1b[57402;129;51u")
        terminal.sees("►3")
        terminal.press(b"\x1b[1088::104u")
        terminal.sees("Show a hint")
        terminal.press(BACKSPACE)
        terminal.sees(MY_MOVE)
        terminal.press(F2)
        terminal.sees("Search for commands")
        word = "Спасибо"
        terminal.press(b"\x1b[0;;%bu" % ":".join(str(ord(letter)) for letter in word).encode())
        terminal.sees(word)
        terminal.press(b"\x1b[1089::99;69u")
        assert terminal.exit_status() == 0
