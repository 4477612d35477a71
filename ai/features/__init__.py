"""The network's inputs, each with a name, worked out for many states at once.

Every array's last axis is the state, so that each NumPy call runs down long rows.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from tui_salvage.ai.exact import Array, on_grid
from tui_salvage.ai.features import races, table, ways
from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.features.field import Feature, Field
from tui_salvage.ai.features.readings import Readings
from tui_salvage.assets import builtin_components
from tui_salvage.engine import State, unbox

LARGEST_INPUT = 2
"""No input goes beyond this, up or down, whatever the components."""
INPUT_BITS = 7
"""Inputs are multiples of 2**-7."""


def features(states: Sequence[State], encoder: Encoder | None = None) -> Array:
    """A row of inputs for each unfinished state, from its mover's side."""
    readings = (encoder or Encoder()).read(states)
    rows = [feature[1].reshape(-1, len(states)) for feature in _features(readings)]
    inputs: Array = np.concatenate(rows, dtype=np.float32, casting="unsafe")
    np.minimum(inputs, LARGEST_INPUT, out=inputs)
    return on_grid(np.maximum(inputs, -LARGEST_INPUT, out=inputs), INPUT_BITS).T


@cache
def input_names() -> list[str]:
    """The name of each input, such as `kit: power[1]`. The numbers are its place in its feature's array.

    Weights are matched to inputs by name. So if you change what an input means, change its name too.
    """
    names = []
    for name, values in _features(Encoder().read([unbox(builtin_components())])):
        for place in np.ndindex(values.shape[:-1]):
            label, rest = (name, place) if isinstance(name, str) else (name[place[0]], place[1:])
            names.append(label + "".join(f"[{number}]" for number in rest))
    return names


def _features(readings: Readings) -> Iterator[Feature]:
    field = Field(readings)
    yield from table.turn(readings)
    yield from table.board(readings, field)
    yield from table.gauges(readings.sides)
    yield from table.fight(readings, field)
    yield from races.runs_to_close(readings.sides, field)
    yield from races.dashes(readings, field)
    yield from races.hunt(readings, field)
    yield from races.count(readings, field)
    yield from ways.ways(readings, field)
