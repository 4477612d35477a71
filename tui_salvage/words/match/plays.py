"""Actions and runs of them as the subject of a sentence, such as 'closing and going G1-G2'."""

from collections.abc import Iterable
from itertools import groupby

from tui_salvage.ai.coach.deeds import clock
from tui_salvage.ai.coach.lines import Line
from tui_salvage.engine import Seat, State
from tui_salvage.engine import events as ev
from tui_salvage.engine.actions import Action, Close, Install, Load, Move, Press, Retreat
from tui_salvage.engine.board import SEATS
from tui_salvage.words.match.names import dice_names, mod_name
from tui_salvage.words.names import listed

_TURNS_SHOWN = 3
_SENT_HOME: dict[type, str] = {
    ev.Closed: "closing",
    ev.Collapsed: "collapsing",
    ev.KnockedHome: "losing a clash",
}


def doing(state: State, action: Action) -> str:
    """An action as the subject of a sentence."""
    match action:
        case Move():
            return f"moving to {action.to}"
        case Load():
            return f"loading {dice_names(action.dice) or 'no dice'}"
        case Retreat():
            return "pulling back"
        case Close():
            return "closing"
        case Press():
            return "pressing on"
        case Install():
            over = f" over {mod_name(state.components, action.over)}" if action.over else ""
            return mod_name(state.components, action.mod) + over


def in_turn(state: State, parts: Iterable[Action | str]) -> str:
    """Actions, or words for what befalls the mecha, with moves in a row joined as a route."""
    told = []
    for are_moves, group in groupby(parts, key=lambda part: isinstance(part, Move)):
        run = list(group)
        if are_moves and run[1:]:
            told.append("going " + "-".join(move.to for move in run if isinstance(move, Move)))
        else:
            told += [part if isinstance(part, str) else doing(state, part) for part in run]
    return listed(told)


def play(line: Line, seat: Seat, until: int) -> str:
    """A seat's play up to that step. Loads, mods and pressing on go without saying, except as the first."""
    parts: list[Action | str] = []
    for number, step in enumerate(line.steps[1 : until + 1], start=1):
        is_told = number == 1 or isinstance(step.action, Move | Close | Retreat)
        if step.action and is_told and line.steps[number - 1].state.actor == seat:
            parts.append(step.action)
        if number < until and not isinstance(step.action, Close):
            own = (type(event) for event in step.events if getattr(event, "seat", None) == seat)
            parts += filter(None, map(_SENT_HOME.get, own))
    return in_turn(line.steps[0].state, parts)


def next_turns(line: Line) -> str:
    """The next few turns of the seat that is to decide."""
    start = line.steps[0].state
    end = clock(start) + len(SEATS) * (_TURNS_SHOWN - 1)
    return play(line, start.actor, sum(clock(step.state) <= end for step in line.steps[:-1]))
