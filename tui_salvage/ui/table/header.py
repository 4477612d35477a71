"""The countdown and the three races."""

from tui_salvage.engine import State
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.score import score
from tui_salvage.ui.canvas import Canvas, Span, span_width
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.pane import Pane


def races(state: State) -> dict[str, list[int]]:
    """Each seat's standing in the race for each win."""
    return {
        "Cells": [len(mech.cells) for mech in state.mechs],
        "Raids": [mech.base_damage for mech in reversed(state.mechs)],
        "Points": [score(state, seat).total for seat in SEATS],
    }


class Header(Pane):
    def draw(self, canvas: Canvas) -> None:
        state = self.frame.state
        standings: list[Span] = []
        for race, (west, east) in races(state).items():
            standings += [(f"  {race} ", "muted"), (str(west), f"{SEAT_INKS[0]} bold")]
            standings += [(":", "muted"), (str(east), f"{SEAT_INKS[1]} bold")]
        canvas.right(canvas.width - 1, 0, *standings)

        rounds = state.components.rounds
        x = canvas.spans(1, 0, [("Round ", "muted"), (str(state.round), "bold"), (f"/{rounds} ", "muted")])
        length = min(2 * rounds, canvas.width - 2 - x - span_width(standings))
        length -= length % rounds if length >= rounds else 0
        burnt = length * state.round // rounds
        ink = "bad" if state.round > rounds * 0.85 else "accent"
        canvas.spans(x, 0, [("━" * burnt, ink), ("─" * (length - burnt), "line")])
