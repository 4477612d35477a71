"""The things that happen in a line which a player would care about, and how much."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from tui_salvage.ai.coach.lines import Line
from tui_salvage.engine import Event, Seat, State
from tui_salvage.engine import events as ev
from tui_salvage.engine.actions import parse_node
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.score import dice_points, scrap_points

Act = Literal[
    "win", "steal", "find", "strike", "clash", "close", "loot", "beat", "collapse", "give up", "spend"
]
MISHAPS: tuple[Act, ...] = ("collapse", "give up", "spend")

_WEIGHTS: dict[Act, float] = {
    "win": 0.6,
    "steal": 0.25,
    "find": 0.15,
    "strike": 0.15,
    "clash": 0.1,
    "close": 0.1,
    "collapse": 0.15,
    "give up": 0.06,
    "beat": 0.04,
}
"""Rough chances of winning. They only pick which true thing to say."""
_FADING: dict[Act, float] = {"close": 0.65, "give up": 0.7, "loot": 0.8, "spend": 0.8}
"""What is left of a weight after a round. Nearly every line closes a run, so what counts is how soon."""
_OWN_AFFAIR = 0.4
"""What is left of a weight if the action may not be the deed's cause."""


class Deed(NamedTuple):
    """`what` is the ending of a win, the colour of a cell, the node of loot or a mob, or a die's sides."""

    act: Act
    seat: Seat
    what: str = ""

    def is_rivals_own_affair(self, start: State) -> bool:
        """The rival may well be free to do it after either action, and only choose not to after one."""
        return self.seat != start.actor and self.act in ("close", "loot", "collapse", "give up")

    def is_a_blow(self, start: State) -> bool:
        """Whether it could undo a lead for the seat that is to decide."""
        if self.seat == start.actor:
            return self.act == "collapse"
        return self.act in ("win", "steal", "strike", "clash")


def clock(state: State) -> int:
    """Turns since the game began, lost ones too. A round is two."""
    return len(SEATS) * state.round + state.turn


def deeds(line: Line) -> dict[Deed, int]:
    """Each deed in a line, with the `clock` at which it is first done."""
    start, found = line.steps[0].state, {}
    for before, step in reversed(list(pairwise(line.steps))):
        for event in step.events:
            for deed in _deeds_of(event, step.events, start):
                found[deed] = clock(before.state)
    return found


def _deeds_of(event: Event, with_it: tuple[Event, ...], start: State) -> Iterator[Deed]:
    """Loot and mobs count only if they are on the field at the start: a line's reseeds are just a sample."""
    match event:
        case ev.Ended():
            yield Deed("win", event.winner, event.by)
        case ev.TookCell():
            yield Deed("steal", event.seat)
        case ev.FoundCell():
            yield Deed("find", event.seat, event.cell)
        case ev.Struck():
            yield Deed("strike", event.seat)
        case ev.WonClash():
            yield Deed("clash", event.seat)
        case ev.Closed():
            yield Deed("close", event.seat)
        case ev.PickedUp() if not any(isinstance(loss, ev.Collapsed) for loss in with_it):
            here = start.contents(event.node)
            if (loot := Counter(here.dice + here.scrap)) and loot <= Counter(event.dice + event.scrap):
                yield Deed("loot", event.seat, event.node)
        case ev.Beat() if (
            start.phase == "fight"
            and (event.seat, event.node) == (start.turn, start.mover.at)
            and start.contents(event.node).mob == event.mob
        ):
            yield Deed("beat", event.seat, event.node)
        case ev.Collapsed() if any(
            isinstance(loss, ev.Dropped | ev.LostCell) and loss.seat == event.seat for loss in with_it
        ):
            yield Deed("collapse", event.seat)
        case ev.Collapsed() | ev.Refilled():
            yield Deed("give up", event.seat)
        case ev.Spent() if event.seat == start.actor:
            yield from (
                Deed("spend", event.seat, str(die))
                for die in event.dice
                if die in start.mechs[event.seat].ammo
            )


def weight(deed: Deed, start: State, when: int) -> float:
    """What a deed is worth to the seat that is to decide at the start, if it is done at that `clock`."""
    if deed.act == "loot":
        here = start.contents(parse_node(deed.what))
        size = 0.012 * (scrap_points(here.scrap) + dice_points(here.dice)) + 0.003 * sum(here.dice)
    elif deed.act == "spend":
        size = 0.02 + 0.004 * int(deed.what)
    else:
        # To say that the count is won would only repeat the odds. The points say why.
        size = 0 if deed.what == "count" else _WEIGHTS[deed.act]
    is_welcome = (deed.seat == start.actor) != (deed.act in MISHAPS)
    if deed.is_rivals_own_affair(start):
        size *= _OWN_AFFAIR
    return (size if is_welcome else -size) * _FADING.get(deed.act, 0.94) ** (
        (when - clock(start)) // len(SEATS)
    )
