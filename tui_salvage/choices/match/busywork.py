"""The decisions that the screens play automatically, because they offer no real choice."""

from tui_salvage.engine import Action, Load, Retreat, State, Step, legal_actions
from tui_salvage.engine.events import Collapsed, Handed, Hit, MobActed, ModActed
from tui_salvage.engine.foresight import best_case, load_odds
from tui_salvage.engine.prospects import usual_load


def unasked(step: Step, is_fighting_on: bool = True) -> Action | None:
    """The action to play automatically after this step. None if the person must be asked."""
    return step.action if is_fighting_on and fights_on(step) else foregone(step.state)


def was_asked(before: Step, step: Step) -> bool:
    """Whether the player chose this step's action, as far as the log can tell, or it was automatic."""
    return not foregone(before.state) and step.action != unasked(before)


def foregone(state: State) -> Action | None:
    """The action that needs no asking: the only legal one, or a certain throw with no real alternative."""
    legal = legal_actions(state)
    if len(legal) == 1:
        return legal[0]
    if state.phase not in ("fight", "attack", "defend"):
        return None
    load = Load(usual_load(state))
    if load_odds(state, load.dice) < 1:
        return None
    if state.phase != "fight":
        return load
    here = state.nodes[state.mover.at]
    may_as_well_leave = Retreat() in legal and not (here.dice or here.scrap)
    return None if may_as_well_leave or _winning_hurts(state, load) else load


def fights_on(step: Step) -> bool:
    """Whether to throw the same dice again unasked: they hit, the mob stands, and winning does no harm."""
    has_hit = any(isinstance(event, Hit) for event in step.events)
    if not (isinstance(step.action, Load) and has_hit and step.state.phase == "fight"):
        return False
    return not _winning_hurts(step.state, step.action)


def _winning_hurts(state: State, load: Load) -> bool:
    """Whether beating the mob with no further miss would cost anything, or end in a collapse."""
    return any(
        isinstance(event, Collapsed)
        or (isinstance(event, MobActed | ModActed) and min(event.fuel, event.hp) < 0)
        or (isinstance(event, Handed) and event.source in ("haul", "bank"))
        for event in best_case(state, load)[0]
    )
