"""The damage report: which events of a match caused what."""

from itertools import groupby

from tui_salvage.campaign import events as ev
from tui_salvage.campaign.mecha import LOCATIONS, MOST_OFFLINE
from tui_salvage.campaign.state import State
from tui_salvage.words.campaign.names import OFFLINE_EFFECTS, mod_name
from tui_salvage.words.names import counted, listed, mob_name, sentence


def _knock(state: State, knock: ev.Knock) -> str:
    what = {
        "wound": f"HP lost to the {mob_name(state.box.components, knock.mob)}" if knock.mob else "HP lost",
        "clash": "a lost clash",
        "strike": "a strike on your base",
        "ran dry": "running dry",
        "collapse": "a collapse",
        "conceded": "conceding",
        "moves": "FUEL spent on moves",
    }[knock.cause]
    return what if knock.cause == "moves" else f"{what} in round {knock.round}"


def worn(before: State, event: ev.Worn) -> str:
    terms, was, now = before.box.terms, before.mecha.wear(event.gauge), event.wear
    divisor = terms.structure_divisor if event.gauge == "structure" else terms.stress_divisor
    if not event.knocks:
        return f"{sentence(event.gauge)} takes no damage, and stays at grade {now.grade}."
    causes = [
        f"{sum(knock.points for knock in knocks)} for {cause}"
        for cause, knocks in groupby(event.knocks, key=lambda knock: _knock(before, knock))
    ]
    causes += [f"{was.carry} from before"] * bool(was.carry)
    grade = (
        f"goes from grade {was.grade} to {now.grade}"
        if now.grade > was.grade
        else f"stays at grade {now.grade}"
    )
    penalty = f" ({'HP' if event.gauge == 'structure' else 'FUEL'} -{now.penalty})" * bool(now.penalty)
    points = f"{counted(divisor, 'point')} make a grade, and {now.carry} carry over"
    return f"{sentence(event.gauge)} {grade}{penalty}: {listed(causes)}. {points}."


def critical(after: State, event: ev.Broke | ev.WentOffline | ev.Glanced) -> str:
    count = f", at {after.box.terms.hp_for_a_critical} HP a critical" * (event.cause.cause == "wound")
    cause = f"Critical from {_knock(after, event.cause)}{count}"
    if isinstance(event, ev.Broke):
        state = after.mecha.faults[event.mod].state
        return f"{cause}: {mod_name(after, event.mod)} is {sentence(state)} (DS {event.difficulty})."
    name = LOCATIONS[event.location].name
    if isinstance(event, ev.WentOffline):
        component = after.mecha.failed_component(event.location).name
        return f"{cause}: {name} offline, with a failed {component} ({OFFLINE_EFFECTS[event.location]})."
    why = (
        "offline already"
        if event.location in after.mecha.offline
        else f"spared, as {MOST_OFFLINE} parts are out"
    )
    return f"{cause}: {name} {why}."
