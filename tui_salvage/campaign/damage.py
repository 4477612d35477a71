"""What a match does to the mecha, read from the match's own events."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_salvage import engine
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.events import Knock
from tui_salvage.campaign.mecha import LOCATIONS, MOST_OFFLINE, WORST_GRADE, Gauge, Wear
from tui_salvage.campaign.turn import Turn
from tui_salvage.engine import events as match

CLASH_POINTS = 2
DRY_POINTS = 10
MOST_GRADES = 2
MOST_CRITICALS = 3


class Toll(NamedTuple):
    """What wore the mecha in a match. `criticals` are in order, and no more than a match can give."""

    structure: tuple[Knock, ...]
    strain: tuple[Knock, ...]
    criticals: tuple[Knock, ...]


def _knocks(steps: Sequence[engine.Step], seat: engine.Seat) -> Iterator[Knock]:
    round_ = 1
    for event in (event for step in steps for event in step.events):
        match event:
            case match.TurnCame():
                round_ = event.round
            case match.Missed() if event.seat == seat:
                yield Knock(round_, "wound", event.hp, event.mob)
            case match.MobActed() if event.seat == seat and event.hp < 0:
                yield Knock(round_, "wound", -event.hp, event.mob)
            case match.WonClash() if event.seat != seat:
                yield Knock(round_, "clash", CLASH_POINTS)
            case match.Struck() if event.seat != seat:
                yield Knock(round_, "strike", 1)
            case match.Moved() if event.seat == seat:
                yield Knock(round_, "moves", event.fuel)
            case match.Collapsed(out_of="fuel") if event.seat == seat:
                yield Knock(round_, "ran dry", DRY_POINTS)
            case match.Collapsed() if event.seat == seat:
                yield Knock(round_, "collapse", 0)


def toll_of(steps: Sequence[engine.Step], seat: engine.Seat, hp_for_a_critical: int) -> Toll:
    """What a match did to the mecha. A match that is not over counts as conceded."""
    knocks, end = list(_knocks(steps, seat)), steps[-1].state
    criticals, hp_lost = [], 0
    for knock in knocks:
        if knock.cause == "wound":
            before, hp_lost = hp_lost, hp_lost + knock.points
            criticals += [knock] * (hp_lost // hp_for_a_critical - before // hp_for_a_critical)
        elif knock.cause in ("clash", "ran dry", "collapse"):
            criticals.append(knock)
    if not end.result:
        criticals.append(Knock(end.round, "conceded", 0))
    fuel = sum(knock.points for knock in knocks if knock.cause == "moves")
    moves = [Knock(end.round, "moves", fuel)] if fuel else []
    return Toll(
        structure=tuple(knock for knock in knocks if knock.cause in ("wound", "clash", "strike")),
        strain=(*moves, *(knock for knock in knocks if knock.cause == "ran dry")),
        criticals=tuple(criticals[:MOST_CRITICALS]),
    )


def assess(turn: Turn, toll: Toll) -> None:
    _wear(turn, "structure", toll.structure)
    _wear(turn, "strain", toll.strain)
    for number, cause in enumerate(toll.criticals, start=1):
        mecha = turn.state.mecha
        intact = [key for key in mecha.fitted if key not in mecha.faults]
        if number % 2 and intact:
            mod = turn.pick(intact)
            turn.emit(ev.Broke(cause, mod, turn.roll(6) + turn.roll(6) + turn.state.box.eqp(mod)))
        else:
            _hit_a_location(turn, cause)
    turn.stress(turn.state.pilot, len(toll.criticals))


def _wear(turn: Turn, gauge: Gauge, knocks: tuple[Knock, ...]) -> None:
    wear, divisor = turn.state.mecha.wear(gauge), turn.state.box.terms.divisor(gauge)
    grades, carry = divmod(wear.carry + sum(knock.points for knock in knocks), divisor)
    turn.emit(ev.Worn(gauge, knocks, Wear(min(WORST_GRADE, wear.grade + min(MOST_GRADES, grades)), carry)))


def _hit_a_location(turn: Turn, cause: Knock) -> None:
    location, offline = list(LOCATIONS)[turn.roll(6) - 1], turn.state.mecha.offline
    if location in offline or len(offline) >= MOST_OFFLINE:
        turn.emit(ev.Glanced(cause, location))
    else:
        turn.emit(ev.WentOffline(cause, location, turn.roll(6)))
