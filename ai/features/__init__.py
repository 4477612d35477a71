"""The heuristic terms that the network weighs, worked out for many states at once.

Every array's last axis is the state, so that each NumPy call runs down long rows.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from tui_salvage.ai.exact import Array, on_grid
from tui_salvage.ai.features import races, table, ways
from tui_salvage.ai.features.field import Field, one_of
from tui_salvage.ai.readings import Reader
from tui_salvage.ai.readings.columns import PHASES, Readings
from tui_salvage.engine import State

LARGEST_TERM = 2
"""No term goes beyond this, up or down, whatever the components."""
TERM_BITS = 7
"""Terms are multiples of 2**-7."""


def features(states: Sequence[State], reader: Reader | None = None) -> Array:
    """A row of terms for each unfinished state, from its mover's side."""
    readings = (reader or Reader()).read(states)
    rows = [term.reshape(-1, len(states)) for term in _terms(readings)]
    terms: Array = np.concatenate(rows, dtype=np.float32, casting="unsafe")
    np.minimum(terms, LARGEST_TERM, out=terms)
    return on_grid(np.maximum(terms, -LARGEST_TERM, out=terms), TERM_BITS).T


def _terms(readings: Readings) -> Iterator[Array]:
    """A new term goes last, so that training can go on from weights that lack it."""
    field = Field(readings)
    yield from (one_of(readings.phase, len(PHASES)), readings.seat, readings.thrown)
    yield from (readings.attack_odds, readings.attack_size / 20, readings.box)
    yield from (readings.next_mod / 5, readings.later_mod / 5, readings.cells.sum(axis=0) / 2)
    yield from (readings.rounds_left / 24, one_of(readings.rounds_left, 13))
    yield from table.board(readings, field)
    yield from table.gauges(readings.sides)
    yield from races.runs_to_close(readings.sides, field)
    yield from races.dashes(readings, field)
    yield from races.hunt(readings, field)
    yield from races.count(readings, field)
    yield from table.fight(readings)
    yield from ways.ways(readings, field)
