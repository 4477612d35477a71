"""Piles of pieces, which are held as tuples."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def without(pieces: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
    """The pieces less one of each that is taken. Raises ValueError if one is not there."""
    left = list(pieces)
    for piece in taken:
        left.remove(piece)
    return tuple(left)
