"""The rest of a run: the best way from where a mecha stands to a place where it can close."""

from functools import cache

from tui_salvage.ai.style import Style
from tui_salvage.engine import Node, Seat, State, other
from tui_salvage.engine.board import CAMPS, DISTANCE, NEIGHBOURS, NODES, SITES
from tui_salvage.engine.foresight import fight_odds_at, moves_on_fuel, turns_left
from tui_salvage.engine.pieces import CELL_POINTS, MOD_SLOTS
from tui_salvage.engine.score import dice_points, haul_points, scrap_points

SHORTEST_RUN = min(DISTANCE[CAMPS[0]][site] for site in SITES)
USUAL_RUN = SHORTEST_RUN + 0.5
LONGEST_ROUTE = SHORTEST_RUN + 2
DETOUR_HOME = 0.8  # What is left of a haul's worth if it must go home before it is banked.
CONTESTED = 0.3  # What is left of a prize that the rival can reach first.

Route = tuple[Node, ...]


def prospects(state: State, seat: Seat, style: Style) -> float:
    """The points still to come: from the haul, the best route for this run, and the runs after it."""
    mech = state.mechs[seat]
    turns = turns_left(state, seat)
    free_slots = MOD_SLOTS - len(mech.mods)
    if state.phase == "install" and seat == state.turn:
        # The offer is only a sample, so the draw counts at its usual worth.
        planned = _best_run(state, seat, turns, free_slots - 1, style)
        unplanned = _later_runs(turns, free_slots - 1, style)
        return _closing(free_slots, style) + unplanned + style.next_run * (planned - unplanned)
    return _best_run(state, seat, turns, free_slots, style)


def _best_run(state: State, seat: Seat, turns: int, free_slots: int, style: Style) -> float:
    mech = state.mechs[seat]
    haul = style.haul * haul_points(state, seat)
    reach = moves_on_fuel(state, seat)
    if reach > 1:  # Nobody misreads the last drop.
        reach += style.fuel_slip
    moves = min(turns, reach, LONGEST_ROUTE)
    gains = _gains(state, seat, style)
    closed = haul + _closing(free_slots, style)
    after = [closed + _later_runs(turns - spent, free_slots - 1, style) for spent in range(moves + 1)]

    best = _stranded(state, seat, turns, free_slots, style)
    for route in routes(mech.at, seat, moves):
        worth = after[len(route)]
        for node in route[: style.sight]:
            worth += gains[node]
        if len(route) > style.sight:
            worth += gains[route[-1]]
        if worth > best:
            best = worth

    way_home = DISTANCE[mech.at][CAMPS[seat]]
    if 0 < way_home <= min(moves, turns - SHORTEST_RUN):
        best = max(best, DETOUR_HOME * haul + _later_runs(turns - way_home, free_slots, style))
    return best


def _stranded(state: State, seat: Seat, turns: int, free_slots: int, style: Style) -> float:
    """With no route: the mecha walks until its fuel or the countdown runs out."""
    mech = state.mechs[seat]
    loose_cell = CELL_POINTS if mech.cells and mech.fuel <= turns else 0
    return _later_runs(turns - mech.fuel, free_slots, style) - loose_cell


def _closing(free_slots: int, style: Style) -> float:
    return style.closing + (style.new_mod if free_slots > 0 else 0)


def _later_runs(turns: int, free_slots: int, style: Style) -> float:
    if turns < SHORTEST_RUN:
        return 0
    runs = (turns / USUAL_RUN + turns // SHORTEST_RUN) / 2
    return turns * style.turn + runs * style.closing + min(runs, max(0, free_slots)) * style.new_mod


def _gains(state: State, seat: Seat, style: Style) -> dict[Node, float]:
    """What passing through each node brings, less what its mob may cost."""
    mech, rival = state.mechs[seat], state.mechs[other(seat)]
    gains = dict.fromkeys(NODES, 0.0)
    for node, here in state.nodes.items():
        gain = style.greed * (scrap_points(here.scrap) + dice_points(here.dice))
        if here.mob:
            win = style.believes(fight_odds_at(state, seat, node, safely=True).win)
            gain = win * gain - (1 - win) * style.setback
        gains[node] = gain
    for site, cell in SITES.items():
        if cell in state.site_cells:
            # A cell that one mecha takes is also one that the other does not.
            gains[site] += style.cell * (1 + len(rival.cells) / 2)
    head_start = 0 if state.turn == seat and state.phase == "move" else 1
    mine, theirs = DISTANCE[mech.at], DISTANCE[rival.at]
    for node, gain in gains.items():
        if gain > 0 and 0 < theirs[node] < mine[node] + head_start:
            gains[node] = gain * CONTESTED
    gains[CAMPS[other(seat)]] += style.strike
    return gains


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
