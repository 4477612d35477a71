"""What a member could do now, with any approach that it needs and its exact odds."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.dice import Check
from tui_salvage.boarding.grid import Cell, distance
from tui_salvage.boarding.notation import EXPENSES, ORDERS
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.expenses import Amendment, Expense, can_claim
from tui_salvage.boarding.orders.moving import Walk, destinations, moves_left
from tui_salvage.boarding.sight import engaged_with
from tui_salvage.boarding.state import Figure, State


class Option(Struct, frozen=True):
    """`state` is the one in which the order is given: after the approach, if that goes as planned."""

    order: Order
    approach: Walk | None
    check: Check | None
    state: State


def standing_at(state: State, member: Figure, cell: Cell, cost: int = 0) -> State:
    """The state with a member on another cell.

    As if the member had walked there for that much movement, and met nothing on the way.
    """
    activation = state.activation_of(member.id)
    state = ev.Stepped(member.id, cell).apply(state)
    if state.doors.get(cell) == "closed":
        state = ev.DoorChanged(cell, "open").apply(state)
    return replace(state, activation=replace(activation, moves=activation.moves - cost, moved=True))


def options(state: State, member: Figure, kinds: Iterable[type[Order]] = ORDERS) -> Iterator[Option]:
    """The orders that a member could give.

    Each from where the member stands, or else from the nearest safe cell that will do.
    """
    stands: list[tuple[Cell, int]] | None = None
    for kind in kinds:
        for order in kind.candidates(state, member):
            if order.objection(state) is None:
                yield Option(order, None, order.check(state), state)
            elif (focus := order.focus(state)) is not None:
                stands = _stands(state, member) if stands is None else stands
                if option := _approached(state, member, order, focus, stands):
                    yield option


def _approached(
    state: State, member: Figure, order: Order, focus: Cell, stands: Sequence[tuple[Cell, int]]
) -> Option | None:
    for cell, cost in stands:
        if distance(cell, focus) <= order.reach:
            there = standing_at(state, member, cell, cost)
            if order.objection(there) is None:
                return Option(order, Walk(member.id, cell), order.check(there), there)
    return None


def _stands(state: State, member: Figure) -> list[tuple[Cell, int]]:
    """Where it can get to and still act, without breaking from melee or crossing fire."""
    if engaged_with(state, member) or state.activation_of(member.id).spent:
        return []
    reach, cells = destinations(state, member)
    most = moves_left(state, member)[0]
    near = [cell for cell in cells if 0 < reach.cost[cell] <= most]
    safe = [cell for cell in near if not (state.fires and set(reach.path(cell)) & set(state.fires))]
    return sorted(((cell, reach.cost[cell]) for cell in safe), key=lambda stand: stand[1])


def expenses(state: State) -> Iterator[Expense]:
    """Every Expense that someone could claim now."""
    for kind in EXPENSES:
        for member in state.crew:
            if can_claim(state, member):
                yield from (
                    claim for claim in kind.candidates(state, member) if claim.objection(state) is None
                )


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
