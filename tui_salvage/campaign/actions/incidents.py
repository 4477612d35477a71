"""Incidents: which one follows a contract and whom it is about, and all that an answer can bring about."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tui_salvage.boarding.catalogue import burdens, new_items, profile, skills_to_learn
from tui_salvage.boarding.checks import check_of
from tui_salvage.boarding.debrief import Debrief, credits_in
from tui_salvage.boarding.dice import DIFFICULTY, Check
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.crew import improve, trained
from tui_salvage.campaign.contracts import MOST_RIVAL_MODS, unowned_mods
from tui_salvage.campaign.mecha import GAUGES, WORST_GRADE
from tui_salvage.campaign.state import SALVAGE, MatchPosting, Posting, State, Work
from tui_salvage.campaign.terms import DAY, Cue, Incident, Response, Upshot
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.step import without
from tui_salvage.engine import Seat, Step
from tui_salvage.engine.events import LostCell, Struck, TookCell

Cues = Mapping[Cue, Sequence[int]]
"""For each cue, the members whom it is about."""

DEEP_DEBT = 180
FULL_STORES = 12
LAST_CONTRACTS = 3
PRESSING: tuple[Cue, ...] = ("death", "walked out", "strike", "stranded", "injury", "lost cell", "raided")
"""While one of these has an incident that is yet to come, it comes before any other."""


def of_a_match(state: State, steps: Sequence[Step], seat: Seat) -> Cues:
    events, won = [event for step in steps for event in step.events], state.engagements[-1].won
    pilot = [state.pilot] if state.pilot in state.debtors else list(state.debtors)
    has_lost_a_cell = any(
        (isinstance(event, TookCell) and event.seat != seat)
        or (isinstance(event, LostCell) and event.seat == seat)
        for event in events
    )
    return {
        "won match" if won else "lost match": pilot,
        "lost cell": pilot * has_lost_a_cell,
        "raided": pilot * any(isinstance(event, Struck) and event.seat != seat for event in events),
    }


def of_a_job(state: State, result: Debrief) -> Cues:
    reports, everyone = dict(enumerate(result.reports, start=1)), list(state.debtors)
    return {
        "won job" if result.success else "failed job" if result.hostiles_beaten else "walked out": everyone,
        "death": everyone * any(report.is_dead for report in result.reports),
        "stranded": [who for who, report in reports.items() if report.exit == "stranded"],
        "downed": [who for who, report in reports.items() if report.was_downed],
        "strongbox": [who for who, report in reports.items() if any(map(credits_in, report.finds))],
    }


def _as_things_stand(state: State) -> Cues:
    debtors, mecha, injuries = state.debtors, state.mended, state.box.catalogue.injuries
    everyone = list(debtors)
    mechanic = sorted(debtors, key=lambda who: state.profile(who).engineering)[-1:]
    return {
        "core": everyone * bool(state.liens_due),
        "strike": [who for who in debtors if state.berths[who].strikes],
        "injury": [who for who, s in debtors.items() if any(injuries[key].is_lasting for key in s.injuries)],
        "stress": [who for who, s in debtors.items() if 0 < s.stress >= state.profile(who).stress_limit - 2],
        "wounded": [who for who, sheet in debtors.items() if 2 * sheet.hp <= state.profile(who).max_hp],
        "gambler": [who for who, sheet in debtors.items() if sheet.flaw == "gambler"],
        "deep debt": [who for who, sheet in debtors.items() if sheet.debt >= DEEP_DEBT],
        "seat": state.seated,
        "seat to spare": state.seated * (len(state.seated) < len(debtors) and not state.liens_due),
        "part offline": mechanic * bool(mecha.offline),
        "broken mod": mechanic * bool(mecha.faults),
        "structure": mechanic * bool(mecha.structure.penalty),
        "strain": mechanic * bool(mecha.strain.penalty),
        "full stores": mechanic * (sum(state.stores.values()) >= FULL_STORES),
        "last days": everyone * (state.contracts_from(state.hour) <= LAST_CONTRACTS),
    }


def _suits(state: State, incident: Incident, who: int) -> bool:
    """Whether an incident could be about this member, who must be able to learn or carry its gifts."""
    if who not in state.debtors:
        return False
    catalogue, sheet = state.box.catalogue, state.crew[who]
    upshots = [upshot for option in incident.options for upshot in option.upshots]
    gifts = tuple(item for upshot in upshots if upshot.gear for item in new_items(catalogue, upshot.gear))
    if gifts and profile(catalogue, replace(sheet, gear=sheet.gear + gifts)).free_slots < 0:
        return False
    return all(upshot.skill in (None, *skills_to_learn(catalogue, sheet)) for upshot in upshots)


def raise_incident(turn: Turn, of_the_contract: Cues) -> None:
    """Draw an incident that follows from how things stand, if any is left. None comes twice."""
    state = turn.state
    cues = {**_as_things_stand(state), **of_the_contract}
    subjects = {
        key: suited
        for key, incident in state.box.incidents.items()
        if key not in state.past_incidents
        and (suited := [who for who in cues.get(incident.when, ()) if _suits(state, incident, who)])
    }
    pressing = [key for key in subjects if state.box.incidents[key].when in PRESSING]
    if subjects:
        key = turn.pick(pressing or list(subjects))
        turn.emit(ev.Arose(key, turn.pick(subjects[key])))


class Answer(Action, frozen=True):
    """Answers the incident with an option, counted from 1. Its cost is owed whatever the debt caps."""

    verb = "answer"
    phases = ("incident",)

    option: int

    def chosen(self, state: State) -> Response:
        return state.incident.options[self.option - 1]

    def own_refusal(self, state: State) -> str | None:
        if self.option not in (answers := range(1, len(state.incident.options) + 1)):
            return f"the answers are 1 to {answers[-1]}"
        hours = DAY * max(upshot.days for upshot in self.chosen(state).upshots)
        return "it would leave no time for any contract" if state.hour + hours > state.last_start else None

    def check(self, state: State) -> tuple[int, Check] | None:
        stat, who = self.chosen(state).test, state.subject
        if stat is None:
            return None
        numbers = state.profile(who)
        return who, check_of(
            f"{stat} test", [(stat, numbers.stats[stat]), *burdens(state.crew[who], numbers)], DIFFICULTY
        )

    def play(self, turn: Turn) -> None:
        option, check, who = self.chosen(turn.state), self.check(turn.state), turn.state.subject
        has_passed = turn.passes(check)
        upshot = option if has_passed or option.failure is None else option.failure
        turn.emit(ev.Answered(self.option, has_passed))
        _to_the_crew(turn, who, upshot)
        _to_the_mecha(turn, upshot)
        _to_the_books(turn, who, upshot)
        if upshot.rival_mods:
            turn.emit(ev.RivalRefitted(upshot.rival_mods))
        if upshot.bonus or upshot.rival_mods:
            turn.emit(ev.Posted(tuple(_reposted(turn, posting, upshot) for posting in turn.state.board)))
        if upshot.strikes > 0:
            turn.strike(ev.Struck(who, "incident"))


def _to_the_crew(turn: Turn, who: int, upshot: Upshot) -> None:
    catalogue = turn.state.box.catalogue
    for member in turn.state.crew:
        turn.stress(member, upshot.crew_stress + upshot.stress * (member == who))
    sheet = turn.state.crew[who]
    if upshot.cures and (lasting := [key for key in sheet.injuries if catalogue.injuries[key].is_lasting]):
        cured = replace(sheet, injuries=without(sheet.injuries, lasting[:1]))
        improve(turn, who, cured, "treated", lasting[0])
    if upshot.trains:
        improve(turn, who, trained(turn.state.crew[who], upshot.trains), "trained", upshot.trains)
    if upshot.skill:
        turn.change(who, "learned", upshot.skill, skills=(*sheet.skills, upshot.skill))
    if upshot.gear:
        turn.change(who, "received", upshot.gear, gear=sheet.gear + new_items(catalogue, upshot.gear))
    if upshot.injury or upshot.hp:
        sheet = turn.state.crew[who]
        injuries = (*sheet.injuries, *filter(None, [upshot.injury]))
        most = profile(catalogue, replace(sheet, injuries=injuries)).max_hp
        how: ev.Change = "healed" if upshot.hp > 0 else "hurt"
        turn.change(who, how, injuries=injuries, hp=max(1, min(most, sheet.hp + upshot.hp)))
    if xp := max(upshot.xp, -turn.state.xp):
        turn.emit(ev.Experienced(xp))


def _to_the_mecha(turn: Turn, upshot: Upshot) -> None:
    state = turn.state
    for gauge, by in zip(GAUGES, (upshot.structure, upshot.strain), strict=True):
        wear = state.mecha.wear(gauge)
        if (grade := max(0, min(WORST_GRADE, wear.grade + by))) != wear.grade:
            turn.emit(ev.Regraded(gauge, replace(wear, grade=grade)))
    if upshot.mends == "part" and state.mended.offline:
        turn.emit(ev.Finished(Work(next(iter(state.mended.offline)), None, state.hour, True)))
    if upshot.mends == "mod" and (faults := state.mended.faults):
        worst = max(faults, key=lambda key: faults[key].difficulty)
        turn.emit(ev.Finished(Work(None, worst, state.hour, True)))
    for salvage in SALVAGE:
        if units := max(upshot.salvage, -state.stores[salvage]):
            turn.emit(ev.Stocked(salvage, units, "gained" if units > 0 else "given"))


def _to_the_books(turn: Turn, who: int, upshot: Upshot) -> None:
    turn.earn(max(0, upshot.cash), "windfall")
    turn.charge(max(0, -upshot.cash), "costs")
    for member in turn.state.debtors:
        more = upshot.debt if member == who else upshot.others_debt
        turn.borrow(member, max(0, more), "costs")
        turn.write_off(member, max(0, -more))
    if upshot.strikes < 0 and turn.state.berths[who].strikes:
        turn.emit(ev.StrikeLifted(who))
    turn.delay(upshot.days, "incident")


def _reposted(turn: Turn, posting: Posting, upshot: Upshot) -> Posting:
    if not isinstance(posting, MatchPosting):
        reward = max(0, posting.reward + upshot.bonus)
        return replace(posting, reward=reward, contract=replace(posting.contract, reward=reward))
    mods = posting.rival_mods
    others = [key for key in unowned_mods(turn.state) if key not in mods]
    if upshot.rival_mods > 0 and others and len(mods) < MOST_RIVAL_MODS:
        return replace(posting, rival_mods=(*mods, turn.pick(others)))
    return replace(posting, rival_mods=mods[:-1]) if upshot.rival_mods < 0 else posting
