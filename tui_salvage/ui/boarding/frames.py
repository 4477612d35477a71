"""Turns a step of a job into the frames that play it out."""

from collections.abc import Iterator

from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.grid import Cell, between
from tui_salvage.boarding.purposes import Purpose
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.state import Roll, State
from tui_salvage.ui.live.playback import TUMBLES, TimedFrame, time_to_read, tumble_time
from tui_salvage.words.boarding.prose import is_witnessed, tell_each

_STRIDE = 0.035


class Frame(TimedFrame, frozen=True):
    state: State
    rolls: tuple[Roll, ...] = ()
    """The tests and damage of this step so far. The last is still rolling while `tumble` is above 0."""
    tumble: int = 0
    shot: tuple[Cell, ...] = ()
    struck: Cell | None = None


def frames(before: State, step: Step) -> Iterator[Frame]:
    """The last frame shows the step's own state. What the crew cannot see takes no time."""
    still = Frame(before)
    for event, after, told in tell_each(before, step.events):
        was, lines = still.state, tuple(told)
        is_seen = bool(lines) or (
            isinstance(event, ev.Stepped | ev.Rolled) and is_witnessed(event, was, after)
        )
        still = replace(still, state=after)
        if isinstance(event, ev.Attacked) and lines:
            still = replace(still, shot=between(was.figures[event.who].at, event.at), struck=event.at)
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
            yield replace(still, seconds=_STRIDE)
    yield replace(still, shot=(), struck=None)
