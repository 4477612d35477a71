"""The two actions that belong to no member."""

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.moving import Walk
from tui_salvage.boarding.rounds import proceed
from tui_salvage.boarding.state import State
from tui_salvage.boarding.turn import Turn


class Proceed(Action, frozen=True):
    """The next thing that happens by itself. It is a step of its own, so that an Expense can come first."""

    verb = "proceed"

    def objection(self, state: State) -> str | None:
        return "the job is over" if state.is_over else "the crew has still to act" if state.ready else None

    def play(self, turn: Turn) -> None:
        proceed(turn)


class Undo(Action, frozen=True):
    verb = "undo"

    def objection(self, state: State) -> str | None:
        latest = state.latest
        if latest is None or latest.action.split()[1:2] != [Walk.verb]:
            return "only a move can be undone, and only straight away"
        return "that move rolled or revealed something" if latest.rolls or latest.revealed else None

    def play(self, turn: Turn) -> None:
        turn.emit(ev.TakenBack())
