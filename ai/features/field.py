"""The board as tables of numbers, which every group of features looks things up in."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.features.readings import NODE_NUMBERS, PHASES, Readings
from tui_salvage.ai.routes import LONGEST_RUN, NOWHERE, Route, route_table, runs
from tui_salvage.engine import Node, Seat, other
from tui_salvage.engine.board import CAMPS, DISTANCE, FIELD, LANES, NODES, SEATS, SITES
from tui_salvage.engine.pieces import HITS

Feature = tuple[str | Sequence[str], Array]
"""A name, or one for each row, and the values."""

_CELL_WORTH = 6
SITE_NUMBERS = [NODE_NUMBERS[site] for site in SITES]
FIELD_NUMBERS = [NODE_NUMBERS[node] for node in FIELD]
CAMP_NUMBERS = np.array([NODE_NUMBERS[camp] for camp in CAMPS])
DISTANCES = np.array([[DISTANCE[start][end] for end in NODES] for start in NODES], np.float32)
TO_SITES = DISTANCES[SITE_NUMBERS]
_LANE = np.array([next((n for n, lane in enumerate(LANES) if node in lane), 1) for node in NODES])
COUNTING = np.arange(32, dtype=np.float32)


def _turned(seat: Seat, flipped: bool) -> list[int]:
    """The nodes as seen with that seat's camp on the left and, if flipped, the outer lanes swapped."""
    lanes = [lane[::-1] if seat else lane for lane in (LANES[::-1] if flipped else LANES)]
    seen = (CAMPS[seat], *(node for lane in lanes for node in lane), CAMPS[other(seat)])
    return [NODE_NUMBERS[node] for node in seen]


def _runs_of(length: int, start: Node, seat: Seat) -> list[Route]:
    return [route for route in runs(start, seat) if len(route) == length]


_TURNED = np.array([_turned(seat, flipped) for seat in SEATS for flipped in (False, True)]).T
RUNS = [route_table(partial(_runs_of, length)) for length in range(1, LONGEST_RUN + 1)]
HAS_RUN = np.array([table[0, 0] != NOWHERE for table in RUNS])
_TO_CLOSE = (HAS_RUN.argmax(axis=0) + 1).astype(np.float32)


def one_of(values: Array, count: int) -> Array:
    """One-hot: a row for each value from 0, of which the last stands for all above it too."""
    matches: Array = np.equal.outer(COUNTING[:count], np.minimum(values, count - 1))
    return matches


def is_next_to_move(readings: Readings) -> Array:
    """By side, whether the next move is its own."""
    is_moving = readings.phase == PHASES.index("move")
    return np.array((is_moving, ~is_moving))


class Field:
    """What each node holds for each side, by node, side and state. The last node is NOWHERE."""

    def __init__(self, readings: Readings) -> None:
        sides = readings.sides
        self.seat = np.stack((readings.seat, 1 - readings.seat)).astype(np.intp)
        self.at = sides.at.astype(np.intp)
        self.place = self.seat * len(NODES) + self.at
        self.moves = np.minimum(sides.reach, sides.turns)
        self.to_close = _TO_CLOSE[self.place]
        self.can_close = self.to_close <= self.moves

        self.is_fighting = readings.phase == PHASES.index("fight")
        lane = _LANE[self.at]
        self.turned = _TURNED[:, 2 * self.seat[0] + (np.where(lane[0] == 1, lane[1], lane[0]) == 2)]
        """The board is symmetric, so it is turned with the mover's camp on the left and its lane on top."""

        self.clean = np.ones((NOWHERE + 1, *self.at.shape), np.float32)
        """The odds of winning the node's fight without a miss."""
        for hit in range(max(HITS.values())):
            self.clean[:NOWHERE] *= np.maximum(sides.hit, readings.hits[:, None] <= hit)
        self.gain = np.zeros_like(self.clean)
        np.multiply(self.clean[:NOWHERE], readings.loot[:, None], out=self.gain[:NOWHERE])
        self.gain[SITE_NUMBERS] += _CELL_WORTH * readings.cells[:, None]
        self._offsets = np.arange(self.at.size).reshape(self.at.shape)

    def along(self, routes: Array) -> Array:
        """Turns node numbers, by side and state in the last two axes, into what `take` needs."""
        spots: Array = routes * self.at.size + self._offsets
        return spots

    def worth_and_safety(self, routes: Array) -> tuple[Array, Array]:
        """For each route, what it gains and the odds of no miss on the way."""
        spots = self.along(routes)
        return self.gain.take(spots).sum(axis=0), self.clean.take(spots).prod(axis=0)
