"""What one finished game says about balance, read from its events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, get_args

from msgspec import Struct

from tui_salvage.ai.arena.statistics import Ratio
from tui_salvage.engine import Event, Seat, Step
from tui_salvage.engine import events as ev
from tui_salvage.engine.state import Win

GameMeasure = Literal["a_wins", "first_player_wins", Win, "rounds"]
ModMeasure = Literal["picked", "installer_wins"]
MobMeasure = Literal["fights", "beaten", "hp_lost", "dice_lost", "collapses"]
Measure = Literal[GameMeasure, ModMeasure, MobMeasure]

MOD_MEASURES: tuple[Measure, ...] = get_args(ModMeasure)
MOB_MEASURES: tuple[Measure, ...] = get_args(MobMeasure)
ENDINGS: tuple[Win, ...] = get_args(Win)
MEANS: tuple[Measure, ...] = ("rounds", "fights", "hp_lost", "dice_lost")
"""The other measures are shares."""

Figure = tuple[Measure, str]
"""A measure and its card's key, which is empty for a measure of the whole game."""

_TELLING = frozenset(
    (ev.Engaged, ev.Missed, ev.MobActed, ev.Spent, ev.Beat, ev.Collapsed, ev.Moved, ev.Drew, ev.Installed)
)


class Outcome(Struct, frozen=True):
    """One game. A figure on which it has no bearing, such as an undrawn mod's, is left out."""

    decisions: int
    rounds: int
    ratios: dict[Figure, Ratio]


class _Toll(Struct):
    fights: int = 0
    beaten: int = 0
    hp_lost: int = 0
    dice_lost: int = 0
    collapses: int = 0


def outcome_of(steps: Sequence[Step], seat_of_a: int) -> Outcome:
    end = steps[-1].state
    assert end.result is not None
    events = [event for step in steps for event in step.events if type(event) in _TELLING]
    ratios: dict[Figure, Ratio] = {(by, ""): (int(end.result.by == by), 1) for by in ENDINGS}
    ratios["a_wins", ""] = (int(end.result.winner == seat_of_a), 1)
    ratios["first_player_wins", ""] = (int(end.result.winner == 0), 1)
    ratios["rounds", ""] = (end.round, 1)
    ratios.update(_mod_ratios(events, end.result.winner))
    ratios.update(_mob_ratios(events, end.components.mobs))
    return Outcome(len(steps) - 1, end.round, ratios)


def _mod_ratios(events: Sequence[Event], winner: Seat) -> Iterator[tuple[Figure, Ratio]]:
    offers = Counter(
        [mod for event in events if type(event) is ev.Drew for mod in event.unseen + event.under]
    )
    installers = {event.mod: event.seat for event in events if type(event) is ev.Installed}
    for mod, offered in offers.items():
        yield ("picked", mod), (int(mod in installers), offered)
    for mod, seat in installers.items():
        yield ("installer_wins", mod), (int(seat == winner), 1)


def _mob_ratios(events: Sequence[Event], mobs: Iterable[str]) -> Iterator[tuple[Figure, Ratio]]:
    tolls = _tolls(events)
    for mob in mobs:
        toll = tolls[mob]
        yield ("fights", mob), (toll.fights, 1)
        if toll.fights:
            yield ("beaten", mob), (toll.beaten, toll.fights)
            yield ("hp_lost", mob), (toll.hp_lost, toll.fights)
            yield ("dice_lost", mob), (toll.dice_lost, toll.fights)
            yield ("collapses", mob), (toll.collapses, toll.fights)


def _tolls(events: Sequence[Event]) -> defaultdict[str, _Toll]:
    tolls: defaultdict[str, _Toll] = defaultdict(_Toll)
    toll: _Toll | None = None  # Of the mob engaged since the last move.
    drained = False
    for event in events:
        if type(event) is ev.Moved:
            toll = None
        elif type(event) is ev.Engaged:
            toll, drained = tolls[event.mob], False
            toll.fights += 1
        elif toll:
            match event:
                case ev.Missed():
                    toll.hp_lost += event.hp
                case ev.Beat():
                    toll.beaten += 1
                case ev.Spent():
                    toll.dice_lost += len(event.dice)
                case ev.MobActed():
                    toll.hp_lost += max(0, -event.hp)
                    drained |= event.fuel < 0
                # A mecha that arrived on its last FUEL would have collapsed with no mob there.
                case ev.Collapsed() if event.out_of == "hp" or drained:
                    toll.collapses += 1
    return tolls
