"""Where each node sits on a map of a given size, and the way that each link runs."""

from functools import cache

from textual.geometry import Offset, Region, Size

from tui_salvage.engine import Node
from tui_salvage.engine.board import CAMPS, LANES


@cache
def node_areas(size: Size) -> dict[Node, Region]:
    gap = max(2, min(5, 2 + (size.width - 80) // 20))
    width = max(11, min(19, (size.width + 10 - 6 * gap) // 7))
    width -= 1 - width % 2  # odd, so that links meet a box in its middle
    height = 7 if size.height >= 21 else 5 if size.height >= 17 else 4
    rise = max(0, min(2, (size.height - 3 * height) // 2))
    camp_width = width - 4

    lanes_width = 5 * width + 4 * gap
    left = (size.width - lanes_width + 1) // 2
    top = max(0, (size.height - 3 * height - 2 * rise) // 2)
    areas = {
        node: Region(left + column * (width + gap), top + row * (height + rise), width, height)
        for row, lane in enumerate(LANES)
        for column, node in enumerate(lane)
    }
    camp_top = top + height + rise - 1
    areas[CAMPS[0]] = Region(left - gap + 1 - camp_width, camp_top, camp_width, height + 2)
    areas[CAMPS[1]] = Region(left + lanes_width + gap - 1, camp_top, camp_width, height + 2)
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
        step = Offset(0, _sign(goal.y - here.y)) if here.y != goal.y else Offset(_sign(goal.x - here.x), 0)
        here += step
        path.append(here)
    return tuple(path)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
