"""The things that happen in a line which a player would care about."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tui_salvage.ai.coach.lines import Line
from tui_salvage.engine import Seat, State, Step
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import SEATS

Act = Literal["attack", "raid", "collapse", "cell", "close", "die", "spend", "scrap", "stall"]


class Deed(NamedTuple):
    """`what` is the node of a cell or of loot, or the sides of the biggest die that a miss spends.

    To stall is to lose a turn: by pulling back, or by ending a run with nothing to show for it. Its
    `what` is the event's name.
    """

    act: Act
    seat: Seat
    what: str = ""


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
    graver: tuple[tuple[type, Act], ...] = ((ev.WonClash, "attack"), (ev.Struck, "raid"))
    for kind, act in graver:
        if kind in kinds:
            return Deed(act, seat)
    if ev.Collapsed in kinds and kinds.keys() & {ev.Dropped, ev.LostCell}:
        return Deed("collapse", seat)
    if ev.FoundCell in kinds:
        return Deed("cell", seat, getattr(step.action, "to", before.mover.at))
    if ev.Closed in kinds or ev.Installed in kinds:
        return Deed("close", seat)
    for stall in (ev.Collapsed, ev.PulledBack, ev.Refilled):
        if stall in kinds:
            return Deed("stall", seat, stall.__name__)
    match kinds.get(ev.PickedUp) or kinds.get(ev.Spent):
        case ev.PickedUp(node=node, dice=dice, scrap=scrap):
            here = start.contents(node)
            return (
                Deed("die" if dice else "scrap", seat, node)
                if (here.dice, here.scrap) == (dice, scrap)
                else None
            )
        case ev.Spent(dice=dice) if dice:
            return Deed("spend", seat, str(dice[-1]))
    return None
