"""Arithmetic that gives the same bits on every processor, so that a seed gives the same game everywhere.

Adding, multiplying, dividing and square roots are exact to the last bit by standard. Library functions such
as `tanh` are not, and nor is a sum whose order a BLAS may choose, unless no partial sum needs rounding.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Number = TypeVar("Number", float, Array)

_GRID = 2.0**16
_HALVINGS = 8


def on_grid(values: Array) -> Array:
    """Rounded to multiples of 2**-16, in float64. Sums of their products are exact below 2**21."""
    scaled: Array = np.multiply(values, _GRID, dtype=np.float64)
    np.rint(scaled, out=scaled)
    scaled /= _GRID
    return scaled


def decay(x: Number) -> Number:
    """exp(-x) for x of 0 or more, to within 0.00001."""
    small = x / 2**_HALVINGS
    power: Number = 1 / (1 + small * (1 + small / 2))
    for _ in range(_HALVINGS):
        power = power * power
    return power


def tanh(x: Array) -> Array:
    fall = decay(2 * np.abs(x, dtype=np.float64))
    slope: Array = np.copysign((1 - fall) / (1 + fall), x)
    return slope
