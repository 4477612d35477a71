"""Warnings that the game may be about to end."""

from tui_salvage.engine import State
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.foresight import threats
from tui_salvage.engine.score import leader
from tui_salvage.words.match.names import Cast
from tui_salvage.words.names import Line, listed


def alerts(state: State, cast: Cast) -> list[Line]:
    """A line for each side that can win by its next move, or else for the last round's leader."""
    if state.result:
        return []
    lines = [
        Line(f"{cast.names[seat]} can win at {listed(list(wins), 'or')}", seat)
        for seat in SEATS
        if (wins := threats(state, seat))
    ]
    if not lines and state.round == state.components.rounds:
        lines.append(Line(f"Last round: {cast.does(leader(state), 'lead')}", leader(state)))
    return lines
