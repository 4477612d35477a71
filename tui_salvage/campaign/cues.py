"""Which incident follows a contract, and whom it is about."""

from collections.abc import Mapping, Sequence

from tui_salvage.boarding.catalogue import skills_to_learn
from tui_salvage.boarding.debrief import Debrief, credits_in
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.state import State
from tui_salvage.campaign.terms import Cue, Incident
from tui_salvage.campaign.turn import Turn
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
    """Whether it could be about this member. They must be able to learn whatever it teaches."""
    if who not in state.debtors:
        return False
    learnable = (None, *skills_to_learn(state.box.catalogue, state.crew[who]))
    return all(upshot.skill in learnable for option in incident.options for upshot in option.upshots)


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
