"""What reaches terminals that have fewer characters, fewer colours or less room."""

import re

import pytest

from tests.ui.terminal.games import MY_MOVE, my_decisions, play
from tests.ui.terminal.pty import BACKSPACE, CTRL_C, DOWN, F2, LARGE, SALVAGE, SMALL, Terminal


def open_palette(terminal):
    terminal.press(F2)
    terminal.sees("Search for commands")
    terminal.sees("Title screen")


def tour(terminal):
    """The menu, the help and the palette, from the table."""
    for key, text in ((BACKSPACE, "Saved as"), (b"?", "scroll")):
        terminal.sees(MY_MOVE)
        terminal.press(key)
        terminal.sees(text)
        terminal.press(BACKSPACE)
        terminal.until(lambda text=text: text not in terminal.look())
    open_palette(terminal)


def styles(terminal):
    """Each style code that was sent. An extended colour is 38;5 or 38;2, without its value."""
    sent = b";".join(set(re.findall(rb"\x1b\[([\d;]+)m", terminal.output))).decode()
    codes = re.findall(r"([34]8;5);\d+|([34]8;2);\d+;\d+;\d+|(\d+)", sent)
    return {"".join(code) for code in codes}


def highlighted(terminal):
    terminal.look()
    rows = (terminal.screen.buffer[y] for y in range(terminal.screen.lines))
    cells = (row[x] for row in rows for x in range(terminal.screen.columns))
    return "".join(cell.data if cell.reverse or cell.underscore else " " for cell in cells).split()


COLOURLESS = {"0", "1", "2", "3", "4", "7", "39", "49"}
SIXTEEN = {str(base + colour) for base in (30, 40, 90, 100) for colour in range(8)}


def test_the_title_in_ascii():
    with Terminal(*SALVAGE, "--ascii", size=LARGE) as terminal:
        terminal.sees("> Learn to play")
        assert terminal.output.isascii()


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_the_game_in_ascii(size):
    with play("--ascii", size=size) as terminal:
        tour(terminal)
        assert terminal.output.isascii()


@pytest.mark.parametrize(
    ("locale", "heard"),
    [
        ({"LC_ALL": "C", "PYTHONUTF8": "0"}, "rules"),
        ({"PYTHONIOENCODING": "latin-1"}, "ruleEs"),
        ({"LC_ALL": "C.UTF-8"}, "rules"),
    ],
    ids=["ascii", "latin-1", "utf-8"],
)
def test_a_latin_1_key_in_any_locale(locale, heard):
    with play(**locale) as terminal:
        terminal.sees(MY_MOVE)
        open_palette(terminal)
        terminal.press("ruleÉs".encode("latin-1"))
        terminal.sees(heard)
        terminal.press(CTRL_C)
        assert terminal.exit_status() == 0
    assert terminal.output.isascii() == (locale != {"LC_ALL": "C.UTF-8"})


def test_no_color():
    with play(NO_COLOR="1") as terminal:
        terminal.sees(MY_MOVE)
        assert all(mark in terminal.look() for mark in ("YOU", "RIVAL", "[1]", "[3]", "[4]", "►3 → Y1"))
        assert "[3]" in highlighted(terminal)
        terminal.press(DOWN)
        terminal.until(lambda: {"[1]", "[3]", "[4]"} & set(highlighted(terminal)) == {"[4]"})
        tour(terminal)
        terminal.until(lambda: "Components" in highlighted(terminal))
        assert "🔎" not in terminal.look()
        assert styles(terminal) <= COLOURLESS


@pytest.mark.parametrize(("name", "colours"), [("xterm", SIXTEEN), ("xterm-256color", {"38;5", "48;5"})])
def test_only_the_terminals_own_colours(name, colours):
    with play(TERM=name, COLORTERM="") as terminal:
        tour(terminal)
        assert set() < styles(terminal) - COLOURLESS <= colours


def test_shrinking_to_one_cell_and_back():
    with play() as terminal:
        terminal.sees(MY_MOVE)
        terminal.press(DOWN)
        terminal.sees("►4")
        before = terminal.look()
        terminal.resize((1, 1))
        terminal.until(lambda: terminal.look().strip())
        terminal.resize((60, 20))
        terminal.sees("Needs 80x24; this is 60x20")
        terminal.resize(SMALL)
        terminal.until(lambda: terminal.look() == before)
        assert my_decisions() == 0
