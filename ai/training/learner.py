"""Fits the network to examples, by backpropagation and SOAP (Vyas and others, 2024)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.network import OUTPUTS, Network

_MOMENTUM, _SMOOTHING, _WEIGHT_DECAY = 0.9, 0.99, 0.03
_LOSS_WEIGHTS = np.array([1, 1, 1, *[0.25] * (OUTPUTS - 3)], np.float32)
"""The ways to win matter less than the odds."""
_AVERAGE_SHARE = 0.015
_STEPS_AN_ESTIMATE, _ESTIMATE_SHARE, _STEPS_A_BASIS = 4, 0.05, 64


def blank_network(sizes: Sequence[int], seed: int) -> Network:
    """A network with random weights, and layers of these sizes."""
    luck = np.random.default_rng(seed)
    layers = [
        np.vstack((luck.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)))
        for inputs, outputs in pairwise(sizes)
    ]
    layers[-1] *= 0.1
    return Network(layers)


class _Soap:
    """SOAP for one layer: Adam in the eigenbasis of its gradients' covariance.

    The inputs overlap heavily. With plain Adam, a small difference between two of them, such as
    one point of score, takes several times the examples to learn.
    """

    def __init__(self, layer: Array) -> None:
        self._steps = 0
        self._mean, self._square = np.zeros_like(layer), np.zeros_like(layer)
        self._covariances = [np.zeros((size, size), np.float32) for size in layer.shape]
        self._rows, self._columns = (np.eye(size, dtype=np.float32) for size in layer.shape)

    def direction(self, gradient: Array) -> Array:
        if self._steps % _STEPS_AN_ESTIMATE == 0:
            for covariance, now in zip(
                self._covariances, (gradient @ gradient.T, gradient.T @ gradient), strict=True
            ):
                covariance += _ESTIMATE_SHARE * (now - covariance)
        # The axes move fastest at the start.
        if self._steps % _STEPS_A_BASIS == 0 or (
            self._steps < _STEPS_A_BASIS and self._steps.bit_count() == 1
        ):
            self._update_basis()
        self._steps += 1
        gradient = self._rows.T @ gradient @ self._columns
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += max(1 - _SMOOTHING, 1 / self._steps) * (gradient * gradient - self._square)
        # An axis that has had no slope until now would get a step big enough to undo much learning.
        step: Array = self._rows @ (self._mean / (np.sqrt(self._square) + 1e-8)).clip(-1, 1) @ self._columns.T
        return step

    def _update_basis(self) -> None:
        mean = self._rows @ self._mean @ self._columns.T
        self._rows, self._columns = (
            np.linalg.eigh(covariance.astype(np.float64))[1].astype(np.float32)
            for covariance in self._covariances
        )
        self._mean = self._rows.T @ mean @ self._columns


class Learner:
    """A network in training."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.average = Network(network.layers)
        """The network over its latest steps. Their noise cancels, so this one judges better."""
        self.steps = 0
        self._optimisers = [_Soap(layer) for layer in network.layers]

    def learn(self, inputs: Array, targets: Array, rate: float) -> float:
        """One step down the cross-entropy of the chances and the squared error of the other outputs.

        Returns the mean squared error of the odds before it.
        """
        self.steps += 1
        *below, outputs = self.network.activations(inputs.astype(np.float32))
        error = (outputs - targets) * _LOSS_WEIGHTS / len(inputs)
        for number, activation in reversed(list(enumerate(below))):
            layer = self.network.layers[number]
            gradient = np.vstack((activation.T @ error, error.sum(axis=0)))
            if number:
                error = error @ layer[:-1].T
                error *= 2 * np.sqrt(activation) if number == 1 else activation > 0
            layer -= rate * (self._optimisers[number].direction(gradient) + _WEIGHT_DECAY * layer)
            self.average.layers[number] += _AVERAGE_SHARE * (layer - self.average.layers[number])
        return float(np.mean((outputs[:, 0] - targets[:, 0]) ** 2))
