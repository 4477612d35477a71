"""The one bench on which all repairs queue."""

from tui_salvage.boarding.dice import Check
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import Turn


class BenchWork(Action, frozen=True):
    """It is quoted for the mecha as it will be when the work before it is done."""

    spends_on = "repairs"

    def hours(self, state: State) -> int:
        raise NotImplementedError

    def ready_at(self, state: State) -> int:
        """The hour at which new work would be done. Instant work does not wait for the bench."""
        hours = self.hours(state)
        return state.bench_clear_at + hours if hours else state.hour

    def odds(self, state: State) -> float:
        check = self.check(state)
        return check[1].odds if check else 1

    def refusal(self, state: State) -> str | None:
        if refusal := super().refusal(state):
            return refusal
        return (
            "it would not be ready in time for any match" if self.ready_at(state) > state.last_start else None
        )


def passes(turn: Turn, check: tuple[int, Check] | None) -> bool:
    return check is None or turn.test(*check).passed


class Abandon(Action, frozen=True):
    """Take the last work off the bench. What it cost is lost."""

    verb = "abandon"

    def own_refusal(self, state: State) -> str | None:
        if not state.bench:
            return "the bench is clear"
        return None if state.bench[-1].succeeds else "a failed attempt takes its time all the same"

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Abandoned(turn.state.bench[-1]))
