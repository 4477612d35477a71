"""Where a wreck's cells and walls fall on the screen."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from tui_salvage.boarding.wreck import CELLS, HEIGHT, WALL, WIDTH, XY, Cell
from tui_salvage.ui.boarding.sprites import GLYPH

MARGIN = Offset(3, 1)
"""Room for the numbers of the rows and the letters of the columns."""

_JOINTS = " ───│╯╰┴│╮╭┬│┤├┼"
"""A wall's character, indexed by the sum of its arms: 1 left, 2 right, 4 up and 8 down."""
_ARMS = ((-1, 0), (1, 0), (0, -1), (0, 1))


class WallPiece(NamedTuple):
    """One character of a wall, and the cells from which it can be seen."""

    x: int
    y: int
    line: str
    faces: frozenset[Cell]


class DeckPlan:
    """A wreck's screen layout at one cell size. Walls are thin lines along the edge of the floor."""

    def __init__(self, tiles: str, cell: Size) -> None:
        self.cell = cell
        heights = _row_heights(tiles, cell.height)
        tops = list(accumulate(heights, initial=MARGIN.y))
        self.size = Size(MARGIN.x + WIDTH * cell.width, tops[-1])
        self.areas = [Region(MARGIN.x + x * cell.width, tops[y], cell.width, heights[y]) for x, y in XY]
        self.floor = {
            (x, y): at
            for at in CELLS
            if tiles[at] != WALL
            for y in self.areas[at].line_range
            for x in self.areas[at].column_range
        }
        """The cell under each character that is not wall."""
        self.walls = list(self._walls())

    def middle(self, cell: Cell) -> Offset:
        area = self.areas[cell]
        return Offset(area.x + (area.width - 1) // 2, area.y + (area.height - 1) // 2)

    def _walls(self) -> Iterator[WallPiece]:
        beside: dict[tuple[int, int], set[tuple[int, int]]] = {}
        for x, y in self.floor:
            for near in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                if near not in self.floor:
                    beside.setdefault(near, set()).add((x, y))
        for (x, y), floor in beside.items():
            if MARGIN.x <= x < self.size.width and MARGIN.y <= y < self.size.height:
                # Two pieces join if they run along the same floor, so that back-to-back walls stay apart.
                arms = [not floor.isdisjoint(beside.get((x + dx, y + dy), ())) for dx, dy in _ARMS]
                line = _JOINTS[sum(is_joined << arm for arm, is_joined in enumerate(arms))]
                yield WallPiece(x, y, line, frozenset(self.floor[place] for place in floor))


def _row_heights(tiles: str, height: int) -> list[int]:
    """The height of each row of cells. The first and last take one line if they are all wall."""
    return [
        1 if y in (0, HEIGHT - 1) and set(tiles[y * WIDTH : (y + 1) * WIDTH]) == {WALL} else height
        for y in range(HEIGHT)
    ]


_plan = lru_cache(maxsize=8)(DeckPlan)


def plan_within(tiles: str, room: Size) -> DeckPlan:
    """The largest plan that fits, with cells that look roughly square."""
    across = max(GLYPH.width, (room.width - MARGIN.x) // WIDTH)
    fitting = (
        down for down in range(across // 2, 1, -1) if MARGIN.y + sum(_row_heights(tiles, down)) <= room.height
    )
    down = next(fitting, GLYPH.height)
    return _plan(tiles, Size(min(across, 2 * down + 1), down))
