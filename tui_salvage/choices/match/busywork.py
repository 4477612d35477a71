"""The decisions that the screens play automatically, because they offer no real choice."""

from tui_salvage.engine import Action, Load, Retreat, State, Step, legal_actions
from tui_salvage.engine.events import Collapsed, Handed, Hit, MobActed, ModActed
from tui_salvage.engine.foresight import best_case, load_odds, outcomes, whole_fight_odds
from tui_salvage.engine.prospects import usual_load


def unasked(step: Step, is_fighting_on: bool = True, is_pausing: bool = False) -> Action | None:
    """The action to play automatically after this step. None if the person must be asked.

    `is_pausing` is whether they asked for one throw only, and so for the chance to pull back.
    """
    if is_pausing and Retreat() in legal_actions(step.state):
        return None
    return foregone(step.state) or (step.action if is_fighting_on and fights_on(step) else None)


def was_asked(before: Step, step: Step) -> bool:
    """Whether the player chose this step's action, as far as the log can tell, or it was automatic."""
    return not unasked(before, is_pausing=True) and step.action != unasked(before)


def foregone(state: State) -> Action | None:
    """The action that needs no asking: the only legal one, or a sure throw in a clash or a certain fight."""
    legal = legal_actions(state)
    if len(legal) == 1:
        return legal[0]
    if state.phase not in ("fight", "attack", "defend"):
        return None
    load = usual_load(state)
    is_certain = load_odds(state, load) == 1 and (
        state.phase != "fight" or whole_fight_odds(state, load) == 1
    )
    return Load(load) if is_certain else None


def starts_certain_fight(state: State, action: Action) -> bool:
    """Whether a move starts a fight of several throws that would all play themselves."""
    there = outcomes(state, action)[0].step.state
    if there.phase != "fight" or not (load := foregone(there)) or whole_fight_odds(there) < 1:
        return False
    return outcomes(there, load)[0].step.state.phase == "fight"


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
