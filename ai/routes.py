"""The ways across the board, as tables of node numbers that many states can look up at once."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.engine import Node, Seat, other
from tui_salvage.engine.board import CAMPS, DISTANCE, NEIGHBOURS, NODES, SEATS, SITES

SHORTEST_RUN = min(DISTANCE[CAMPS[0]][site] for site in SITES)
LONGEST_RUN = SHORTEST_RUN + 2
NOWHERE = len(NODES)
"""The number that fills out a short route."""

Route = tuple[Node, ...]


@cache
def runs(start: Node, seat: Seat) -> tuple[Route, ...]:
    """Each short way to a site or the rival's camp, passing no node twice and no camp."""
    found = []
    partial: list[Route] = [()]
    for route in partial:
        if len(route) == LONGEST_RUN:
            break
        for near in NEIGHBOURS[route[-1] if route else start]:
            if near in SITES or near == CAMPS[other(seat)]:
                found.append((*route, near))
            elif near not in (*route, start, CAMPS[seat]):
                partial.append((*route, near))
    return tuple(found)


def raids(start: Node, seat: Seat) -> list[Route]:
    """The shortest ways to the rival's camp."""
    left = DISTANCE[CAMPS[other(seat)]]
    nearer = [near for near in NEIGHBOURS[start] if left[near] < left[start]]
    return [(near, *rest) for near in nearer for rest in raids(near, seat)] or [()]


def route_table(ways: Callable[[Node, Seat], Sequence[Route]]) -> Array:
    """Node numbers by step, route and place, a place being `seat * len(NODES) + start`.

    Where a place has fewer routes than another, they repeat; where it has none, it goes NOWHERE.
    """
    every = [ways(start, seat) or [()] for seat in SEATS for start in NODES]
    steps, most = max(len(route) for routes in every for route in routes), max(map(len, every))
    table = np.full((steps, most, len(every)), NOWHERE)
    for place, routes in enumerate(every):
        for column in range(most):
            route = routes[column % len(routes)]
            table[: len(route), column, place] = [NODES.index(node) for node in route]
    return table


@cache
def slips_past(prey: Node, hunter: Node, seat: Seat, moves: int, has_the_move: bool) -> bool:
    """Whether a mecha can close its run within so many moves with no clash, however it is chased."""
    if not has_the_move:
        return all(near != prey and slips_past(prey, near, seat, moves, True) for near in NEIGHBOURS[hunter])
    return moves > 0 and any(
        near in SITES or near == CAMPS[other(seat)] or slips_past(near, hunter, seat, moves - 1, False)
        for near in NEIGHBOURS[prey]
        if near != hunter
    )
