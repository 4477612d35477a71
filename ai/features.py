"""The heuristic terms that the network weighs, worked out for many states at once.

Every array's last axis is the state, so that each NumPy call runs down long rows.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from tui_salvage.ai.exact import Array, on_grid, squash
from tui_salvage.ai.readings import NODE_NUMBERS, PHASES, Reader, Readings, Side
from tui_salvage.ai.routes import (
    LONGEST_RUN,
    NOWHERE,
    SHORTEST_RUN,
    Route,
    raids,
    route_table,
    runs,
    slips_past,
)
from tui_salvage.engine import Node, Seat, State, other
from tui_salvage.engine.board import CAMPS, DISTANCE, FIELD, LANES, NODES, SEATS, SITES
from tui_salvage.engine.pieces import CELL_POINTS, HITS

LARGEST_TERM = 2
"""No term goes beyond this, up or down, whatever the components."""
TERM_BITS = 7
"""Terms are multiples of 2**-7."""

_CELL_WORTH = 6
_SITES = [NODE_NUMBERS[site] for site in SITES]
_FIELD = [NODE_NUMBERS[node] for node in FIELD]
_CAMPS = np.array([NODE_NUMBERS[camp] for camp in CAMPS])
_DISTANCE = np.array([[DISTANCE[start][end] for end in NODES] for start in NODES], np.float32)
_TO_SITES = _DISTANCE[_SITES]
_LANE = np.array([next((n for n, lane in enumerate(LANES) if node in lane), 1) for node in NODES])
_COUNTING = np.arange(32, dtype=np.float32)


def _turned(seat: Seat, flipped: bool) -> list[int]:
    """The nodes as seen with that seat's camp on the left and, if flipped, the outer lanes swapped."""
    lanes = [lane[::-1] if seat else lane for lane in (LANES[::-1] if flipped else LANES)]
    seen = (CAMPS[seat], *(node for lane in lanes for node in lane), CAMPS[other(seat)])
    return [NODE_NUMBERS[node] for node in seen]


def _runs_of(length: int, start: Node, seat: Seat) -> list[Route]:
    return [route for route in runs(start, seat) if len(route) == length]


_TURNED = np.array([_turned(seat, flipped) for seat in SEATS for flipped in (False, True)]).T
_RUNS = [route_table(partial(_runs_of, length)) for length in range(1, LONGEST_RUN + 1)]
_HAS_RUN = np.array([table[0, 0] != NOWHERE for table in _RUNS])
_TO_CLOSE = (_HAS_RUN.argmax(axis=0) + 1).astype(np.float32)
_FROM_HOME = [table[:, :, [_CAMPS[0], len(NODES) + _CAMPS[1]]] for table in _RUNS[SHORTEST_RUN - 1 :]]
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


def features(states: Sequence[State], reader: Reader | None = None) -> Array:
    """A row of terms for each unfinished state, from its mover's side."""
    readings = (reader or Reader()).read(states)
    rows = [term.reshape(-1, len(states)) for term in _terms(readings)]
    terms: Array = np.concatenate(rows, dtype=np.float32, casting="unsafe")
    np.minimum(terms, LARGEST_TERM, out=terms)
    return on_grid(np.maximum(terms, -LARGEST_TERM, out=terms), TERM_BITS).T


def _one_of(values: Array, count: int) -> Array:
    """A row for each value from 0; the last stands for all above it too."""
    matches: Array = np.minimum(values, count - 1).ravel() == _COUNTING[:count, None]
    return matches


class _Field:
    """What each node holds for each side, by node, side and state. The last node is NOWHERE."""

    def __init__(self, readings: Readings) -> None:
        sides = readings.sides
        self.seat = np.stack((readings.seat, 1 - readings.seat)).astype(np.intp)
        self.at = sides.at.astype(np.intp)
        self.place = self.seat * len(NODES) + self.at
        self.moves = np.minimum(sides.reach, sides.turns)
        self.to_close = _TO_CLOSE[self.place]
        self.can_close = self.to_close <= self.moves

        self.clean = np.ones((NOWHERE + 1, *self.at.shape), np.float32)
        """The odds of winning the node's fight without a miss."""
        for hit in range(max(HITS.values())):
            self.clean[:NOWHERE] *= np.maximum(sides.hit, readings.hits[:, None] <= hit)
        self.gain = np.zeros_like(self.clean)
        np.multiply(self.clean[:NOWHERE], readings.loot[:, None], out=self.gain[:NOWHERE])
        self.gain[_SITES] += _CELL_WORTH * readings.cells[:, None]
        self._offsets = np.arange(self.at.size).reshape(self.at.shape)

    def along(self, routes: Array) -> Array:
        """Turns node numbers, by side and state in the last two axes, into what `take` needs."""
        spots: Array = routes * self.at.size + self._offsets
        return spots

    def worth_and_safety(self, routes: Array) -> tuple[Array, Array]:
        """For each route, what it gains and the odds of no miss on the way."""
        spots = self.along(routes)
        return self.gain.take(spots).sum(axis=0), self.clean.take(spots).prod(axis=0)


def _terms(readings: Readings) -> Iterator[Array]:
    field = _Field(readings)
    yield from (_one_of(readings.phase, len(PHASES)), readings.seat, readings.thrown)
    yield from (readings.attack_odds, readings.attack_size / 20, readings.box)
    yield from (readings.next_mod / 5, readings.later_mod / 5, readings.cells.sum(axis=0) / 2)
    yield from (readings.rounds_left / 24, _one_of(readings.rounds_left, 13))
    yield from _board(readings, field)
    yield from _gauges(readings.sides)
    yield from _runs(readings.sides, field)
    yield from _dashes(readings, field)
    yield from _hunt(readings, field)
    yield from _count(readings, field)


def _board(readings: Readings, field: _Field) -> Iterator[Array]:
    """The board is symmetric, so it is turned with the mover's camp on the left and its lane on top."""
    count, at, lane = len(readings.seat), field.at, _LANE[field.at]
    turned = _TURNED[:, 2 * field.seat[0] + (np.where(lane[0] == 1, lane[1], lane[0]) == 2)]
    yield from (turned == at[0], turned == at[1])
    by_state, by_side = turned * count + np.arange(count), field.along(turned[:, None])
    yield from (field.gain.take(by_side[_FIELD]) / 8, 1 - field.clean.take(by_side[_FIELD]))
    yield field.gain.take(by_side[[*_SITES, *_CAMPS], 0]) / 8
    yield from (readings.loot.take(by_state[_FIELD]) / 8, readings.die.take(by_state[_FIELD]) / 20)

    here, mover = at[0] * count + np.arange(count), field.along(at)[0]
    came_from = readings.came_from.astype(np.intp)
    fight = (
        *(readings.sides.hit.take(mover), field.clean.take(mover), readings.hits.take(here) / 3),
        *(readings.loot.take(here) / 8, field.gain.take(mover) / 8, readings.die.take(here) / 20),
        *(came_from == _CAMPS[field.seat[0]], _TO_SITES[:, came_from].min(axis=0) == 0),
    )
    yield np.array(fight) * (readings.phase == PHASES.index("fight"))


def _gauges(sides: Side) -> Iterator[Array]:
    yield from (sides.kit, sides.cradle, sides.replaced / 4, sides.mods / 6, _one_of(6 - sides.mods, 3))
    yield from (
        sides.fuel / 8,
        _one_of(sides.fuel, 8),
        sides.hp / 6,
        _one_of(sides.hp - 1, 4),
        sides.haul / 10,
    )
    yield from (_one_of(sides.cells, 3), _one_of(sides.strikes_left - 1, 3), _one_of(sides.reboot, 3))


def _runs(sides: Side, field: _Field) -> Iterator[Array]:
    """This run, by the best way to close in each number of moves; and the next run, from home."""
    is_open = _HAS_RUN[:, field.place] & (_COUNTING[1 : LONGEST_RUN + 1, None, None] <= field.moves)
    best = np.empty((3, *is_open.shape), np.float32)
    for number, table in enumerate(_RUNS):
        worth, safety = field.worth_and_safety(table.take(field.place, axis=2))
        pace = safety * (worth + (sides.haul + 4)) / (number + 1)
        np.array((worth, safety, pace)).max(axis=1, out=best[:, number])
    best *= is_open
    yield from (
        best[0] / 10,
        best[1, :SHORTEST_RUN].max(axis=0),
        best[1].max(axis=0),
        best[2].max(axis=0) / 6,
    )
    yield from (_one_of(field.to_close - 1, SHORTEST_RUN), field.can_close, field.to_close <= sides.reach)
    yield field.can_close * sides.haul / 10

    for table in _FROM_HOME[:2]:
        worth, safety = field.worth_and_safety(table.take(field.seat, axis=2))
        yield from (worth.max(axis=0) / 10, safety.max(axis=0), (safety * (worth + 4)).max(axis=0) / 12)


def _dashes(readings: Readings, field: _Field) -> Iterator[Array]:
    """The races for the rival's base and for a cell."""
    sides, at = readings.sides, field.at
    to_raid, to_home = _DISTANCE[at, _CAMPS[field.seat[::-1]]], _DISTANCE[at, _CAMPS[field.seat]]
    safety = field.clean.take(field.along(_RAIDS.take(field.place, axis=2))).prod(axis=0).max(axis=0)
    raid = safety * (to_raid <= field.moves)
    pace = raid / np.maximum(1, to_raid)
    later_strikes = sides.strikes_left[::-1] - 1
    is_last = later_strikes == 0
    has_time = to_raid + later_strikes * _DISTANCE[_CAMPS[0], _CAMPS[1]] <= sides.turns
    yield from (raid, pace, is_last * pace, is_last * raid, has_time, has_time & is_last, has_time * raid)
    yield from (
        to_home / 6,
        is_last * raid * (to_raid <= to_home[::-1]),
        is_last * raid * (to_raid <= to_raid[::-1]),
    )

    to_cell = (_TO_SITES[:, at] + 99 * (1 - readings.cells[:, None])).min(axis=0)
    in_reach = to_cell <= field.moves
    dash = in_reach / np.maximum(np.float32(1), to_cell)
    is_first = in_reach & (
        to_cell + sides.reboot // 2 - _is_next_to_move(readings) < to_cell[::-1] + sides.reboot[::-1] // 2
    )
    yield from (
        dash,
        dash * (sides.cells == 2),
        dash * (sides.cells == 1),
        is_first,
        is_first & (sides.cells == 2),
    )


def _is_next_to_move(readings: Readings) -> Array:
    is_moving = readings.phase == PHASES.index("move")
    return np.array((is_moving, ~is_moving))


def _hunt(readings: Readings, field: _Field) -> Iterator[Array]:
    """What a clash would be worth to each side, and whether it can force one or slip past."""
    sides, at = readings.sides, field.at
    apart, is_next = _DISTANCE[at[0], at[1]], _is_next_to_move(readings)
    yield from (_one_of(apart, 6), sides.clash, sides.clash * (apart <= 2))
    has_prey = (sides.cells[::-1] > 0) * (1 - sides.cradle[::-1])
    would_win = has_prey * (sides.cells == 2)
    can_pounce = (apart == 1) & is_next & (sides.reboot[::-1] < 2) & (sides.turns > 0)
    moves = np.minimum(field.moves, LONGEST_RUN).astype(np.intp)
    is_caught = ~_SLIPS_PAST[moves, 2 * is_next + field.seat, at * len(NODES) + at[::-1]] & field.can_close
    can_catch = is_caught[::-1] & (sides.reboot < 2) & (sides.reach >= apart // 2)
    yield from (has_prey, would_win, can_pounce, can_catch)
    for stake in (has_prey, would_win):
        odds = stake * sides.clash
        yield from (odds, odds * can_pounce, odds * can_catch, odds / np.maximum(1, apart))
    yield can_catch * sides.clash * sides.haul[::-1] / 10


def _count(readings: Readings, field: _Field) -> Iterator[Array]:
    """The lead now, with the hauls, and with a mod for each run that there is time to close."""
    sides = readings.sides
    is_home_bound = np.array((readings.phase == PHASES.index("install"), readings.phase < 0))
    is_on_site = np.array((readings.phase == PHASES.index("site"), readings.phase < 0))
    closes_now = is_home_bound | is_on_site
    spare = np.maximum(0, sides.turns - field.to_close * ~closes_now)
    closes = closes_now | (field.to_close <= sides.turns)
    later_runs = spare // SHORTEST_RUN
    yield from (
        _one_of(spare % SHORTEST_RUN, SHORTEST_RUN),
        np.minimum(later_runs, 6) / 4,
        later_runs == 0,
        closes,
    )

    is_first = (
        closes_now | (field.to_close - _is_next_to_move(readings) < field.to_close[::-1]) & ~closes_now[::-1]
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
    yield from (mod * closes / 5, leads[0] / 25, squash(leads / swing), squash(leads / 2) * is_late)
    # A cell that changes hands counts for one side and against the other.
    stolen = np.array((leads[3] + 2 * CELL_POINTS, leads[3] - 2 * CELL_POINTS))
    yield squash(stolen / swing) * (sides.cells[::-1] > 0) * (1 - sides.cradle[::-1])
