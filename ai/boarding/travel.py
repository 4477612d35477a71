"""Takes the whole squad to a landmark, one order at a time, for as long as nothing needs the player."""

from tui_salvage.ai.boarding.landmarks import Landmark, landmarks
from tui_salvage.ai.boarding.paths import (
    FAR,
    Distances,
    advance,
    distances,
    is_late,
    lead_limit,
    steps_left,
    stops,
)
from tui_salvage.boarding.options import options
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.handling import Take
from tui_salvage.boarding.orders.moving import End, Leave, moves_left
from tui_salvage.boarding.orders.working import Diagnose, Hack, Loot, Repair, Strip, Weld
from tui_salvage.boarding.sight import visible_hostiles
from tui_salvage.boarding.state import Figure, State

__all__ = ["ARRIVED", "CONTACT", "Landmark", "landmarks", "next_step"]

ARRIVED = "arrived"
CONTACT = "contact"
_WORK = (Hack, Repair, Weld, Loot, Diagnose, Strip, Take)


def next_step(state: State, landmark: Landmark) -> Action | str:
    """The next order, or the reason to stop. The caller plays `Proceed` while nobody is ready."""
    if not state.ready:
        return "the job is over" if state.is_over else "the crew must wait"
    if reason := _contact(state) or _trouble(state):
        return reason
    left = distances(state, landmark.spots)
    far = {member.id: steps_left(state, left, member.at) for member in state.ready}
    if FAR in far.values():
        through = distances(state, landmark.spots, through_fire=True)
        return "fire in the way" if all(m.at in through for m in state.ready) else "no way through"
    # Whoever has begun must finish, and then those in front go first, to make room.
    begun = state.activation.who if state.activation else None
    squad = sorted(state.ready, key=lambda member: (member.id != begun, far[member.id]))
    if landmark.is_exit:
        member = squad[0]
        leave = Leave(member.id)
        return _march(state, member, left) if leave.objection(state) else leave

    def can_work(member: Figure) -> bool:
        return not state.activation_of(member.id).spent and far[member.id] <= moves_left(state, member)[0]

    behind = [member for member in squad if not can_work(member)]
    if not behind or (squad[0].id == begun and can_work(squad[0])):
        return _step_up(state, squad, landmark, left)
    if any(is_late(state, member, with_oxygen=True) for member in squad):
        return "time is short"
    return _march(state, behind[0], left)


def _march(state: State, member: Figure, left: Distances) -> Action:
    return advance(state, member, left, stops(state, member), lead_limit(state, left)) or End(member.id)


def _step_up(state: State, squad: list[Figure], landmark: Landmark, left: Distances) -> Action | str:
    """The order that closes the last of the way.

    Only the ablest goes the last few cells, since an order to the next would end their activation.
    """
    workers = squad[:1] if state.activation else squad
    found = [
        option
        for member in workers
        for option in options(state, member, _WORK)
        if option.order.focus(state) == landmark.at
    ]
    if found:
        best = max(found, key=lambda option: (option.check.odds if option.check else 1, not option.approach))
        return best.approach or ARRIVED
    if any(left.get(member.at) == 0 for member in squad):
        return ARRIVED
    most = moves_left(state, squad[0])[0]
    cells = {cell: cost for cell, cost in stops(state, squad[0]).items() if cost <= most}
    return advance(state, squad[0], left, cells) or ARRIVED


def _contact(state: State) -> str | None:
    is_new = bool(state.latest and state.latest.revealed)
    seen = [hostile for hostile in visible_hostiles(state) if hostile.is_up]
    is_threatened = any(is_new or (h.is_alert and "fleeing" not in h.statuses) for h in seen)
    return CONTACT if is_threatened else None


def _trouble(state: State) -> str | None:
    """What should stop the squad.

    Only what the squad has the means to mend, or it could never travel again.
    """
    aboard = [member for member in state.crew if member.is_aboard]
    has_medkit = any(member.effects["medkit"] for member in aboard)
    has_patch = any(member.effects["patch"] for member in aboard if member.is_up)
    mendable = ("burning", "bleeding", "poisoned") if has_medkit else ("burning",)
    for member in aboard:
        name = member.sheet.name
        if member.fate == "downed" and has_medkit and not member.effects["android"]:
            return f"{name} is Downed"
        if member.is_up and (status := next((s for s in mendable if s in member.statuses), None)):
            return f"{name} is {status}"
        if member.is_up and member.breached and has_patch:
            return f"{name}'s suit is breached"
    return None
