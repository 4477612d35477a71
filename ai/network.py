"""The evaluation behind every level and the coach: a small neural network over hand-written features."""

import os
from collections.abc import Sequence
from functools import cache, cached_property
from math import frexp
from pathlib import Path
from typing import Self
from zipfile import BadZipFile

import numpy as np

from tui_salvage.ai.exact import Array, logistic, on_grid
from tui_salvage.ai.features import INPUT_BITS, LARGEST_INPUT, features, input_names
from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.assets import FOLDER
from tui_salvage.engine import State
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.score import score
from tui_salvage.engine.state import WAYS
from tui_salvage.errors import SalvageError

MARGIN_UNIT = 40
"""Points. A win by cells or raid counts as a margin of one unit, and no margin counts for more."""

UNCERTAINTY_UNIT = 0.2
"""The change in the chance of winning that an uncertainty of 1 stands for."""
OUTPUTS = 3 + 2 * len(WAYS)
BY_WAY = (slice(3, 3 + len(WAYS)), slice(3 + len(WAYS), OUTPUTS))
"""Where each side's chances of winning in each way lie among the outputs."""
_CHANCES = [0, *range(3, OUTPUTS)]
_SIDES_SWAPPED = [0, 1, 2, *range(OUTPUTS)[BY_WAY[1]], *range(OUTPUTS)[BY_WAY[0]]]

_BATCH = 128
"""Positions at a time. More are no quicker, and their arrays take megabytes that a thread then keeps."""
_FLOAT32_BITS = 24
_LATER_BITS = 16
"""Sums of products on this grid are exact in float64 below 2**21."""


class Network:
    """Each layer is a matrix of weights, with the biases as its last row.

    The outputs are the mover's odds and margin, and its uncertainty: how far a search is likely to move
    the odds. Then come its chances of winning in each way, and the other side's.
    The first hidden layer is squared, so that it can multiply one feature by another.
    """

    def __init__(self, layers: Sequence[Array]) -> None:
        self.layers = [layer.astype(np.float32) for layer in layers]

    @cached_property
    def _layers_on_grid(self) -> list[Array]:
        """The layers, rounded so that sums are exact: in float32 for the first, which is most of the work."""
        first, *later = (layer.astype(np.float64) for layer in self.layers)
        largest_sum = LARGEST_INPUT * (np.abs(on_grid(first, _LATER_BITS)).sum(axis=0).max() + 1)
        bits = _FLOAT32_BITS - INPUT_BITS - frexp(largest_sum)[1]
        return [on_grid(first, bits).astype(np.float32), *(on_grid(layer, _LATER_BITS) for layer in later)]

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read weights, and match them to today's inputs by name. An input that they lack has no weight."""
        try:
            with np.load(path) as file:
                first, *later = (file[name] for name in file.files if name != "inputs")
                rows = dict(zip(file["inputs"].tolist(), first, strict=False))
        except (OSError, ValueError, KeyError, BadZipFile) as error:
            raise SalvageError(f"{path}: cannot read these weights: {error}") from error
        matched = [rows.get(name, np.zeros_like(first[0])) for name in input_names()]
        return cls([np.array([*matched, first[-1]]), *later])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *(layer.astype(np.float16) for layer in self.layers), inputs=input_names())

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
            sums[:, _CHANCES] = logistic(sums[:, _CHANCES].astype(np.float64))
            # The network gives each way's share of a side's wins, so it need not learn the odds again.
            sums[:, BY_WAY[0]] *= sums[:, :1]
            sums[:, BY_WAY[1]] *= 1 - sums[:, :1]
            return sums
        np.maximum(sums, 0, out=sums)
        return sums if number else np.square(sums, out=sums)

    def evaluate(self, states: Sequence[State], encoder: Encoder | None = None) -> Array:
        """A row of outputs for each state, from the first player's side."""
        live = [state for state in states if state.result is None]
        # In batches, because working out the features takes much memory for each state.
        batches = (live[start : start + _BATCH] for start in range(0, len(live), _BATCH))
        outputs = [self.outputs(features(batch, encoder)) for batch in batches] or [np.empty((0, OUTPUTS))]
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
    turned = values[:, _SIDES_SWAPPED]
    turned[:, :2] = (1, 0) - turned[:, :2]
    return np.where(seats[:, None] == 0, values, turned)


def _final(state: State) -> list[float]:
    assert state.result is not None
    winner, by = state.result.winner, state.result.by
    lead = (score(state, 0).total - score(state, 1).total) / MARGIN_UNIT if by == "count" else 1 - 2 * winner
    endings = [(seat, way) == (winner, by) for seat in SEATS for way in WAYS]
    return [1 - winner, max(-1, min(1, lead)), 0, *endings]


def weights_path() -> Path:
    """The shipped weights, unless SALVAGE_WEIGHTS names others to try."""
    return Path(os.environ.get("SALVAGE_WEIGHTS") or FOLDER / "weights" / "network.npz")


_load_once = cache(Network.load)


def current_network() -> Network:
    return _load_once(weights_path())
