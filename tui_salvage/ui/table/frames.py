"""Turns a step's events into the frames that play it out on the table."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.engine import Event, Load, Node, Seat, State, Step, other
from tui_salvage.engine import events as ev
from tui_salvage.engine.combat import margin_to_win, throw_now
from tui_salvage.engine.foresight import load_odds
from tui_salvage.ui.live.playback import TUMBLES, TimedFrame, time_to_read, tumble_time
from tui_salvage.words.match.moments import TOLD_BY_A_SCENE, Moment, is_free_trip, moments
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell
from tui_salvage.words.match.stakes import alerts
from tui_salvage.words.names import Line

_TRAVEL_FRAMES = 5
_DICE_PAUSE = 0.35
_QUICK_TUMBLES, _DIE_HOLD, _VERDICT_HOLD = 3, 0.4, 1.4
_SCENE_FRAMES, _SCENE_FRAME_SECONDS, _SCENE_HOLD = 6, 0.07, 1.5

Throw = ev.Threw | ev.Flipped


class Travel(NamedTuple):
    seat: Seat
    origin: Node
    to: Node
    progress: float


class Flash(NamedTuple):
    node: Node
    ink: str


class Scene(NamedTuple):
    moment: Moment
    progress: float
    """From 0 to 1, at which the figures come to rest."""


class Clash(NamedTuple):
    """A clash's throws, the attacker's first. `odds` is the attacker's, and the defender `needs` a total."""

    throws: tuple[Throw, ...]
    odds: float
    needs: int
    thrower: Seat
    landed: Mapping[Seat, int]
    """How many of each side's dice are down."""
    winner: Seat | None = None


class Frame(TimedFrame, frozen=True):
    state: State
    alerts: tuple[Line, ...] = ()
    mover: Seat | None = None
    """Whose turn is playing out."""
    is_fight: bool = False
    throws: tuple[Throw, ...] = ()
    tumble: int = 0
    """Above 0 while the last throw is still rolling."""
    outcome: ev.Hit | ev.Missed | ev.WonClash | None = None
    travel: Travel | None = None
    flash: Flash | None = None
    scene: Scene | None = None
    clash: Clash | None = None
    headline: Line | None = None
    """The result of a big moment's scene, on the last frame of its step."""
    is_midway: bool = False
    """Whether its step is still playing out. Its state may then be one that the rules never stop at."""


def at_rest(state: State, cast: Cast) -> Frame:
    return Frame(state, alerts=tuple(alerts(state, cast)))


def frames(before: State, step: Step, cast: Cast) -> Iterator[Frame]:
    """The frames that animate a step. The last shows the step's own state, with its dice still out."""
    is_fight = before.phase == "fight"
    still = replace(at_rest(before, cast), mover=before.turn, is_fight=is_fight, is_midway=True)
    big_moments = moments(before, step, cast)
    if before.phase == "defend":
        *falling, still = _clash(still, step)
        yield from (*falling, replace(still, seconds=_VERDICT_HOLD))
    for number, event in enumerate(step.events):
        if isinstance(event, ev.Moved | ev.PulledBack):
            for tick in range(1, _TRAVEL_FRAMES + 1):
                travel = Travel(event.seat, event.origin, event.to, tick / (_TRAVEL_FRAMES + 1))
                yield replace(still, seconds=0.045, travel=travel)
        elif isinstance(event, Throw):
            others = tuple(throw for throw in still.throws if throw.seat != event.seat)
            still = replace(still, throws=(*others, event))
            for tumble in range(TUMBLES if is_fight and _dice_in(event) else 0, 0, -1):
                yield replace(still, seconds=tumble_time(tumble), tumble=tumble)
        elif isinstance(event, ev.Hit | ev.Missed | ev.WonClash):
            still = replace(still, outcome=event)

        flash = _flash(event, still.state)
        # An alert was true before the step. Any event but the loading of dice may have overtaken it.
        still = replace(
            still, state=event.apply(still.state), alerts=still.alerts * isinstance(event, ev.Attacked)
        )
        lines = tuple(tell(event, still.state, cast))
        if moment := big_moments.get(number):
            still = replace(still, clash=None)
            yield from _scene(replace(still, flash=flash), moment, lines)
        elif still.clash or (big_moments and isinstance(event, TOLD_BY_A_SCENE)):
            yield replace(still, seconds=_SCENE_FRAME_SECONDS, lines=lines, flash=flash)
        elif lines or flash:
            seconds = time_to_read(lines)
            seconds += _DICE_PAUSE if event is still.outcome else 0
            yield replace(still, seconds=seconds, lines=lines, flash=flash)
    headline = big_moments[max(big_moments)].headline if big_moments and not step.state.result else None
    warnings = tuple(alerts(step.state, cast)) or ((headline,) if headline else ())
    yield replace(still, alerts=warnings, headline=headline, is_midway=False)


def _dice_in(throw: Throw) -> int:
    return len(throw.rolls if isinstance(throw, ev.Threw) else throw.circles)


def _clash(still: Frame, step: Step) -> Iterator[Frame]:
    """The frames in which a clash's dice land one by one. The last of them rolls the longest."""
    before, throws = still.state, tuple(event for event in step.events if isinstance(event, Throw))
    assert isinstance(step.action, Load)
    attack = throw_now(before, before.turn, "attack", before.attack)
    margin = margin_to_win(attack, throw_now(before, other(before.turn), "defend", step.action.dice))
    needs = throws[0].total - margin + 1 if isinstance(throws[0], ev.Threw) else 0
    clash = Clash(throws, 1 - load_odds(before, step.action.dice), needs, before.turn, {0: 0, 1: 0})
    dice = [(throw.seat, die) for throw in throws for die in range(_dice_in(throw))]
    for seat, die in dice:
        clash = clash._replace(thrower=seat)
        yield replace(still, seconds=_DIE_HOLD * (1 if die else 2), clash=clash)
        for tumble in range(TUMBLES if (seat, die) == dice[-1] else _QUICK_TUMBLES, 0, -1):
            yield replace(still, seconds=tumble_time(tumble), clash=clash, tumble=tumble)
        clash = clash._replace(landed={**clash.landed, seat: die + 1})
    winner = next(event.seat for event in step.events if isinstance(event, ev.WonClash))
    yield replace(still, clash=clash._replace(winner=winner), alerts=())


def _scene(still: Frame, moment: Moment, lines: tuple[Line, ...]) -> Iterator[Frame]:
    for tick in range(_SCENE_FRAMES):
        scene = Scene(moment, tick / _SCENE_FRAMES)
        yield replace(still, seconds=_SCENE_FRAME_SECONDS, scene=scene, lines=() if tick else lines)
    yield replace(still, seconds=_SCENE_HOLD, scene=Scene(moment, 1))


def _flash(event: Event, before: State) -> Flash | None:
    match event:
        case ev.Hit(node=node) | ev.Beat(node=node):
            return Flash(node, "good")
        case ev.Collapsed(seat) if is_free_trip(before, seat):
            return None
        case ev.Missed(seat) | ev.Collapsed(seat) | ev.Struck(seat):
            return Flash(before.mechs[seat].at, "bad")
        case ev.Clashed(seat) | ev.FoundCell(seat):
            return Flash(before.mechs[seat].at, "accent")
        case ev.Seeded(node=node) if event.mob or event.dice or event.scrap:
            return Flash(node, "loot")
    return None
