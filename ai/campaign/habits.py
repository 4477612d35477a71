"""How the crew behaves aboard a wreck under each habit."""

from collections.abc import Callable
from functools import partial

from tui_salvage.ai.boarding import autoplay
from tui_salvage.ai.campaign import Habit
from tui_salvage.boarding.orders.aiding import Heal
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.moving import End, Leave, Walk, destinations
from tui_salvage.boarding.rounds import GOAL_ITEMS
from tui_salvage.boarding.state import State
from tui_salvage.boarding.wreck import EXIT

Conduct = Callable[[State], Action]


def conduct(habit: Habit, start: State) -> Conduct:
    """What chooses the crew's orders in the job that starts so."""
    if habit == "walk-out" and start.contract.objective != "vault":
        return _walk_out
    if habit == "sacrifice":
        return partial(_abandon, max(start.crew, key=lambda member: member.sheet.debt).id)
    return autoplay.choose


def _walk_out(state: State) -> Action:
    leave = Leave(state.ready[0].id)
    return autoplay.choose(state) if leave.objection(state) else leave


def _abandon(victim: str, state: State) -> Action:
    """Play the job as usual, but never heal the victim, who stays aboard unless they carry the job itself."""
    order, member = autoplay.choose(state), state.figures[victim]
    if isinstance(order, Heal) and order.friend == victim:
        return End(order.who)
    if getattr(order, "who", None) != victim or any(map(member.sheet.item, GOAL_ITEMS.values())):
        return order
    tiles = state.wreck.tiles
    if isinstance(order, Leave):
        inside = [Walk(victim, cell) for cell in destinations(state, member)[1] if tiles[cell] != EXIT]
        return next((walk for walk in inside if not walk.objection(state)), End(victim))
    return End(victim) if isinstance(order, Walk) and tiles[order.to] == EXIT else order
