"""Arithmetic that gives the same bits on every processor, so that a seed gives the same game everywhere.

Adding, multiplying, dividing and square roots are exact to the last bit by standard. Library functions such
as `tanh` are not, and nor is a sum whose order a BLAS may choose, unless no partial sum needs rounding.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Number = TypeVar("Number", float, Array)

_HALVINGS = 8


def on_grid(values: Array, bits: int) -> Array:
    """Rounded to multiples of 2**-bits."""
    scaled: Array = values * 2.0**bits
    np.rint(scaled, out=scaled)
    scaled *= 2.0**-bits
    return scaled


def decay(x: Number) -> Number:
    """exp(-x) for x of 0 or more, to within 0.00001."""
    small = x / 2**_HALVINGS
    power: Number = 1 / (1 + small * (1 + small / 2))
    for _ in range(_HALVINGS):
        power = power * power
    return power


def squash(x: Array) -> Array:
    """Like tanh, a slope through 0 that levels off at -1 and 1, in fewer steps."""
    level: Array = x / np.sqrt(1 + x * x)
    return level


def logistic(log_odds: Array) -> Array:
    fall = decay(np.abs(log_odds))
    odds: Array = np.where(log_odds < 0, fall, 1) / (1 + fall)
    return odds
