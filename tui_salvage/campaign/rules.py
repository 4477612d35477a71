"""Starting a campaign, and playing one action of it."""

from typing import get_args

from tui_salvage import engine
from tui_salvage.boarding.crew import enlist, quick_plans
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.crew import join
from tui_salvage.campaign.actions.flow import Concede, Settle
from tui_salvage.campaign.contracts import post_board, unowned_mods
from tui_salvage.campaign.settlement import Played, settle
from tui_salvage.campaign.state import SALVAGE, Applicant, RivalStyle, State
from tui_salvage.campaign.terms import Box
from tui_salvage.campaign.turn import SEEDS, Turn
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import Chance
from tui_salvage.core.step import StepOf

FIRST_STORES = 2
FIRST_MODS, FIRST_EQP = 2, 1


class Step(StepOf[Action, ev.Event, State], frozen=True):
    pass


def set_up(box: Box, chance: Chance) -> Step:
    """Start a campaign with the quick crew, whose members can be made anew until it signs on."""
    turn = Turn(State(box), chance)
    for who, plan in enumerate(quick_plans(box.catalogue, turn), start=1):
        applicant = Applicant(plan.name, plan.flaw, str(turn.pick(SEEDS)))
        join(turn, who, enlist(box.catalogue, plan, box.terms.lease), applicant)
    for _ in range(FIRST_MODS):
        cards = [key for key in unowned_mods(turn.state) if box.eqp(key) == FIRST_EQP]
        turn.emit(ev.MovedMod(turn.pick(cards), "fitted"))
    for salvage in SALVAGE:
        turn.emit(ev.Stocked(salvage, FIRST_STORES, "issued"))
    turn.emit(ev.MetRival(turn.pick(get_args(RivalStyle))))
    post_board(turn)
    return Step(None, turn.events, turn.state)


def is_played_out(played: Played) -> bool:
    end = played[-1].state
    return end.result is not None if isinstance(end, engine.State) else end.is_over


def decide(state: State, action: Action, chance: Chance, played: Played = ()) -> Step:
    """Play one action.

    Raises IllegalActionError if it is not allowed. `played` are the steps of the contract under way.
    """
    if objection := action.objection(state) or _untimely(action, played):
        raise IllegalActionError(f"cannot {action}: {objection}")
    turn = Turn(state, chance)
    turn.spend(action.price(state), action.spends_on, action.debtor(state))
    if isinstance(action, Settle):
        settle(turn, played)
    else:
        action.play(turn)
    return Step(action, turn.events, turn.state)


def _untimely(action: Action, played: Played) -> str | None:
    if not isinstance(action, Settle):
        return None
    if not played:
        return "the contract has not begun"
    if isinstance(action, Concede):
        return "the match is over" if is_played_out(played) else None
    return None if is_played_out(played) else "the contract is not over"
