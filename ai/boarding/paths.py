"""How far things are on the wreck's plan, and a member's best move towards them."""

from collections.abc import Iterable, Mapping

from tui_salvage.boarding.orders.moving import Walk, destinations, is_laden, moves_left
from tui_salvage.boarding.sight import barriers
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import CRATE, FAR, LAST_ROUND, Cell, distances_over, steps

LEAD = 3
"""How far anyone may get ahead of the squad's last member."""
SPARE_STEPS = 2
"""Allowed on the way out for crates and friends in the way."""

Distances = Mapping[Cell, int]


def distances(state: State, goals: Iterable[Cell], through_fire: bool = False) -> Distances:
    """The movement from each cell to the nearest goal. Figures are left out, since they move."""
    blocked = frozenset(barriers(state).union(() if through_fire else state.fires))
    return distances_over(state.wreck.tiles, tuple(goal for goal in goals if goal not in blocked), blocked)


def steps_left(state: State, left: Distances, at: Cell) -> int:
    """The movement from a cell to the goal, even from one that routes avoid, such as a fire."""
    if at in left:
        return left[at]
    return min((left[near] + 1 for near in steps(state.wreck.tiles)[at] if near in left), default=FAR)


def beside(state: State, at: Cell) -> list[Cell]:
    """Where someone can stand to touch a cell."""
    tiles = state.wreck.tiles
    return [cell for cell in (at, *steps(tiles)[at]) if tiles[cell] != CRATE]


def stops(state: State, member: Figure) -> dict[Cell, int]:
    """Where a member can end a move without crossing fire, its own cell first, and what each costs."""
    reach, cells = destinations(state, member)
    cost = (reach.preferred or reach).cost
    return {member.at: 0} | {cell: cost[cell] for cell in cells if cell in cost}


def lead_limit(state: State, left: Distances) -> int:
    """The nearest to the goal that anyone may get this round, and still be with the squad."""
    ready = {member.id for member in state.ready}
    rear = [
        far - (moves_left(state, member)[1] if member.id in ready else 0)
        for member in state.crew
        if member.is_up and (far := steps_left(state, left, member.at)) < FAR
    ]
    return max(rear, default=0) - LEAD


def advance(
    state: State, member: Figure, left: Distances, cells: Mapping[Cell, int], limit: int = 0
) -> Walk | None:
    """A walk towards the goal.

    To whichever of the cells is nearest the goal, down to `limit`. None if none is any nearer.
    """
    limit, near = max(0, limit), steps(state.wreck.tiles)
    here = steps_left(state, left, member.at)

    def rank(cell: Cell) -> tuple[int, int]:
        is_doorway = len(near[cell]) <= 2 or cell in state.doors
        return max(left[cell], limit) + is_doorway, cells[cell]

    nearer = [cell for cell in cells if left.get(cell, FAR) < here] if here > limit else []
    return Walk(member.id, min(nearer, key=rank)) if nearer else None


def range_left(state: State, member: Figure, with_oxygen: bool = False) -> int:
    """How far from an airlock a member can end this round, and still catch the shuttle."""
    rounds = LAST_ROUND - state.round
    moves = rounds * (1 if is_laden(member) else 2) + min(rounds, member.oxygen) * with_oxygen
    return moves * member.profile.move - SPARE_STEPS


def is_late(state: State, member: Figure, with_oxygen: bool = False) -> bool:
    """Whether a member must start for the shuttle this round."""
    way_out = distances(state, state.wreck.exits)
    return steps_left(state, way_out, member.at) > range_left(state, member, with_oxygen)
