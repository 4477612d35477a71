"""The damage report: which events of a match caused what."""

from collections.abc import Sequence

from tui_salvage.campaign import events as ev
from tui_salvage.campaign.mecha import LOCATIONS, MOST_OFFLINE
from tui_salvage.campaign.state import State
from tui_salvage.words.campaign.names import OFFLINE_EFFECTS, mod_name, penalty_text
from tui_salvage.words.match.names import mob_name
from tui_salvage.words.names import counted, listed, sentence

_CAUSES = {
    "wound": "a mob",
    "clash": "losing a clash",
    "strike": "a raid on your base",
    "ran dry": "running dry",
    "collapse": "a collapse",
    "conceded": "conceding",
    "moves": "FUEL spent on moves",
}


def _cause(state: State, knock: ev.Knock) -> str:
    if knock.mob:
        return f"the {mob_name(state.box.components, knock.mob)}"
    return _CAUSES[knock.cause]


def _shares(state: State, knocks: Sequence[ev.Knock]) -> list[str]:
    """Such as `2 from the Rust Mite (rounds 5, 11)`."""
    by_cause: dict[str, list[ev.Knock]] = {}
    for knock in knocks:
        by_cause.setdefault(_cause(state, knock), []).append(knock)
    shares = []
    for cause, alike in by_cause.items():
        rounds = list(dict.fromkeys(str(knock.round) for knock in alike if knock.cause != "moves"))
        when = f" (round{'s' * (len(rounds) > 1)} {', '.join(rounds)})" * bool(rounds)
        shares.append(f"{sum(knock.points for knock in alike)} from {cause}{when}")
    return shares


def worn(before: State, event: ev.Worn) -> str:
    terms, was, now = before.box.terms, before.mecha.wear(event.gauge), event.wear
    divisor = terms.divisor(event.gauge)
    if not event.knocks:
        return f"{sentence(event.gauge)} takes no damage, and stays at grade {now.grade}."
    shares = _shares(before, event.knocks) + [f"{was.carry} carried over"] * bool(was.carry)
    grade = f"goes from grade {was.grade} to" if now.grade > was.grade else "stays at grade"
    points = counted(was.carry + sum(knock.points for knock in event.knocks), "point")
    return (
        f"{sentence(event.gauge)} {grade} {now.grade}{penalty_text(event.gauge, now)}. "
        f"It took {points}, at {divisor} a grade: {listed(shares)}."
    )


def critical(after: State, event: ev.Broke | ev.WentOffline | ev.Glanced, number: int) -> str:
    knock, every = event.cause, after.box.terms.hp_for_a_critical
    count = f"{every} HP lost, the last to " * (knock.cause == "wound")
    cause = f"Critical {number}, from {count}{_cause(after, knock)} (round {knock.round})"
    if isinstance(event, ev.Broke):
        state = after.mecha.faults[event.mod].state
        return f"{cause}: {mod_name(after, event.mod)} is {sentence(state)}."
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
