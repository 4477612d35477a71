"""The numbers that are read from a state, by name, and where each lies in its row of bytes."""

from collections.abc import Sequence, Sized
from functools import cache
from struct import Struct as Packer
from typing import Annotated, NamedTuple, get_args, get_type_hints

import numpy as np

from tui_salvage.ai.exact import Array
from tui_salvage.ai.features.cards import PROFILE
from tui_salvage.engine.board import CELLS, NODES
from tui_salvage.engine.pieces import DICE
from tui_salvage.engine.state import Phase

PHASES = get_args(Phase)[:-1]
NODE_NUMBERS = {node: number for number, node in enumerate(NODES)}


class Box(NamedTuple):
    """What is still to be seeded and drawn, scaled so that usual values lie between 0 and 1."""

    chip_points: float
    chips: float
    has_chips: float
    chips_return: float
    coin_any_time: float
    scrap_seeded: float
    mobs_seeded: float
    dice_seeded: float
    has_cards: float
    chance_of_each_card: float
    cradle_soon: float
    cradle_later: float
    attack_soon: float
    defence_soon: float


class Kit(NamedTuple):
    """What a mecha can throw now, scaled likewise."""

    power: float
    dice_at_mobs: float
    max_fuel: float
    max_hp: float
    mob_bonus: float
    attack_bonus: float
    defence_bonus: float
    dice: float
    pips: float
    hits_threat_4: float
    hits_threat_6: float
    hits_threat_8: float


class Fight(NamedTuple):
    """The fight that is on. Its first four are odds of trouble or of winning."""

    odds: float = 0
    odds_short_of_collapse: float = 0
    odds_after_a_miss: float = 0
    next_miss_collapses: float = 0
    second_miss_collapses: float = 0
    fuel_a_miss: float = 0
    fuel_for_winning: float = 0
    hp_for_winning: float = 0
    needs_one_hit: float = 0
    threat: float = 0


class Side(NamedTuple):
    """Both mechas. The last two axes of each array are the side, the mover's first, and the state."""

    at: Array
    fuel: Array
    reach: Array
    turns: Array
    hp: Array
    strikes_left: Array
    reboot: Array
    cradle: Array
    """Whether a lost clash would cost it no cell."""
    clash: Array
    """Its odds as the attacker."""
    score: Array
    haul: Array
    hauled_pips: Array
    cells: Array
    mods: Array
    free_slots: Array
    replaced: Array
    """The points that its next install would cost it."""
    cards: Annotated[Array, PROFILE]
    mean_total: Array
    """Of a clash with all its dice, as the attacker or the defender."""
    variance: Array
    biggest_die: Array
    holds: Annotated[Array, DICE]
    kit: Annotated[Array, Kit._fields]
    hit: Annotated[Array, NODES]
    """The odds of one throw at the node's mob; 1 where there is none."""
    beat: Annotated[Array, NODES]
    """The odds of the whole fight."""


class Readings(NamedTuple):
    """The last axis of each array is the state. An annotation names the rows of a longer one."""

    seat: Array
    phase: Array
    rounds_left: Array
    thrown: Array
    came_from: Array
    attack_odds: Array
    attack_size: Array
    draft: Array
    cell_points: Array
    next_mod: Array
    """The points of the better card in the next draw, on average."""
    later_mod: Array
    cells: Annotated[Array, CELLS]
    supply: Annotated[Array, DICE]
    box: Annotated[Array, Box._fields]
    loot: Annotated[Array, NODES]
    die: Annotated[Array, NODES]
    hits: Annotated[Array, NODES]
    fight: Annotated[Array, Fight._fields]
    sides: Side


def _places(kind: type) -> tuple[list[int | slice], int]:
    """Where each of a class's arrays lies in a row, and the row's length."""
    places: list[int | slice] = []
    start = 0
    for hint in get_type_hints(kind, include_extras=True).values():
        if hint is not Side:
            rows: Sized | None = getattr(hint, "__metadata__", [None])[0]
            places.append(start if rows is None else slice(start, start + len(rows)))
            start += 1 if rows is None else len(rows)
    return places, start


_TABLE, _TABLE_WIDTH = _places(Readings)
_SIDE, _SIDE_WIDTH = _places(Side)


@cache
def _packer(count: int) -> Packer:
    return Packer(f"{count}f")


def pack(*numbers: float) -> bytes:
    return _packer(len(numbers)).pack(*numbers)


def unpack(rows: Sequence[bytes]) -> Readings:
    """Each row holds the table's numbers and then each side's, in the order of the classes' fields."""
    numbers = np.ascontiguousarray(np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), -1).T)
    sides = np.ascontiguousarray(numbers[_TABLE_WIDTH:].reshape(2, _SIDE_WIDTH, -1).swapaxes(0, 1))
    table = (numbers[place] for place in _TABLE)
    return Readings._make((*table, Side._make(sides[place] for place in _SIDE)))
