"""A wreck with all that is in it, and whether its job can be completed."""

from collections.abc import Collection, Sequence
from itertools import permutations
from typing import NamedTuple

from tui_salvage.boarding.grid import Cell, around
from tui_salvage.boarding.wreck import CRATE, FLOOR, WALL, Fixture, Wreck, routes, steps

LONGEST_ROUTE = 36


class Layout(NamedTuple):
    wreck: Wreck
    fixtures: tuple[Fixture, ...]
    fires: tuple[Cell, ...]
    hostiles: tuple[tuple[str, Cell], ...]
    items: tuple[tuple[str, Cell], ...]


def is_completable(layout: Layout) -> bool:
    """Whether everything can be reached on foot and round the fires, by a route that is short enough."""
    tiles = layout.wreck.tiles
    blocked = {*layout.fires, *(fixture.at for fixture in layout.fixtures)}
    if steps(tiles).keys() - blocked - routes(tiles, layout.wreck.entry, blocked).cost.keys():
        return False
    # The hull never tears beside a wall, so a place to stand there cannot be lost.
    has_footing = all(
        any(is_by_wall(tiles, cell) for cell in _beside(tiles, fixture.at, blocked))
        for fixture in layout.fixtures
    )
    is_short = has_footing and route_length(layout, blocked) <= LONGEST_ROUTE
    return is_short and _survives_a_breach(layout, blocked)


def _survives_a_breach(layout: Layout, blocked: set[Cell]) -> bool:
    """Whether every goal and exit can still be reached, wherever a grenade holes the hull."""
    wreck, goals, near = layout.wreck, _goals(layout), steps(layout.wreck.tiles)
    # There is always a way round a hole that has nothing beside it.
    beside_something = {cell for at in {*blocked, *goals} for cell in near[at]}
    for hole in beside_something - blocked:
        if wreck.tiles[hole] == FLOOR and not is_by_wall(wreck.tiles, hole):
            reached = routes(wreck.tiles, wreck.entry, blocked | {hole}).cost.keys()
            places = ([goal, *_beside(wreck.tiles, goal, blocked)] for goal in goals)
            if not reached >= set(wreck.exits) or any(reached.isdisjoint(cells) for cells in places):
                return False
    return True


def _goals(layout: Layout) -> list[Cell]:
    fixtures = [fixture.at for fixture in layout.fixtures if fixture.is_goal]
    return fixtures + [at for key, at in layout.items if key == "cargo"]


def is_by_wall(tiles: Sequence[str], cell: Cell) -> bool:
    return any(tiles[near] == WALL for near in around(cell))


def _beside(tiles: str, cell: Cell, blocked: Collection[Cell]) -> list[Cell]:
    """Where one can stand to work on it."""
    return [near for near in steps(tiles)[cell] if near not in blocked and tiles[near] != CRATE]


def route_length(layout: Layout, blocked: Collection[Cell]) -> int:
    """The movement from the entry, by each goal in the best order, to an exit.

    A Purge's goal is its first pack.
    """
    wreck = layout.wreck
    from_entry = routes(wreck.tiles, wreck.entry, blocked).cost

    def length(order: Sequence[Cell]) -> int:
        total, costs = 0, from_entry
        for goal in order:
            stop = min(_beside(wreck.tiles, goal, blocked) or [goal], key=costs.__getitem__)
            total, costs = total + costs[stop], routes(wreck.tiles, [stop], blocked).cost
        return total + min(costs[cell] for cell in wreck.exits)

    return min(map(length, permutations(_goals(layout) or [layout.hostiles[0][1]])))
