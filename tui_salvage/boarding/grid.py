"""The 24 by 16 grid. One cell is one inch, and a diagonal counts as one."""

from functools import cache
from typing import NewType

Cell = NewType("Cell", int)

WIDTH, HEIGHT = 24, 16
COLUMNS = "abcdefghijklmnopqrstuvwx"
CELLS = tuple(map(Cell, range(WIDTH * HEIGHT)))
XY = tuple((cell % WIDTH, cell // WIDTH) for cell in CELLS)


def cell_at(x: int, y: int) -> Cell:
    return Cell(y * WIDTH + x)


def cell_name(cell: Cell) -> str:
    """Such as k7: the column's letter, and the row from 1."""
    x, y = XY[cell]
    return f"{COLUMNS[x]}{y + 1}"


CELLS_BY_NAME = {cell_name(cell): cell for cell in CELLS}


def distance(one: Cell, other: Cell) -> int:
    (x1, y1), (x2, y2) = XY[one], XY[other]
    return max(abs(x1 - x2), abs(y1 - y2))


def shifted(cell: Cell, dx: int, dy: int) -> Cell | None:
    x, y = XY[cell][0] + dx, XY[cell][1] + dy
    return cell_at(x, y) if 0 <= x < WIDTH and 0 <= y < HEIGHT else None


def heading(start: Cell, goal: Cell) -> tuple[int, int]:
    """The step that leads most directly from one cell to another."""
    (x1, y1), (x2, y2), far = XY[start], XY[goal], max(1, distance(start, goal))
    return round((x2 - x1) / far), round((y2 - y1) / far)


def is_ahead(origin: Cell, facing: Cell, cell: Cell) -> bool:
    """Whether a cell is less than 45 degrees off the way from `origin` to `facing`."""
    (x, y), (x1, y1), (x2, y2) = XY[origin], XY[facing], XY[cell]
    along = (x1 - x) * (x2 - x) + (y1 - y) * (y2 - y)
    across = (x1 - x) * (y2 - y) - (y1 - y) * (x2 - x)
    return along > abs(across)


@cache
def around(centre: Cell, radius: int = 1) -> tuple[Cell, ...]:
    """The square about a cell, that cell included, nearest first."""
    span = range(-radius, radius + 1)
    offsets = sorted(((dx, dy) for dy in span for dx in span), key=lambda d: d[0] ** 2 + d[1] ** 2)
    return tuple(cell for dx, dy in offsets if (cell := shifted(centre, dx, dy)) is not None)


@cache
def between(one: Cell, other: Cell) -> tuple[Cell, ...]:
    """The cells on the line between two, which are the same from either end."""
    if one > other:
        return between(other, one)
    (x1, y1), (x2, y2), far = XY[one], XY[other], distance(one, other)
    return tuple(
        cell_at(
            (2 * (x1 * far + (x2 - x1) * step) + far) // (2 * far),
            (2 * (y1 * far + (y2 - y1) * step) + far) // (2 * far),
        )
        for step in range(1, far)
    )
