"""Fits the network to examples, by backpropagation and Adam."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.network import Network

_MOMENTUM, _SMOOTHING = 0.9, 0.995


def blank_network(sizes: Sequence[int], luck: np.random.Generator) -> Network:
    layers = []
    for inputs, outputs in pairwise(sizes):
        layers += [luck.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    layers[-2] *= 0.1
    return Network(layers)


class Learner:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._means = [np.zeros_like(layer) for layer in network.layers]
        self._squares = [np.ones_like(layer) * 1e-6 for layer in network.layers]

    def learn(self, inputs: Array, targets: Array, rate: float) -> float:
        """One step down the cross-entropy of the odds and the squared error of the margin.

        Returns the mean squared error of the odds before it.
        """
        layers = self.network.layers
        *below, outputs = self.network.activations(inputs.astype(np.float32))
        error = (outputs - targets) / len(inputs)
        for number, activation in reversed(list(enumerate(below))):
            slopes = (activation.T @ error, error.sum(axis=0))
            if number:
                error = (error @ layers[2 * number].T) * (activation > 0)
            for index, slope in enumerate(slopes, start=2 * number):
                self._means[index] += (1 - _MOMENTUM) * (slope - self._means[index])
                self._squares[index] += (1 - _SMOOTHING) * (slope * slope + 1e-16 - self._squares[index])
                layers[index] -= rate * self._means[index] / np.sqrt(self._squares[index])
        return float(np.mean((outputs[:, 0] - targets[:, 0]) ** 2))
