"""The wreck-field: 17 nodes and the 26 links between them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Literal

Node = Literal[
    "W",
    "G1", "G2", "G3", "G4", "G5",
    "Y1", "Y2", "Y3", "Y4", "Y5",
    "B1", "B2", "B3", "B4", "B5",
    "E",
]  # fmt: skip
Seat = Literal[0, 1]
Cell = Literal["green", "yellow", "blue"]

SEATS: tuple[Seat, Seat] = (0, 1)
CAMPS: tuple[Node, Node] = ("W", "E")
LANES: tuple[tuple[Node, ...], ...] = (
    ("G1", "G2", "G3", "G4", "G5"),
    ("Y1", "Y2", "Y3", "Y4", "Y5"),
    ("B1", "B2", "B3", "B4", "B5"),
)
NODES: tuple[Node, ...] = ("W", *(node for lane in LANES for node in lane), "E")
SITES: Mapping[Node, Cell] = {"G3": "green", "Y3": "yellow", "B3": "blue"}
CELLS: tuple[Cell, ...] = tuple(SITES.values())
HALVES: tuple[tuple[Node, ...], tuple[Node, ...]] = (
    tuple(node for lane in LANES for node in lane[:2]),
    tuple(node for lane in LANES for node in lane[3:]),
)
FIELD: tuple[Node, ...] = HALVES[0] + HALVES[1]

LINKS: tuple[tuple[Node, Node], ...] = (
    *(link for lane in LANES for link in pairwise((CAMPS[0], *lane, CAMPS[1]))),
    *(link for column in zip(*LANES, strict=True) if column[0] not in SITES for link in pairwise(column)),
)
NEIGHBOURS: Mapping[Node, tuple[Node, ...]] = {
    node: tuple(near for near in NODES if (node, near) in LINKS or (near, node) in LINKS) for node in NODES
}


def _distances_from(start: Node) -> dict[Node, int]:
    found = {start: 0}
    queue = [start]
    for node in queue:
        for near in NEIGHBOURS[node]:
            if near not in found:
                found[near] = found[node] + 1
                queue.append(near)
    return found


DISTANCE: Mapping[Node, Mapping[Node, int]] = {node: _distances_from(node) for node in NODES}


def other(seat: Seat) -> Seat:
    return 0 if seat else 1
