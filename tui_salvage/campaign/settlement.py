"""What a contract comes to: time, pay, casualties or damage, salvage and XP, all in one step."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from tui_salvage import engine
from tui_salvage.boarding import events as job
from tui_salvage.boarding import rules as boarding
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.debrief import STRANGE_TECH, WAGE, Debrief, Report, debrief, events_not_taken_back
from tui_salvage.boarding.dice import Purpose, passed
from tui_salvage.boarding.state import is_crew
from tui_salvage.boarding.wreck import Location, Salvage
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions import incidents
from tui_salvage.campaign.contracts import post_board
from tui_salvage.campaign.events import Knock
from tui_salvage.campaign.mecha import LOCATIONS, MOST_OFFLINE, WORST_GRADE, Gauge, Wear
from tui_salvage.campaign.state import ESCAPES, BoardingPosting, MatchPosting, Posting, State
from tui_salvage.campaign.turn import Turn
from tui_salvage.engine import events as match
from tui_salvage.engine.events import Beat
from tui_salvage.engine.pieces import Scrap

Played = Sequence[engine.Step] | Sequence[boarding.Step]

MOST_XP_FOR_MOBS = 3
GRIEF = 2
SCRAP: Mapping[Scrap, Salvage] = {
    "cardboard": "metal",
    "chipboard": "electronic",
    "wood": "mechanical",
    "acrylic": "electronic",
    "metal": "metal",
    "resin": "mechanical",
}


def wages(state: State, is_a_boarding: bool) -> int:
    """What the next contract will pay, with every berth filled. A boarding pays nobody in quarantine."""
    absent = [who for who in state.debtors if is_a_boarding and state.profile(who).effects["quarantined"]]
    return WAGE * (len(state.debtors) + len(state.vacancies) - len(absent))


def forfeit(state: State, beaten: int = 0) -> int:
    """The fine for a contract that was not won, in which so many enemies were beaten."""
    return max(0, state.box.terms.forfeit - beaten * state.box.terms.forfeit_waived)


def cost_of_a_death(state: State) -> tuple[int, int]:
    """The credits and days that a member who dies in the wreck costs, with the tow."""
    terms = state.box.terms
    return terms.tow + terms.burial, terms.tow_days + terms.inquest_days


def settle(turn: Turn, played: Played) -> None:
    posting = turn.state.engagements[-1].posting
    if isinstance(posting, MatchPosting):
        news = _settle_match(turn, posting, cast(Sequence[engine.Step], played))
    else:
        news = _settle_job(turn, posting, cast(Sequence[boarding.Step], played))
    if turn.state.ending:
        return
    if turn.state.hour > turn.state.last_start:
        turn.emit(ev.Ended("sun"))
    else:
        post_board(turn)
        incidents.raise_incident(turn, news)


def _collect(turn: Turn, posting: Posting, beaten: int, wages: int, hazard_pay: int = 0) -> None:
    """Pass the contract's time and take its pay, with its reward or else its forfeit."""
    turn.earn(wages, "wages")
    turn.earn(hazard_pay, "hazard pay")
    if turn.state.engagements[-1].won:
        turn.earn(posting.reward, "reward")
        if posting.has_core:
            turn.emit(ev.GainedCore("match" if isinstance(posting, MatchPosting) else "vault"))
    else:
        turn.charge(forfeit(turn.state, beaten), "forfeit")
    turn.pass_time(turn.state.contract_hours)


def _settle_match(turn: Turn, posting: MatchPosting, steps: Sequence[engine.Step]) -> incidents.Cues:
    end, seat = steps[-1].state, posting.seat
    won = end.result is not None and end.result.winner == seat
    turn.emit(ev.Concluded(won, conceded=end.result is None, by=end.result.by if end.result else ""))
    if won and posting.is_launch:
        turn.emit(ev.Ended(ESCAPES[len(turn.state.seated)]))
        return {}
    beaten = sum(isinstance(event, Beat) and event.seat == seat for step in steps for event in step.events)
    _collect(turn, posting, beaten, wages(turn.state, is_a_boarding=False))
    assess(turn, toll_of(steps, seat, turn.state.box.terms.hp_for_a_critical))
    if won and posting.trophy:
        turn.emit(ev.MovedMod(posting.trophy, "won"))
    for salvage, units in Counter(SCRAP[chip] for chip in end.mechs[seat].scrap).items():
        turn.emit(ev.Stocked(salvage, units, "banked"))
    turn.emit(ev.Experienced(won + min(MOST_XP_FOR_MOBS, beaten)))
    return incidents.of_a_match(turn.state, steps, seat)


def _settle_job(turn: Turn, posting: BoardingPosting, steps: Sequence[boarding.Step]) -> incidents.Cues:
    result, events = debrief(steps), events_not_taken_back(steps)
    turn.emit(ev.Concluded(result.success))
    earned = sum(report.wage for report in result.reports)
    _collect(turn, posting, result.hostiles_beaten, earned, sum(one.hazard_pay for one in result.reports))
    turn.earn(result.strongboxes, "strongboxes")
    gains = (event for event in events if isinstance(event, job.Gained))
    gratis = Counter(gain.item.key for gain in gains if gain.how in ("supplied", "made"))
    for who, report in enumerate(result.reports, start=1):
        gear = tuple(_brought_home(report, gratis))[::-1]
        turn.emit(ev.Changed(who, replace(report.sheet, gear=gear), "returned"))
        turn.borrow(who, report.expenses, "Expenses")
        if report.loot and not report.is_dead:
            turn.emit(ev.Looted(who, report.loot))
    _count_the_cost(turn, result)
    turn.reload()
    if result.success and posting.has_strange_tech and turn.state.crew:
        who, sheet = next(iter(turn.state.crew.items()))
        turn.change(who, "received", STRANGE_TECH, gear=(*sheet.gear, Item(STRANGE_TECH)))
    _stow(turn, Counter(find for report in result.reports for find in report.finds))
    turn.emit(ev.Experienced(_job_xp(result, events)))
    return incidents.of_a_job(turn.state, result)


def _count_the_cost(turn: Turn, result: Debrief) -> None:
    """Tow home those who were left in the wreck, and bury the dead. Each death shakes those who are left."""
    terms = turn.state.box.terms
    left = sum(report.exit in ("stranded", "spaced") for report in result.reports)
    dead = [who for who, report in enumerate(result.reports, start=1) if report.is_dead]
    turn.charge(terms.tow * left, "towing")
    turn.delay(terms.tow_days * bool(left), "tow")
    turn.charge(terms.burial * len(dead), "burial")
    turn.delay(terms.inquest_days * len(dead), "inquest")
    for who in dead:
        turn.depart(who, "dead")
    for who in turn.state.crew:
        turn.stress(who, GRIEF * len(dead))


def _brought_home(report: Report, gratis: Counter[str]) -> Iterator[Item]:
    """A member's gear after a job.

    `gratis` counts down what was claimed or made, whoever carries it: to sell that would print money. It goes
    from the newest item to the oldest.
    """
    loot = Counter(report.loot)
    for item in reversed(report.sheet.gear):
        is_gratis = not item.gratis and loot[item.key] > 0 and gratis[item.key] > 0
        loot[item.key] -= is_gratis
        gratis[item.key] -= is_gratis
        yield replace(item, jammed=False, gratis=item.gratis or is_gratis)


def _stow(turn: Turn, finds: Counter[str]) -> None:
    for find, count in finds.items():
        kind, _, name = find.partition(":")
        if kind == "salvage":
            turn.emit(ev.Stocked(cast(Salvage, name), count, "found"))
        elif kind != "credits":
            turn.emit(ev.MovedMod(name, "found") if kind == "mod" else ev.FoundSpare(cast(Location, name)))


def _job_xp(result: Debrief, events: Sequence[job.Event]) -> int:
    """The XP for a job. Each hostile counts once, and so does each member's fall and Death Save."""
    downed = {event.who for event in events if isinstance(event, job.Downed) and is_crew(event.who)}
    rolls = [event.roll for event in events if isinstance(event, job.Rolled)]
    saved = {roll.who for roll in rolls if roll.purpose == Purpose.DEATH_SAVE and passed(roll.outcome)}
    saved |= {str(who) for who, report in enumerate(result.reports, start=1) if report.exit == "sick day"}
    dead = sum(report.is_dead for report in result.reports)
    return result.hostiles_beaten + (dead < len(result.reports)) + len(downed) + len(saved) + dead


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
