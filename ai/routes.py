"""The ways across the board to a place where a run can close."""

from functools import cache

from tui_salvage.engine import Node, Seat, other
from tui_salvage.engine.board import CAMPS, DISTANCE, NEIGHBOURS, SITES

SHORTEST_RUN = min(DISTANCE[CAMPS[0]][site] for site in SITES)
LONGEST_ROUTE = SHORTEST_RUN + 2

Route = tuple[Node, ...]


@cache
def routes(start: Node, seat: Seat, moves: int) -> tuple[Route, ...]:
    """Each way to a site or the rival's camp in at most `moves`, passing no node twice and no camp."""
    found = []
    partial: list[Route] = [()]
    for route in partial:
        if len(route) == moves:
            break
        for near in NEIGHBOURS[route[-1] if route else start]:
            if near in SITES or near == CAMPS[other(seat)]:
                found.append((*route, near))
            elif near not in (*route, start, CAMPS[seat]):
                partial.append((*route, near))
    return tuple(found)
