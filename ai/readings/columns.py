"""The numbers that are read from a state, and where each lies in its row of bytes."""

from collections.abc import Sequence
from functools import cache
from struct import Struct as Packer
from typing import NamedTuple, get_args

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.engine.board import CELLS, NODES
from tui_salvage.engine.pieces import DICE
from tui_salvage.engine.state import Phase

PHASES = get_args(Phase)[:-1]
NODE_NUMBERS = {node: number for number, node in enumerate(NODES)}
YARDSTICKS = (4, 6, 8)
"""The threats that a kit is measured against."""
FIGHT_WIDTH = 10


class Side(NamedTuple):
    """Both mechas. The last two axes of each array are the side, the mover's first, and the state."""

    at: Array
    fuel: Array
    reach: Array
    turns: Array
    hp: Array
    strikes_left: Array
    reboot: Array
    score: Array
    haul: Array
    cells: Array
    mods: Array
    replaced: Array
    """The points that its next install would cost it."""
    cradle: Array
    clash: Array
    """Its odds as the attacker."""
    mean_total: Array
    """Of a clash with all its dice, as the attacker or the defender."""
    variance: Array
    biggest_die: Array
    kit: Array
    hit: Array
    """By node: the odds of one throw of its biggest dice at the mob; 1 where there is none."""
    beat: Array
    """By node: the odds of the whole fight."""


class Readings(NamedTuple):
    """The last axis of each array is the state."""

    seat: Array
    phase: Array
    rounds_left: Array
    thrown: Array
    came_from: Array
    attack_odds: Array
    attack_size: Array
    next_mod: Array
    """The points of the better card in the next draw, on average."""
    later_mod: Array
    cells: Array
    box: Array
    loot: Array
    die: Array
    hits: Array
    fight: Array
    """All 0 outside a fight. The odds of winning it come first."""
    sides: Side


_WIDTHS = dict.fromkeys(("loot", "die", "hits", "hit", "beat"), len(NODES))
_WIDTHS |= {"fight": FIGHT_WIDTH, "box": 11 + len(DICE), "kit": 14 + len(DICE) + len(YARDSTICKS)}


def _places(names: Sequence[str], widths: dict[str, int]) -> tuple[list[int | slice], int]:
    """Where each of these lies in a row, and the row's length."""
    places: list[int | slice] = []
    start = 0
    for name in names:
        places.append(slice(start, start + widths[name]) if name in widths else start)
        start += widths.get(name, 1)
    return places, start


_TABLE, _TABLE_WIDTH = _places(Readings._fields[:-1], _WIDTHS | {"cells": len(CELLS)})
_SIDE, _SIDE_WIDTH = _places(Side._fields, _WIDTHS)


@cache
def _packer(count: int) -> Packer:
    return Packer(f"{count}f")


def pack(*numbers: float) -> bytes:
    return _packer(len(numbers)).pack(*numbers)


def unpack(rows: Sequence[bytes]) -> Readings:
    numbers = np.ascontiguousarray(np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), -1).T)
    sides = np.ascontiguousarray(numbers[_TABLE_WIDTH:].reshape(2, _SIDE_WIDTH, -1).swapaxes(0, 1))
    table = (numbers[place] for place in _TABLE)
    return Readings._make((*table, Side._make(sides[place] for place in _SIDE)))
