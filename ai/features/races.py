"""Features of the races: to close a run, to a cell, to the rival's base, after the rival, and for points."""

from collections.abc import Iterator

import numpy as np

from tui_salvage.ai.exact import squash
from tui_salvage.ai.features.field import (
    CAMP_NUMBERS,
    COUNTING,
    DISTANCES,
    HAS_RUN,
    RUNS,
    TO_SITES,
    Feature,
    Field,
    is_next_to_move,
    one_of,
)
from tui_salvage.ai.features.readings import PHASES, Readings, Side
from tui_salvage.ai.routes import LONGEST_RUN, SHORTEST_RUN, raids, route_table, slips_past
from tui_salvage.engine.board import NODES, SEATS

_FROM_HOME = [
    table[:, :, [CAMP_NUMBERS[0], len(NODES) + CAMP_NUMBERS[1]]] for table in RUNS[SHORTEST_RUN - 1 :]
]
_RAIDS = route_table(raids)
_SLIPS_PAST = np.array(
    [
        [
            [slips_past(prey, hunter, seat, moves, has_the_move) for prey in NODES for hunter in NODES]
            for has_the_move in (False, True)
            for seat in SEATS
        ]
        for moves in range(LONGEST_RUN + 1)
    ]
)


def runs_to_close(sides: Side, field: Field) -> Iterator[Feature]:
    """This run, by the best way to close in each number of moves; and the next run, from home."""
    is_open = HAS_RUN[:, field.place] & (COUNTING[1 : LONGEST_RUN + 1, None, None] <= field.moves)
    best = np.empty((3, *is_open.shape), np.float32)
    for number, table in enumerate(RUNS):
        worth, safety = field.worth_and_safety(table.take(field.place, axis=2))
        pace = safety * (worth + (sides.haul + 4)) / (number + 1)
        np.array((worth, safety, pace)).max(axis=1, out=best[:, number])
    best *= is_open
    yield "gain of a run, by its length", best[0] / 10
    yield "safety of a short run", best[1, :SHORTEST_RUN].max(axis=0)
    yield "safety of any run", best[1].max(axis=0)
    yield "gain a move", best[2].max(axis=0) / 6
    yield "moves to close", one_of(field.to_close - 1, SHORTEST_RUN)
    yield "can close", field.can_close
    yield "has the fuel to close", field.to_close <= sides.reach
    yield "haul that can be banked", field.can_close * sides.haul / 10

    for moves, table in enumerate(_FROM_HOME[:2], start=SHORTEST_RUN):
        worth, safety = field.worth_and_safety(table.take(field.seat, axis=2))
        yield f"gain of a fresh run of {moves}", worth.max(axis=0) / 10
        yield f"safety of a fresh run of {moves}", safety.max(axis=0)
        yield f"safe gain of a fresh run of {moves}", (safety * (worth + 4)).max(axis=0) / 12


def dashes(readings: Readings, field: Field) -> Iterator[Feature]:
    """The races for the rival's base and for a cell."""
    sides, at = readings.sides, field.at
    to_raid, to_home = DISTANCES[at, CAMP_NUMBERS[field.seat[::-1]]], DISTANCES[at, CAMP_NUMBERS[field.seat]]
    safety = field.clean.take(field.along(_RAIDS.take(field.place, axis=2))).prod(axis=0).max(axis=0)
    raid = safety * (to_raid <= field.moves)
    pace = raid / np.maximum(1, to_raid)
    later_strikes = sides.strikes_left[::-1] - 1
    is_last = later_strikes == 0
    has_time = to_raid + later_strikes * DISTANCES[CAMP_NUMBERS[0], CAMP_NUMBERS[1]] <= sides.turns
    yield "raid", raid
    yield "raid, by nearness", pace
    yield "winning raid", is_last * raid
    yield "winning raid, by nearness", is_last * pace
    yield "winning raid before the rival is home", is_last * raid * (to_raid <= to_home[::-1])
    yield "winning raid before the rival's", is_last * raid * (to_raid <= to_raid[::-1])
    yield "time for every raid", has_time
    yield "time for the winning raid", has_time & is_last
    yield "raid with time for the rest", has_time * raid
    yield "moves to home", to_home / 6

    to_cell = (TO_SITES[:, at] + 99 * (1 - readings.cells[:, None])).min(axis=0)
    in_reach = to_cell <= field.moves
    dash = in_reach / np.maximum(np.float32(1), to_cell)
    is_first = in_reach & (
        to_cell + sides.reboot // 2 - is_next_to_move(readings) < to_cell[::-1] + sides.reboot[::-1] // 2
    )
    yield "cell, by nearness", dash
    yield "second cell, by nearness", dash * (sides.cells == 1)
    yield "third cell, by nearness", dash * (sides.cells == 2)
    yield "first to a cell", is_first
    yield "first to a third cell", is_first & (sides.cells == 2)


def hunt(readings: Readings, field: Field) -> Iterator[Feature]:
    """What a clash would be worth to each side, and whether it can force one or slip past."""
    sides, at = readings.sides, field.at
    apart, is_next = DISTANCES[at[0], at[1]], is_next_to_move(readings)
    yield "moves apart", one_of(apart, 6)
    yield "attack odds", sides.clash
    yield "attack odds nearby", sides.clash * (apart <= 2)
    has_prey = (sides.cells[::-1] > 0) * (1 - sides.cradle[::-1])
    would_win = has_prey * (sides.cells == 2)
    can_pounce = (apart == 1) & is_next & (sides.reboot[::-1] < 2) & (sides.turns > 0)
    moves = np.minimum(field.moves, LONGEST_RUN).astype(np.intp)
    is_caught = ~_SLIPS_PAST[moves, 2 * is_next + field.seat, at * len(NODES) + at[::-1]] & field.can_close
    can_catch = is_caught[::-1] & (sides.reboot < 2) & (sides.reach >= apart // 2)
    yield "can pounce", can_pounce
    yield "can catch", can_catch
    for name, stake in (("a cell to steal", has_prey), ("a win to steal", would_win)):
        odds = stake * sides.clash
        yield name, stake
        yield f"{name}: odds", odds
        yield f"{name}: odds of a pounce", odds * can_pounce
        yield f"{name}: odds of a catch", odds * can_catch
        yield f"{name}: odds by nearness", odds / np.maximum(1, apart)
    yield "haul to steal", can_catch * sides.clash * sides.haul[::-1] / 10


def count(readings: Readings, field: Field) -> Iterator[Feature]:
    """The lead now, with the hauls, and with a mod for each run that there is time to close."""
    sides = readings.sides
    is_home_bound = np.array((readings.phase == PHASES.index("install"), readings.phase < 0))
    is_on_site = np.array((readings.phase == PHASES.index("site"), readings.phase < 0))
    closes_now = is_home_bound | is_on_site
    spare = np.maximum(0, sides.turns - field.to_close * ~closes_now)
    closes = closes_now | (field.to_close <= sides.turns)
    later_runs = spare // SHORTEST_RUN
    yield "turns over after whole runs", one_of(spare % SHORTEST_RUN, SHORTEST_RUN)
    yield "later runs", np.minimum(later_runs, 6) / 4
    yield "last run", later_runs == 0
    yield "time to close", closes

    is_first = (
        closes_now | (field.to_close - is_next_to_move(readings) < field.to_close[::-1]) & ~closes_now[::-1]
    )
    mod = np.where(is_first | ~closes[::-1], readings.next_mod, readings.later_mod) - sides.replaced
    later_mod = np.maximum(0, readings.later_mod - np.maximum(sides.replaced, 1))
    hauled = sides.score + sides.haul * (closes_now | field.can_close)
    closed = hauled + closes * mod
    at_the_end = closed + np.minimum(later_runs, 3) * later_mod
    points = np.array((sides.score, hauled, closed, at_the_end))
    # A tie goes to more cells, then to the second player.
    tie_break = np.sign(sides.cells[0] - sides.cells[1] + readings.seat / 2 - 0.25) / 2
    leads = points[:, 0] - points[:, 1] + tie_break
    swing = 2 + 3 * np.sqrt(readings.rounds_left)
    is_late = np.maximum(0, 1 - readings.rounds_left / 8)
    yield "points of the mod to come", mod * closes / 5
    yield "lead", leads[0] / 25
    yield "leads, for the rounds left", squash(leads / swing)
    yield "leads near the count", squash(leads / 2) * is_late
    # A cell that changes hands counts for one side and against the other.
    stolen = np.array((leads[3] + 2 * readings.cell_points, leads[3] - 2 * readings.cell_points))
    yield "lead after a theft", squash(stolen / swing) * (sides.cells[::-1] > 0) * (1 - sides.cradle[::-1])
