"""Games to start on a pty, and what their saves then hold."""

from tests.ui.terminal.pty import SALVAGE, Terminal
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.match import HUMAN, read_match

MY_MOVE = "Enter go"
RIVALS_TURN = "Any key skip"


def play(*options, salvage=SALVAGE, **terminal):
    return Terminal(*salvage, "play", "--seed", "2", *options, **terminal)


def saved_match():
    (save,) = list_saves()
    return read_match(save.path)


def my_decisions():
    match = saved_match()
    return sum(match.header.players[step.state.actor] == HUMAN for step in match.steps[:-1])
