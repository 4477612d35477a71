"""Turns a step's events into the frames that play it out on the table."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.engine import Event, Node, Seat, State, Step
from tui_salvage.engine import events as ev
from tui_salvage.ui.live.playback import TUMBLES, TimedFrame, time_to_read, tumble_time
from tui_salvage.words.lines import Line
from tui_salvage.words.match.alerts import alerts
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell

_TRAVEL_FRAMES = 5
_DICE_PAUSE = 0.35

Throw = ev.Threw | ev.Flipped


class Travel(NamedTuple):
    seat: Seat
    origin: Node
    to: Node
    progress: float


class Flash(NamedTuple):
    node: Node
    ink: str


class Frame(TimedFrame, frozen=True):
    state: State
    alerts: tuple[Line, ...] = ()
    mover: Seat | None = None
    """Whose turn is playing out."""
    foe: tuple[Node, str] | None = None
    """The mob that is being fought, and where."""
    throws: tuple[Throw, ...] = ()
    tumble: int = 0
    """Above 0 while the last throw is still rolling."""
    outcome: ev.Hit | ev.Missed | ev.WonClash | None = None
    travel: Travel | None = None
    flash: Flash | None = None


def at_rest(state: State, cast: Cast) -> Frame:
    return Frame(state, alerts=tuple(alerts(state, cast)))


def frames(before: State, step: Step, cast: Cast) -> Iterator[Frame]:
    """The last frame shows the step's own state, at rest, with its dice still on the table."""
    mob = before.contents(before.mover.at).mob if before.phase == "fight" else None
    still = replace(at_rest(before, cast), mover=before.turn, foe=(before.mover.at, mob) if mob else None)
    for event in step.events:
        if isinstance(event, ev.Moved | ev.PulledBack):
            for tick in range(1, _TRAVEL_FRAMES + 1):
                travel = Travel(event.seat, event.origin, event.to, tick / (_TRAVEL_FRAMES + 1))
                yield replace(still, seconds=0.045, travel=travel)
        elif isinstance(event, Throw):
            others = tuple(throw for throw in still.throws if throw.seat != event.seat)
            still = replace(still, throws=(*others, event))
            for tumble in range(TUMBLES if tuple(event.luck()) else 0, 0, -1):
                yield replace(still, seconds=tumble_time(tumble), tumble=tumble)
        elif isinstance(event, ev.Hit | ev.Missed | ev.WonClash):
            still = replace(still, outcome=event)

        flash = _flash(event, still.state)
        still = replace(still, state=event.apply(still.state))
        still = replace(still, alerts=()) if isinstance(event, ev.Moved) else still
        lines = tuple(tell(event, still.state, cast))
        if lines or flash:
            seconds = time_to_read(lines)
            seconds += _DICE_PAUSE if event is still.outcome else 0
            yield replace(still, seconds=seconds, lines=lines, flash=flash)
    yield replace(still, alerts=tuple(alerts(step.state, cast)))


def _flash(event: Event, before: State) -> Flash | None:
    match event:
        case ev.Hit(node=node) | ev.Beat(node=node):
            return Flash(node, "good")
        case ev.Missed(seat) | ev.Collapsed(seat) | ev.Struck(seat):
            return Flash(before.mechs[seat].at, "bad")
        case ev.Clashed(seat) | ev.FoundCell(seat):
            return Flash(before.mechs[seat].at, "accent")
        case ev.Seeded(node=node) if event.mob or event.dice or event.scrap:
            return Flash(node, "loot")
    return None


def resting_frame(before: State, step: Step, cast: Cast) -> Frame:
    *_, last = frames(before, step, cast)
    return last
