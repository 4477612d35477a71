"""The things that happen in a line which a player would care about."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tui_salvage.ai.coach.lines import Line
from tui_salvage.engine import Move, Seat, State, Step
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import SEATS

DeedKind = Literal["attack", "raid", "cell", "close", "die", "scrap", "setback"]


class Deed(NamedTuple):
    """`node` is the node of a cell, of loot or of a setback: a lost die, a collapse or pulling back."""

    act: DeedKind
    seat: Seat
    node: str = ""


def clock(state: State) -> int:
    """Turns since the game began, lost ones too. A round is two."""
    return len(SEATS) * state.round + state.turn


def deeds(line: Line) -> Iterator[tuple[int, Deed]]:
    """Each deed in a line, with the number of its step."""
    start = line.steps[0].state
    for number, step in enumerate(line.steps[1:], start=1):
        if deed := _deed_in(step, line.steps[number - 1].state, start):
            yield number, deed


def _deed_in(step: Step, before: State, start: State) -> Deed | None:
    """The gravest thing in a step. Loot counts only if it is on the field now, since reseeds are a sample."""
    seat, kinds = before.turn, {type(event): event for event in step.events}
    node = step.action.to if isinstance(step.action, Move) else before.mover.at
    graver: tuple[tuple[type, DeedKind], ...] = ((ev.WonClash, "attack"), (ev.Struck, "raid"))
    for kind, act in graver:
        if kind in kinds:
            return Deed(act, seat)
    if ev.FoundCell in kinds:
        return Deed("cell", seat, node)
    if ev.Closed in kinds or ev.Installed in kinds:
        return Deed("close", seat)
    if kinds.keys() & {ev.Collapsed, ev.PulledBack, ev.Spent}:
        return Deed("setback", seat, node) if seat == start.actor else None
    loot, here = kinds.get(ev.PickedUp), start.contents(node)
    if isinstance(loot, ev.PickedUp) and (loot.dice, loot.scrap) == (here.dice, here.scrap):
        return Deed("die" if loot.dice else "scrap", seat, node)
    return None
