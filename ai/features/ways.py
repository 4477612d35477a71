"""Features of how likely each mecha is to get through the mobs to what it wants, move by move."""

from collections.abc import Iterator

import numpy as np

from tui_salvage.ai.exact import Array, squash
from tui_salvage.ai.features.field import (
    CAMP_NUMBERS,
    COUNTING,
    DISTANCES,
    FIELD_NUMBERS,
    SITE_NUMBERS,
    Feature,
    Field,
    is_next_to_move,
)
from tui_salvage.ai.features.readings import NODE_NUMBERS, Readings
from tui_salvage.ai.routes import NOWHERE, SHORTEST_RUN
from tui_salvage.engine.board import NEIGHBOURS, NODES, SITES

_MOVES = int(DISTANCES[CAMP_NUMBERS[0], CAMP_NUMBERS[1]])
"""Enough for a raid from home."""
_MOST_NEIGHBOURS = max(map(len, NEIGHBOURS.values()))
_NEIGHBOURS = np.array(
    [[NODE_NUMBERS[near] for near in (NEIGHBOURS[node] * 2)[:_MOST_NEIGHBOURS]] for node in NODES]
).T
"""A column for each node. Where one has fewer neighbours than another, they repeat."""
_CLEAN, _FIGHTING, _FROM_HOME = range(3)
"""The kinds of way: with no miss, fighting every mob to the end, and the same on a fresh run."""


def ways(readings: Readings, field: Field) -> Iterator[Feature]:
    reached = _reached(readings, field)
    yield from _goals(readings, field, reached)
    yield from _arms_race(readings, field, reached)


def _reached(readings: Readings, field: Field) -> Array:
    """The best odds of getting to each node in so many moves, by move, node, kind of way, side and state."""
    beat = readings.sides.beat
    passing = np.stack((field.clean[:NOWHERE], beat, beat), axis=1)
    nodes = COUNTING[:NOWHERE, None, None]
    here, home = nodes == field.at, nodes == CAMP_NUMBERS[field.seat]
    odds = np.stack((here, here, home), axis=1, dtype=np.float32)
    odds[:, _CLEAN, 0] *= np.where(field.is_fighting, field.clean.take(field.along(field.at)[0]), 1)
    odds[:, _FIGHTING, 0] *= np.where(field.is_fighting, readings.fight[0], 1)

    reached = np.empty((_MOVES, *odds.shape), np.float32)
    for move, now in enumerate(reached):
        odds.take(_NEIGHBOURS, axis=0).max(axis=0, out=now)
        now *= passing
        odds = np.maximum(now, odds, out=now) if move else now
    reached[:, :, :_FROM_HOME] *= (COUNTING[:_MOVES, None, None] < field.moves)[:, None, None]
    return reached


def _goals(readings: Readings, field: Field, reached: Array) -> Iterator[Feature]:
    """A cell, a site, either camp and the rival."""
    sides = readings.sides
    sites = reached[:, SITE_NUMBERS]
    cell = (sites * readings.cells[:, None, None]).max(axis=1)
    fresh_cell, wins_by_cell = cell[SHORTEST_RUN - 1 :: 2, _FROM_HOME], sides.cells == 2
    yield "way to a cell", cell[:, _FIGHTING]
    yield "clean way to a cell", cell[:4, _CLEAN]
    yield "way to a third cell", cell[:5, _FIGHTING] * wins_by_cell
    yield "way to a cell from home", fresh_cell
    yield "way to a third cell from home", fresh_cell * wins_by_cell
    yield "race to a cell", _share_of_race(readings, cell[:, _FIGHTING])

    camps = reached[:, CAMP_NUMBERS]
    raid, home = (np.where(field.seat == seat, camps[:, 0], camps[:, 1]) for seat in (1, 0))
    last_raid = raid[:, _FIGHTING] * (sides.strikes_left[::-1] == 1)
    yield "way to a raid", raid[:, _FIGHTING]
    yield "clean way to a raid", raid[-1, _CLEAN]
    yield "way to a raid from home", raid[-1, _FROM_HOME]
    yield "way to a winning raid", last_raid
    yield "way home", home[:3, _FIGHTING]
    yield "race to a win", _share_of_race(readings, np.maximum(last_raid, cell[:, _FIGHTING] * wins_by_cell))

    site, fresh_sites = sites[:4].max(axis=1), sites[SHORTEST_RUN - 1, :, _FROM_HOME]
    fighting = reached[:4, :, _FIGHTING].reshape(4, -1)
    yield "way to a close", np.maximum(site[:, :_FROM_HOME], raid[:4, :_FROM_HOME])
    yield "way to a site from home", site[SHORTEST_RUN - 1, _FROM_HOME]
    yield "ways to the sites from home", fresh_sites.sum(axis=0) / len(SITES)
    yield "way to the rival", fighting[:3].take(field.along(field.at[::-1]), axis=1)
    yield "way to each site", fighting[3].take(field.along(field.turned[SITE_NUMBERS, None]))


def _share_of_race(readings: Readings, arrived: Array) -> Array:
    """Each side's odds of being there first, from its odds of being there by each move."""
    before = np.concatenate((np.zeros_like(arrived[:1]), arrived[:-1]))
    beaten = np.where(is_next_to_move(readings), before[:, ::-1], arrived[:, ::-1])
    share: Array = (np.maximum(0, arrived - before) * (1 - beaten)).sum(axis=0)
    return share


def _arms_race(readings: Readings, field: Field, reached: Array) -> Iterator[Feature]:
    """What the dice on the field, or the loss of its biggest, would do to each side's odds in a clash."""
    sides = readings.sides
    lead, variance = sides.mean_total - sides.mean_total[::-1], sides.variance + sides.variance[::-1] + 1

    now = _edge(lead, variance)

    def change(die: Array, sign: int) -> Array:
        """In the odds, from one die of so many sides more or, with a sign of -1, less."""
        mean, spread = (die + 1) / 2 * (die > 0), np.maximum(0, die * die - 1) / 12
        moved: Array = (_edge(lead + sign * mean, variance + sign * spread) - now) / 2
        return moved

    gain = change(readings.die[:, None], 1)
    gains = reached[:4] * gain[:, None]
    yield "lead in clash total", lead[0] / 15
    yield "edge in a clash", now[0]
    yield "edge of the biggest die", -change(sides.biggest_die, -1)
    yield "has no die", sides.biggest_die == 0
    yield "attack odds, squared", sides.clash * sides.clash
    yield "edge of the dice fought for", gain.take(field.along(field.at)[0]) * field.is_fighting
    yield "edge of a field node's dice", gain.take(field.along(field.turned[FIELD_NUMBERS, None])[:, 0])
    yield "edge within reach", gains.max(axis=1)[1:]
    yield "edge one move away", gains[0, :, :_FROM_HOME].max(axis=0)
    yield "edge in all", gains[-1, :, _FIGHTING:].sum(axis=0) / 2
    yield "loot within reach", (reached[:3, :, _FIGHTING] * readings.loot[:, None]).max(axis=1) / 8


def _edge(lead: Array, variance: Array) -> Array:
    """Roughly, the odds of winning a clash less those of losing it, from the gap between the two totals."""
    return squash(0.8 * lead / np.sqrt(np.maximum(1, variance)))
