"""The way that each link leaves a node on the map, and the keys that choose it."""

from typing import NamedTuple

from textual.geometry import Size

from tui_salvage.engine import Node
from tui_salvage.ui.table.layout import link_path

_ANY_MAP = Size(80, 12)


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
