"""The installed command on a real terminal. `.ci/run` also runs these against the wheel."""

import pytest

from tests.ui.driver import saved_game
from tests.ui.terminal.pty import CTRL_C, ENTER, F2, SALVAGE, Terminal


def test_the_title_leads_to_the_rules():
    with Terminal(*SALVAGE) as terminal:
        terminal.sees("F2 commands")
        terminal.press(F2)
        terminal.sees("Search for commands")
        terminal.press(b"rules")
        terminal.until(lambda: "Rules" in terminal.look() and "Quick reference" not in terminal.look())
        terminal.press(ENTER)
        terminal.sees("PgDn")
        terminal.sees("How to play SALVAGE")
        terminal.press(CTRL_C)
        assert terminal.exit_status() == 0


@pytest.mark.parametrize(
    ("command", "shown"), [("play", "Round 1"), ("board", "? help"), ("campaign --new", "? help")]
)
def test_each_kind_of_game_opens(command, shown):
    with Terminal(*SALVAGE, *command.split()) as terminal:
        terminal.sees(shown)
        terminal.press(CTRL_C)
        assert terminal.exit_status() == 0


def test_the_screens_open_with_standard_output_closed():
    with Terminal("sh", "-c", 'exec "$0" >&-', *SALVAGE) as terminal:
        terminal.sees("F2 commands")
        terminal.press(CTRL_C)
        assert terminal.exit_status() == 0


@pytest.mark.parametrize("command", ["", "play", "board", "campaign", "daily", "resume", "replay {save}"])
def test_a_dumb_terminal_is_pointed_to_text_and_no_save_is_touched(command, salvage_home):
    save = saved_game(decisions=2)
    before = {path: path.read_bytes() for path in salvage_home.iterdir()}
    with Terminal(*SALVAGE, *command.format(save=save.stem).split(), TERM="dumb") as terminal:
        assert terminal.exit_status() == 1
    (line,) = terminal.output.decode().splitlines()
    assert "TERM=dumb" in line and "\x1b" not in line
    assert ("--text" if "replay" in command else "--plain") in line
    assert {path: path.read_bytes() for path in salvage_home.iterdir()} == before


def test_plain_mode_prompts_before_it_reads():
    with Terminal(*SALVAGE, "play", "--plain", TERM="dumb") as terminal:
        terminal.sees("\n> ")
        terminal.press(b"quit\r")
        assert terminal.exit_status() == 0
