"""What a member could do now, with any approach that it needs and its exact odds."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.dice import Check
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.expenses import Amendment, Expense, can_claim
from tui_salvage.boarding.orders.moving import Walk, as_known, destinations, moves_left, woken_by
from tui_salvage.boarding.orders.notation import EXPENSES, ORDERS
from tui_salvage.boarding.sight import can_hold, engaged_with, threats, touches
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import Cell, Routes, distance
from tui_salvage.core.chance import BestLuck


class PossibleOrder(Struct, frozen=True, dict=True):
    """An order that a member could give, with the walk that it needs and its test.

    `state` is the one in which the order is given: after the approach, if that goes as planned.
    """

    order: Order
    approach: Walk | None
    check: Check | None
    state: State

    @cached_property
    def forecast(self) -> list[ev.Event]:
        """What the order would lead to among the figures that the crew can place, if every die is high."""
        turn = Turn(as_known(self.state), BestLuck())
        self.order.play(turn)
        return turn.events


class Reach:
    """What a member could do, from where they stand or else from the nearest safe cell that will do."""

    def __init__(self, state: State, member: Figure) -> None:
        self.state, self.member, self._known = state, member, as_known(state)

    def option(self, order: Order) -> PossibleOrder | None:
        if (here := self.option_from(self.member.at, order)) or (focus := order.focus(self.state)) is None:
            return here
        near = (cell for cell in self.stands if distance(cell, focus) <= order.reach)
        return next(filter(None, (self.option_from(cell, order) for cell in near)), None)

    def option_from(self, cell: Cell, order: Order) -> PossibleOrder | None:
        """An order as the member would give it from a cell, if they could."""
        walk = None if cell == self.member.at else Walk(self.member.id, cell)
        there = self.at(cell) if walk else self.state
        if order.objection(there) is not None:
            return None
        # A shot is into melee even if the crew cannot see whom its target is fighting.
        check = order.check(replace(there, figures={**self.state.figures, **there.figures}))
        return PossibleOrder(order, walk, check, there)

    def at(self, cell: Cell) -> State:
        """The state that the crew knows, as if the member had walked to a cell and met nothing on the way."""
        state, member, reach = self._known, self.member, self._destinations[0]
        activation = state.activation_of(member.id)
        if state.activation and state.activation.who != member.id:
            state = ev.Finished(state.activation.who).apply(state)
        for sleeper in woken_by(state, member, reach.path(cell)):
            state = ev.Woke(sleeper.id, cell).apply(state)
        for step in reach.path(cell):
            if state.doors.get(step) == "closed":
                state = ev.DoorChanged(step, "open").apply(state)
        state = ev.Stepped(member.id, cell).apply(state)
        moves = activation.moves - reach.cost[cell]
        return replace(state, activation=replace(activation, moves=moves, moved=True))

    @cached_property
    def _destinations(self) -> tuple[Routes, list[Cell]]:
        return destinations(self.state, self.member)

    @cached_property
    def stands(self) -> list[Cell]:
        """Where the member can get to and still act, without breaking from melee or crossing fire.

        The nearest come first, but last any that are beside a hostile or wake one.
        """
        state, member = self.state, self.member
        if any(map(can_hold, engaged_with(state, member))) or state.activation_of(member.id).spent:
            return []
        (reach, cells), most = self._destinations, moves_left(state, member)[0]
        near = [cell for cell in cells if 0 < reach.cost[cell] <= most]
        safe = [cell for cell in near if not (state.fires and set(reach.path(cell)) & set(state.fires))]
        enemies = threats(state)

        def risk(cell: Cell) -> tuple[int, int, int]:
            beside = sum(touches(state, cell, enemy.at) for enemy in enemies)
            return beside, len(woken_by(state, member, reach.path(cell))), reach.cost[cell]

        return sorted(safe, key=risk)


def options(state: State, member: Figure, kinds: Iterable[type[Order]] = ORDERS) -> Iterator[PossibleOrder]:
    """The orders that a member could give, but for those that can be aimed at any cell."""
    orders = (order for kind in kinds for order in kind.candidates(state, member))
    return filter(None, map(Reach(state, member).option, orders))


def expenses(state: State) -> Iterator[Expense]:
    """Every Expense that someone could claim now."""
    for kind in EXPENSES:
        for member in state.crew:
            if can_claim(state, member):
                yield from (claim for claim in kind.candidates(state, member) if not claim.objection(state))


def calls_for_expense(state: State, events: Iterable[ev.Event]) -> bool:
    """Whether play should pause after these events: on a fumble, an incoming critical or a Downing blow."""
    return any(_is_grave(state, event) for event in events) and any(
        isinstance(claim, Amendment) for claim in expenses(state)
    )


def _is_grave(state: State, event: ev.Event) -> bool:
    match event:
        case ev.Rolled(roll, kept=False) if roll.outcome == "fumble":
            return state.figures[roll.who].is_crew
        case ev.Rolled(roll, kept=False) if roll.outcome == "critical":
            return state.latest is not None and roll.who in state.latest.assailants
        case ev.Downed(who):
            # Missing the shuttle is no blow.
            return state.figures[who].is_crew and state.figures[who].exit != "stranded"
        case ev.Died(who):
            return state.figures[who].is_crew
    return False
