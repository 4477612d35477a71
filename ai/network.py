"""The evaluation behind every level and the coach: a small network over the heuristic terms."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np

from tui_salvage.ai.exact import Array, on_grid, tanh
from tui_salvage.ai.features import features
from tui_salvage.ai.signature import Signature, sign_inputs
from tui_salvage.assets import FOLDER
from tui_salvage.engine import State
from tui_salvage.engine.score import score
from tui_salvage.errors import SalvageError

MARGIN_UNIT = 40
"""Points. A win by cells or raid counts as a margin of one unit, and no margin counts for more."""


class Network:
    """`layers` holds each layer's weights, then its biases. The outputs are the mover's odds and margin."""

    def __init__(self, layers: Sequence[Array]) -> None:
        self.layers = [layer.astype(np.float32) for layer in layers]

    @cached_property
    def _layers_on_grid(self) -> list[Array]:
        return [on_grid(layer) for layer in self.layers]

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read weights. Raises SalvageError if they were trained on other inputs than today's."""
        with np.load(path) as file:
            if mismatch := Signature(file["tables"], file["inputs"]).mismatch():
                raise SalvageError(f"{path}: these weights do not fit: {mismatch}; train them again")
            return cls([file[name] for name in file.files if name not in Signature._fields])

    def save(self, path: Path) -> None:
        tables, inputs = sign_inputs()
        layers = (layer.astype(np.float16) for layer in self.layers)
        np.savez_compressed(path, *layers, tables=tables, inputs=inputs)

    def activations(self, inputs: Array) -> list[Array]:
        """The inputs, each hidden layer, and the outputs, in the quick arithmetic that training uses."""
        found = [inputs]
        for number in range(0, len(self.layers), 2):
            sums = found[-1] @ self.layers[number] + self.layers[number + 1]
            found.append(sums if number == len(self.layers) - 2 else np.maximum(sums, 0, out=sums))
        found[-1][:, 0] = (1 + np.tanh(found[-1][:, 0] / 2)) / 2
        return found

    def outputs(self, inputs: Array) -> Array:
        """The last of the `activations`, in arithmetic that is the same on every processor."""
        layers, values = self._layers_on_grid, inputs
        for number in range(0, len(layers), 2):
            values = (
                on_grid(np.maximum(values, 0) if number else values) @ layers[number] + layers[number + 1]
            )
        values[:, 0] = (1 + tanh(values[:, 0] / 2)) / 2
        return values

    def judge(self, states: Sequence[State]) -> Array:
        """For each state, the first player's chance of winning and its expected margin."""
        values = np.empty((len(states), 2))
        live = [number for number, state in enumerate(states) if state.result is None]
        if live:
            unfinished = [states[number] for number in live]
            outputs = self.outputs(features(unfinished))
            values[live] = for_seat(outputs, np.array([state.turn for state in unfinished]))
        if len(live) < len(states):
            for number, state in enumerate(states):
                if state.result:
                    values[number] = _final(state)
        return values


def for_seat(values: Array, seats: Array) -> Array:
    """Turns rows of odds and margin between the first player's side and these seats'."""
    return np.where(seats[:, None] == 0, values, (1, 0) - values)


def _final(state: State) -> tuple[float, float]:
    assert state.result is not None
    won = state.result.winner == 0
    if state.result.by != "count":
        return won, 1 if won else -1
    return won, max(-1, min(1, (score(state, 0).total - score(state, 1).total) / MARGIN_UNIT))


@cache
def shipped() -> Network:
    return Network.load(FOLDER / "weights" / "network.npz")
