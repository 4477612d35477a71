"""The heuristic terms that the network weighs, worked out for many readings at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from tui_salvage.ai.exact import Array, tanh
from tui_salvage.ai.readings import NODE_NUMBERS, PHASES, read
from tui_salvage.ai.routes import LONGEST_ROUTE, SHORTEST_RUN, Route, routes
from tui_salvage.engine import Node, Seat, State, other
from tui_salvage.engine.board import CAMPS, DISTANCE, FIELD, LANES, NEIGHBOURS, NODES, SEATS, SITES
from tui_salvage.engine.pieces import HITS

_CELL_WORTH = 6
_NOWHERE = len(NODES)
_SITES = [NODE_NUMBERS[site] for site in SITES]
_FIELD = [NODE_NUMBERS[node] for node in FIELD]
_CAMPS = np.array([NODE_NUMBERS[camp] for camp in CAMPS])
_DISTANCE = np.array([[DISTANCE[start][end] for end in NODES] for start in NODES])
_LANE = np.array([next((n for n, lane in enumerate(LANES) if node in lane), 1) for node in NODES])
_EYE = np.eye(32, dtype=np.float32)


def _turned(seat: Seat, flipped: bool) -> list[int]:
    """The nodes as seen with that seat's camp on the left and, if flipped, the outer lanes swapped."""
    lanes = [lane[::-1] if seat else lane for lane in (LANES[::-1] if flipped else LANES)]
    seen = (CAMPS[seat], *(node for lane in lanes for node in lane), CAMPS[other(seat)])
    return [NODE_NUMBERS[node] for node in seen]


def _raids(start: Node, seat: Seat) -> list[Route]:
    """The shortest ways to the other camp."""
    left = DISTANCE[CAMPS[other(seat)]]
    nearer = [near for near in NEIGHBOURS[start] if left[near] < left[start]]
    return [(near, *rest) for near in nearer for rest in _raids(near, seat)] or [()]


def _table(ways: list[list[Sequence[Route]]]) -> Array:
    """Node numbers by seat, start, step and route, filled out with _NOWHERE."""
    every = [starts for seat in ways for starts in seat]
    steps, most = max(len(route) for starts in every for route in starts), max(map(len, every))
    table = np.full((len(every), steps, most), _NOWHERE)
    for row, starts in enumerate(every):
        for column in range(most):
            route = starts[column % len(starts)]
            table[row, : len(route), column] = [NODE_NUMBERS[node] for node in route]
    return table.reshape(len(SEATS), len(NODES), steps, most)


_TURNED = np.array([[_turned(seat, flipped) for flipped in (False, True)] for seat in SEATS])
_RUNS = _table([[routes(start, seat, LONGEST_ROUTE) for start in NODES] for seat in SEATS])
_RUN_LENGTHS = (_RUNS != _NOWHERE).sum(axis=2)
_RAIDS = _table([[_raids(start, seat) for start in NODES] for seat in SEATS])


def _one_of(values: Array, count: int) -> Array:
    """One column for each value; the last stands for all above it too."""
    return _EYE[:count, :count][np.clip(values, 0, count - 1).astype(np.intp)]


def features(states: Sequence[State]) -> Array:
    """A row of terms for each unfinished state, from its mover's side."""
    readings = read(states)
    columns = [column.reshape(len(states), -1) for column in _terms(readings)]
    return np.concatenate(columns, axis=1, dtype=np.float32, casting="unsafe")


def _terms(readings: Array) -> Iterator[Array]:
    count = len(readings)
    rows = np.arange(count)
    seat = readings["seat"].astype(np.intp)
    sides = readings["sides"]
    at = sides["at"].astype(np.intp)
    rounds_left = readings["rounds_left"]

    yield _one_of(readings["phase"], len(PHASES))
    yield from (
        seat,
        readings["thrown"],
        readings["attack_odds"],
        readings["attack_size"] / 20,
        readings["box"],
    )
    yield from (rounds_left / 24, _one_of(rounds_left, 9), readings["cells"].sum(axis=1))

    # A lead counts for more as the rounds run out.
    lead = sides["score"][:, 0] - sides["score"][:, 1]
    hopes = lead + sides["haul"][:, 0] - sides["haul"][:, 1]
    swing = 2 + 3 * np.sqrt(rounds_left)
    yield from (np.clip(lead / 20, -3, 3), tanh(np.stack((lead / swing, hopes / swing, lead / 2), axis=1)))

    apart = _DISTANCE[at[:, 0], at[:, 1]]
    yield from (_one_of(apart, 6), sides["clash"] * (apart <= 2)[:, None])

    # Winning each node's fight without a miss, by side.
    clean = np.ones_like(sides["hit"])
    for hit in range(max(HITS.values())):
        np.multiply(clean, sides["hit"], out=clean, where=readings["hits"][:, None, :] > hit)
    gain = clean * readings["loot"][:, None, :]
    gain[:, :, _SITES] += _CELL_WORTH * readings["cells"][:, None, :]

    # The board is symmetric, so it is always turned with the mover's camp on the left and its lane on top.
    lane = _LANE[at]
    turned = _TURNED[seat, (np.where(lane[:, 0] == 1, lane[:, 1], lane[:, 0]) == 2).astype(np.intp)]
    field = rows[:, None], turned[:, _FIELD]
    yield from (turned == at[:, :1], turned == at[:, 1:])
    yield from (gain[:, 0][rows[:, None], turned] / 8, gain[:, 1][field] / 8)
    yield from (
        readings["loot"][field] / 8,
        readings["die"][field] / 20,
        1 - clean[:, 0][field],
        1 - clean[:, 1][field],
    )

    here = rows, at[:, 0]
    is_fighting = readings["phase"] == PHASES.index("fight")
    came_from = readings["came_from"].astype(np.intp)
    fight = (
        *(sides["hit"][:, 0][here], clean[:, 0][here], readings["hits"][here] / 3),
        *(readings["loot"][here] / 8, gain[:, 0][here] / 8, readings["die"][here] / 20),
        *(came_from == _CAMPS[seat], _DISTANCE[came_from][:, _SITES].min(axis=1) == 0),
    )
    yield np.stack(fight, axis=1) * is_fighting[:, None]

    seats = np.stack((seat, 1 - seat), axis=1)
    yield from _side_terms(readings, seats.ravel(), gain, clean)


def _side_terms(readings: Array, seat: Array, gain: Array, clean: Array) -> Iterator[Array]:
    """Each yield has a row for each side: the mover's, then its rival's."""
    sides = readings["sides"]
    at, fuel = sides["at"].ravel().astype(np.intp), sides["fuel"].ravel()
    cells, haul, hp = sides["cells"].ravel(), sides["haul"].ravel(), sides["hp"].ravel()
    reach, turns = sides["reach"].ravel(), sides["turns"].ravel()
    moves = np.minimum(reach, turns)

    yield from (
        sides["kit"],
        sides["clash"],
        sides["worst_mod"] / 4,
        sides["mods"] / 6,
        _one_of(sides["mods"] - 4, 3),
    )
    yield from (fuel / 8, _one_of(fuel, 7), hp / 6, _one_of(hp - 1, 4), haul / 10)
    yield from (_one_of(cells, 3), _one_of(sides["strikes_left"] - 1, 3), _one_of(sides["reboot"], 3))

    start = np.arange(len(at))[:, None, None] * (_NOWHERE + 1)
    gains = np.zeros((len(at), _NOWHERE + 1), np.float32)
    odds = np.ones_like(gains)
    gains[:, :_NOWHERE], odds[:, :_NOWHERE] = gain.reshape(len(at), -1), clean.reshape(len(at), -1)

    # This run: the best way to close in each number of moves.
    steps, lengths = start + _RUNS[seat, at], _RUN_LENGTHS[seat, at]
    worth, safety = gains.take(steps).sum(axis=1), odds.take(steps).prod(axis=1)
    to_close = lengths.min(axis=1)
    is_open = lengths <= moves[:, None]
    for length in range(1, LONGEST_ROUTE + 1):
        yield (worth * (is_open & (lengths == length))).max(axis=1) / 10
    can_close = to_close <= moves
    yield from (_one_of(to_close - 1, SHORTEST_RUN), can_close, to_close <= reach, can_close * haul / 10)
    yield (safety * (lengths == to_close[:, None])).max(axis=1)
    yield (safety * is_open * (worth + haul[:, None] + 4) / lengths).max(axis=1) / 6
    spare = np.maximum(0, turns - to_close)
    yield from (_one_of(spare % SHORTEST_RUN, SHORTEST_RUN), np.minimum(spare // SHORTEST_RUN, 3) / 3)

    # The next run, from home.
    steps, lengths = start + _RUNS[seat, _CAMPS[seat]], _RUN_LENGTHS[seat, _CAMPS[seat]]
    worth, safety = gains.take(steps).sum(axis=1), odds.take(steps).prod(axis=1)
    yield from ((worth * (lengths == SHORTEST_RUN)).max(axis=1) / 10, worth.max(axis=1) / 10)
    yield (safety * (lengths == SHORTEST_RUN)).max(axis=1)

    # The dashes for a raid and for a cell.
    to_raid = _DISTANCE[at, _CAMPS[1 - seat]]
    raid = odds.take(start + _RAIDS[seat, at]).prod(axis=1).max(axis=1) * (to_raid <= moves)
    is_last_strike = sides["strikes_left"][:, ::-1].ravel() == 1
    yield from (raid, raid / np.maximum(1, to_raid), is_last_strike * raid / np.maximum(1, to_raid))
    yield _DISTANCE[at, _CAMPS[seat]] / 6
    has_cell = np.repeat(readings["cells"], 2, axis=0) > 0
    to_cell = np.where(has_cell, _DISTANCE[at][:, _SITES], 99).min(axis=1)
    dash = (to_cell <= moves) / np.maximum(1, to_cell)
    yield from (dash, dash * (cells == 2), dash * (cells == 1))
