"""Turns a step of a job into the frames that play it out."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.dice import Purpose
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.state import Roll, State
from tui_salvage.boarding.wreck import Cell
from tui_salvage.ui.live.playback import TUMBLES, TimedFrame, time_to_read, tumble_time
from tui_salvage.words.boarding.knowledge import Knowledge
from tui_salvage.words.boarding.prose import is_witnessed, tell_each

_STEP_SECONDS, _AIM_SECONDS = 0.035, 0.25


class Shot(NamedTuple):
    """A line of fire."""

    start: Cell
    end: Cell
    is_crews: bool


class Frame(TimedFrame, frozen=True):
    known: Knowledge
    rolls: tuple[Roll, ...] = ()
    """The tests and damage of this step so far. The last is still rolling while `tumble` is above 0."""
    tumble: int = 0
    shot: Shot | None = None
    """The attack that is being made. One from out of sight starts where it lands."""

    @property
    def state(self) -> State:
        return self.known.state


def frames(before: Knowledge, step: Step) -> Iterator[Frame]:
    """The frames that animate a step, ending on its state. What the crew cannot see takes no time."""
    still = Frame(before)
    for event, after, told in tell_each(before.state, step.events):
        was, lines = still.state, tuple(told)
        is_seen = bool(lines) or (
            isinstance(event, ev.Stepped | ev.Rolled | ev.Attacked) and is_witnessed(event, was, after)
        )
        still = replace(still, known=still.known.after(event, after))
        if isinstance(event, ev.Attacked) and is_seen:
            attacker = after.figures[event.who]
            start = attacker.at if attacker.is_crew or attacker in still.known.visible else event.at
            still = replace(still, shot=Shot(start, event.at, attacker.is_crew))
            yield replace(still, seconds=_AIM_SECONDS)
        elif (
            isinstance(event, ev.Rolled)
            and is_seen
            and (event.roll.outcome or event.roll.purpose == Purpose.DAMAGE)
        ):
            still = replace(still, rolls=(*still.rolls, event.roll))
            for tumble in range(TUMBLES // 2 * (not event.kept), 0, -1):
                yield replace(still, seconds=tumble_time(tumble), tumble=tumble)
        if lines:
            yield replace(still, seconds=0.7 * time_to_read(lines), lines=lines)
        elif is_seen and isinstance(event, ev.Stepped):
            yield replace(still, seconds=_STEP_SECONDS)
    yield replace(still, shot=None)
