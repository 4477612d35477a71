"""Where each node sits on a map of a given size, and the way that each link runs."""

from functools import cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size, clamp

from tui_salvage.engine import Node
from tui_salvage.engine.board import CAMPS, LANES

_NODE_SIZES = (Size(11, 7), Size(14, 9), Size(24, 12))
"""The boxes that hold the small, the medium and the large pictures, over two rows of words."""
_NARROW_CAMP, _WIDE_CAMP = 7, 18
_WIDEST_NODE = 30

PICTURED_NODE = 6
"""The least height of a node with a picture."""
LEAST_HEIGHT, PICTURED_HEIGHT = 3 * 4, 3 * PICTURED_NODE
BEST_HEIGHTS = tuple(3 * size.height + 2 for size in _NODE_SIZES)

_ANY_MAP = Size(80, 12)


def picture_area(node: Region) -> Region:
    """The area for a node's picture, above its words. For a larger one, their second row takes the border."""
    rows = max((size.height - 4 for size in _NODE_SIZES if size.height - 1 <= node.height), default=0)
    return Region(node.x + 1, node.y + 1, node.width - 2, max(rows, node.height - 4))


def _widest_node(width: int, gap: int) -> int:
    """The greatest width of a node on a map this wide, with a camp at each end of the lanes."""
    room = width - 6 * gap
    return max(room // 7, (room - 2 * _WIDE_CAMP) // 5)


def _best_node(width: int) -> Size:
    return max((size for size in _NODE_SIZES if size.width <= _widest_node(width, 1)), default=_NODE_SIZES[0])


def best_height(width: int) -> int:
    """The rows that a map this wide needs for the largest pictures that it can show."""
    return BEST_HEIGHTS[_NODE_SIZES.index(_best_node(width))]


@cache
def node_areas(size: Size) -> dict[Node, Region]:
    """Each node's box on a map of this size: as large as its pictures can use. Links take the rest."""
    best = _best_node(size.width)
    width = max(best.width, min(_WIDEST_NODE, _widest_node(size.width, 2)))
    camp_width = min(width, _WIDE_CAMP) if width <= _widest_node(size.width, 1) else _NARROW_CAMP
    spare = size.width - 5 * width - 2 * camp_width
    gap = max(1, (spare + 2) // 6)
    camp_gap = max(1, min(gap, (spare - 4 * gap) // 2))

    height = min(best.height, max(min(PICTURED_NODE, size.height // 3), (size.height - 2) // 3))
    rise = (size.height - 3 * height) // 2

    lanes_width = 5 * width + 4 * gap
    left = (size.width - lanes_width + 1) // 2
    areas = {
        node: Region(left + column * (width + gap), row * (height + rise), width, height)
        for row, lane in enumerate(LANES)
        for column, node in enumerate(lane)
    }
    camp_top = height + rise - 1
    areas[CAMPS[0]] = Region(left - camp_gap - camp_width, camp_top, camp_width, height + 2)
    areas[CAMPS[1]] = Region(left + lanes_width + camp_gap, camp_top, camp_width, height + 2)
    return areas


def _middle(area: Region) -> Offset:
    return Offset(area.x + area.width // 2, area.y + (area.height - 1) // 2)


@cache
def link_path(size: Size, start: Node, end: Node) -> tuple[Offset, ...]:
    """Every cell from the middle of one node to the middle of a linked one."""
    if end in CAMPS:
        return link_path(size, end, start)[::-1]
    areas = node_areas(size)
    here, goal = _middle(areas[start]), _middle(areas[end])
    path = [here]
    while here != goal:
        # Up or down first: a camp's links leave by its top and bottom, then turn into their lanes.
        across, down = (clamp(gap, -1, 1) for gap in goal - here)
        here += (0, down) if down else (across, 0)
        path.append(here)
    return tuple(path)


class Way(NamedTuple):
    """A direction on the map, with its digit key. That is the same at every node, so it can become habit."""

    digit: int
    direction: str
    arrow: str


_WAYS = {
    (0, -1): Way(1, "up", "↑"),
    (-1, 0): Way(2, "left", "←"),
    (1, 0): Way(3, "right", "→"),
    (0, 1): Way(4, "down", "↓"),
}


def way(origin: Node, to: Node) -> Way:
    """The direction in which a link leaves `origin`. No two of a node's links share one."""
    here, ahead, *_ = link_path(_ANY_MAP, origin, to)
    return _WAYS[ahead - here]
