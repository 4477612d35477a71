"""Fits the network to examples, by backpropagation and SOAP (Vyas and others, 2024)."""

from collections.abc import Sequence
from itertools import pairwise
from operator import gt

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.network import Network
from tui_salvage.errors import SalvageError

_MOMENTUM, _SMOOTHING, _WEIGHT_DECAY = 0.9, 0.99, 0.03
_AVERAGE_SHARE = 0.015
_STEPS_A_SURVEY, _SURVEY_SHARE, _STEPS_A_TURN = 4, 0.05, 64


def blank_network(sizes: Sequence[int], luck: np.random.Generator) -> Network:
    layers = [
        np.vstack((luck.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)))
        for inputs, outputs in pairwise(sizes)
    ]
    layers[-1] *= 0.1
    return Network(layers)


def widened(network: Network, sizes: Sequence[int], luck: np.random.Generator) -> Network:
    """A network of these sizes that judges as this one does, because its new inputs and units have no say."""
    least = [layer.shape[1] for layer in network.layers]
    if len(least) != len(sizes) - 1 or any(map(gt, least, sizes[1:])):
        raise SalvageError(f"these weights need {len(least) - 1} hidden layers, of at least {least[:-1]}")
    wide = blank_network(sizes, luck)
    for layer, old in zip(wide.layers, network.layers, strict=True):
        inputs, units = len(old) - 1, old.shape[1]
        layer[:, :units] = 0
        layer[:inputs, :units], layer[-1, :units] = old[:-1], old[-1]
    return wide


class _Descent:
    """Adam for one layer, along the axes on which its slopes are independent.

    The terms overlap heavily. Along the plain axes, a small difference between two of them, such as
    one point of score, takes several times the examples to learn.
    """

    def __init__(self, layer: Array) -> None:
        self._steps = 0
        self._mean, self._square = np.zeros_like(layer), np.zeros_like(layer)
        self._spreads = [np.zeros((size, size), np.float32) for size in layer.shape]
        self._rows, self._columns = (np.eye(size, dtype=np.float32) for size in layer.shape)

    def direction(self, slope: Array) -> Array:
        if self._steps % _STEPS_A_SURVEY == 0:
            for spread, now in zip(self._spreads, (slope @ slope.T, slope.T @ slope), strict=True):
                spread += _SURVEY_SHARE * (now - spread)
        # The axes move fastest at the start.
        if self._steps % _STEPS_A_TURN == 0 or (self._steps < _STEPS_A_TURN and self._steps.bit_count() == 1):
            self._turn_axes()
        self._steps += 1
        slope = self._rows.T @ slope @ self._columns
        self._mean += (1 - _MOMENTUM) * (slope - self._mean)
        self._square += max(1 - _SMOOTHING, 1 / self._steps) * (slope * slope - self._square)
        # An axis that has had no slope until now would get a step big enough to undo much learning.
        step: Array = self._rows @ (self._mean / (np.sqrt(self._square) + 1e-8)).clip(-1, 1) @ self._columns.T
        return step

    def _turn_axes(self) -> None:
        mean = self._rows @ self._mean @ self._columns.T
        self._rows, self._columns = (
            np.linalg.eigh(spread.astype(np.float64))[1].astype(np.float32) for spread in self._spreads
        )
        self._mean = self._rows.T @ mean @ self._columns


class Learner:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.average = Network(network.layers)
        """The network over its latest steps. Their noise cancels, so this one judges better."""
        self._descents = [_Descent(layer) for layer in network.layers]

    def learn(self, inputs: Array, targets: Array, rate: float) -> float:
        """One step down the cross-entropy of the odds and the squared error of the other outputs.

        Returns the mean squared error of the odds before it.
        """
        *below, outputs = self.network.activations(inputs.astype(np.float32))
        error = (outputs - targets) / len(inputs)
        for number, activation in reversed(list(enumerate(below))):
            layer = self.network.layers[number]
            slope = np.vstack((activation.T @ error, error.sum(axis=0)))
            if number:
                error = error @ layer[:-1].T
                error *= 2 * np.sqrt(activation) if number == 1 else activation > 0
            layer -= rate * (self._descents[number].direction(slope) + _WEIGHT_DECAY * layer)
            self.average.layers[number] += _AVERAGE_SHARE * (layer - self.average.layers[number])
        return float(np.mean((outputs[:, 0] - targets[:, 0]) ** 2))
