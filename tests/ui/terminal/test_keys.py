"""Keys at the pace of a real keyboard. The waits here are that pace."""

import pytest

from tests.ui.terminal.games import MY_MOVE, RIVALS_TURN, my_decisions, play
from tests.ui.terminal.pty import ENTER
from tui_salvage.settings import Settings, save_settings
from tui_salvage.ui.live.guard import QUIET, REPEAT


def keep_pressing(terminal, keys, interval):
    for key in keys:
        terminal.press(bytes([key]))
        terminal.idle(interval)


@pytest.mark.parametrize("speed", ["instant", "normal"])
@pytest.mark.parametrize(("first_repeat", "interval"), [(0.25, 0.03), (0.5, 0.09), (0.66, 0.04)])
def test_a_held_enter_commits_one_decision(speed, first_repeat, interval):
    save_settings(Settings(speed=speed))
    with play() as terminal:
        terminal.sees(MY_MOVE)
        terminal.idle(QUIET)
        keep_pressing(terminal, ENTER, first_repeat)
        keep_pressing(terminal, ENTER * round(0.5 / interval), interval)
        terminal.idle(REPEAT)
        terminal.sees("Enter throw")
        assert my_decisions() == 1


def test_typing_in_the_rivals_turn_commits_nothing():
    with play("--seat", "second") as terminal:
        terminal.sees(RIVALS_TURN)
        keep_pressing(terminal, b"ok see you at 2" + ENTER, 0.1)
        terminal.sees(MY_MOVE)
        terminal.idle(QUIET)
        assert my_decisions() == 0
        terminal.press(ENTER)
        terminal.until(lambda: my_decisions() == 1)
