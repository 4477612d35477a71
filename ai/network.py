"""The evaluation behind every level and the coach: a small neural network over hand-written features."""

from collections.abc import Sequence
from functools import cache, cached_property
from math import frexp
from pathlib import Path
from typing import Self

import numpy as np

from tui_salvage.ai.exact import Array, logistic, on_grid
from tui_salvage.ai.features import LARGEST_TERM, TERM_BITS, features
from tui_salvage.ai.readings import Reader
from tui_salvage.ai.signature import Signature, sign_inputs
from tui_salvage.assets import FOLDER
from tui_salvage.engine import State
from tui_salvage.engine.score import score
from tui_salvage.errors import SalvageError

MARGIN_UNIT = 40
"""Points. A win by cells or raid counts as a margin of one unit, and no margin counts for more."""

UNCERTAINTY_UNIT = 0.2
"""The change in the chance of winning that an uncertainty of 1 stands for."""
OUTPUTS = 3

_BATCH = 512
_FLOAT32_BITS = 24
_LATER_BITS = 16
"""Sums of products on this grid are exact in float64 below 2**21."""


class Network:
    """Each layer is a matrix of weights, with the biases as its last row.

    The outputs are the mover's odds and margin, and its uncertainty: how far a search is likely to move
    the odds. The first hidden layer is squared, so that it can multiply one feature by another.
    """

    def __init__(self, layers: Sequence[Array]) -> None:
        self.layers = [layer.astype(np.float32) for layer in layers]

    @cached_property
    def _layers_on_grid(self) -> list[Array]:
        """The layers, rounded so that sums are exact: in float32 for the first, which is most of the work."""
        first, *later = (layer.astype(np.float64) for layer in self.layers)
        largest_sum = LARGEST_TERM * (np.abs(on_grid(first, _LATER_BITS)).sum(axis=0).max() + 1)
        bits = _FLOAT32_BITS - TERM_BITS - frexp(largest_sum)[1]
        return [on_grid(first, bits).astype(np.float32), *(on_grid(layer, _LATER_BITS) for layer in later)]

    @classmethod
    def load(cls, path: Path, to_widen: bool = False) -> Self:
        """Read weights. Raises SalvageError if they were trained on other inputs than today's.

        Weights that are read `to_widen` may lack inputs that have since been added at the end.
        """
        with np.load(path) as file:
            if mismatch := Signature(file["tables"], file["inputs"]).mismatch(allow_more=to_widen):
                raise SalvageError(f"{path}: these weights do not fit: {mismatch}; train them again")
            return cls([file[name] for name in file.files if name not in Signature._fields])

    def save(self, path: Path) -> None:
        tables, inputs = sign_inputs()
        layers = (layer.astype(np.float16) for layer in self.layers)
        np.savez_compressed(path, *layers, tables=tables, inputs=inputs)

    def tempered(self, confidence: float) -> Self:
        """A copy whose log-odds are so many times this one's."""
        *hidden, last = self.layers
        return type(self)([*hidden, last * (confidence, 1, 1)])

    def activations(self, inputs: Array) -> list[Array]:
        """The inputs, each hidden layer, and the outputs, in the quick arithmetic that training uses."""
        found = [inputs]
        for number, layer in enumerate(self.layers):
            found.append(self._through(number, layer, found[-1]))
        return found

    def outputs(self, inputs: Array) -> Array:
        """The last of the `activations`, in arithmetic that is the same on every processor."""
        values = inputs
        for number, layer in enumerate(self._layers_on_grid):
            if number:
                values = on_grid(values.astype(np.float64, copy=False), _LATER_BITS)
            values = self._through(number, layer, values)
        return values

    def _through(self, number: int, layer: Array, values: Array) -> Array:
        sums: Array = values @ layer[:-1]
        sums += layer[-1]
        if number == len(self.layers) - 1:
            sums[:, 0] = logistic(sums[:, 0].astype(np.float64))
            return sums
        np.maximum(sums, 0, out=sums)
        return sums if number else np.square(sums, out=sums)

    def evaluate(self, states: Sequence[State], reader: Reader | None = None) -> Array:
        """For each state, the first player's chance of winning, its expected margin, and the uncertainty."""
        live = [state for state in states if state.result is None]
        # In batches, because working out the features takes much memory for each state.
        batches = (live[start : start + _BATCH] for start in range(0, len(live), _BATCH))
        outputs = [self.outputs(features(batch, reader)) for batch in batches] or [np.empty((0, OUTPUTS))]
        return for_first_player(states, np.concatenate(outputs))


def for_first_player(states: Sequence[State], outputs: Array) -> Array:
    """A row for each state: the next of the `outputs`, unless the game is over."""
    seats = np.array([state.turn for state in states if state.result is None])
    if len(seats) == len(states):
        return for_seat(outputs, seats)
    is_over = np.array([state.result is not None for state in states])
    values = np.empty((len(states), OUTPUTS))
    values[~is_over] = for_seat(outputs, seats)
    values[is_over] = [_final(state) for state in states if state.result]
    return values


def for_seat(values: Array, seats: Array) -> Array:
    """Turn rows of outputs between the first player's side and these seats'."""
    return np.where(seats[:, None] == 0, values, (1, 0, 0) + (-1, -1, 1) * values)


def _final(state: State) -> tuple[float, float, float]:
    assert state.result is not None
    won = state.result.winner == 0
    if state.result.by != "count":
        return won, 1 if won else -1, 0
    return won, max(-1, min(1, (score(state, 0).total - score(state, 1).total) / MARGIN_UNIT)), 0


WEIGHTS = FOLDER / "weights" / "network.npz"


@cache
def shipped() -> Network:
    return Network.load(WEIGHTS)
