"""Reads many states into rows of plain numbers, each from its mover's side.

Search reads thousands of states that differ in little, so the parts are packed as bytes and remembered.
Cards are read by their effects, never their names.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from struct import Struct as Packer
from typing import NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from tui_salvage.ai.exact import Array
from tui_salvage.engine import Seat, State, odds
from tui_salvage.engine.board import CELLS, NODES
from tui_salvage.engine.components import Mob, Rig
from tui_salvage.engine.foresight import cards_to_come, moves_on_fuel, turns_left
from tui_salvage.engine.pieces import DICE, MOD_SLOTS, MODS_DRAWN, Dice
from tui_salvage.engine.score import dice_points, haul_points, score, scrap_points
from tui_salvage.engine.state import Phase

PHASES = get_args(Phase)[:-1]
NODE_NUMBERS = {node: number for number, node in enumerate(NODES)}

_PHASE_NUMBERS = {phase: number for number, phase in enumerate(PHASES)}
_YARDSTICKS = (4, 6, 8)
"""Threats."""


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
    kit: Array
    hit: Array
    """By node: the odds of one throw of its biggest dice at the mob; 1 where there is none."""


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
    sides: Side


_WIDTHS = dict.fromkeys(("loot", "die", "hits", "hit"), len(NODES))
_WIDTHS |= {"box": 11 + len(DICE), "kit": 14 + len(DICE) + len(_YARDSTICKS)}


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
_pack_seven = Packer("7f").pack


@cache
def _packer(count: int) -> Packer:
    return Packer(f"{count}f")


def _pack(*numbers: float) -> bytes:
    return _packer(len(numbers)).pack(*numbers)


class _Arms:
    """All that bears on a mecha's throws. Equal arms are one object, so they are quick keys."""

    def __init__(self, rig: Rig, ammo: Dice) -> None:
        self.rig = replace(rig, power=0, max_fuel=0, max_hp=0, keep_die=False, cradle=False, points=0)
        self.ammo, self._load = ammo, ammo[-rig.power :]
        self._hits = {0: 1.0}

    def hit_odds(self, threat: int) -> float:
        if threat not in self._hits:
            self._hits[threat] = odds.hit_odds(self.rig, self._load, Mob(rank="weak", threat=threat))
        return self._hits[threat]


_arms = lru_cache(maxsize=1 << 12)(_Arms)


class Reader:
    """It remembers every part that it has read, so keep one for a search or a few games, and no longer."""

    def __init__(self) -> None:
        self._belongings: dict[object, tuple[bytes, bytes, _Arms]] = {}
        self._boxes: dict[object, bytes] = {}
        # These are told apart by identity, so each is kept alive beside its reading.
        self._boards: dict[int, tuple[bytes, bytes, object]] = {}
        self._components: dict[int, object] = {}

    def read(self, states: Sequence[State]) -> Readings:
        """The states must be unfinished."""
        rows = np.frombuffer(b"".join([self._row(state) for state in states]), np.float32)
        numbers = np.ascontiguousarray(rows.reshape(len(states), -1).T)
        sides = np.ascontiguousarray(numbers[_TABLE_WIDTH:].reshape(2, _SIDE_WIDTH, -1).swapaxes(0, 1))
        table = (numbers[place] for place in _TABLE)
        return Readings._make((*table, Side._make(sides[place] for place in _SIDE)))

    def _row(self, state: State) -> bytes:
        seat = state.turn
        rival: Seat = 0 if seat else 1
        box_key = (
            id(state.components),
            state.site_cells,
            state.supply,
            state.chips,
            state.unseen,
            state.under,
        )
        box = self._boxes.get((box_key, state.offer)) or self._read_box(state, box_key)
        board, threats, _ = self._boards.get(id(state.nodes)) or self._read_board(state)
        mover, movers_kit, movers_arms = self._mecha(state, seat)
        waiter, waiters_kit, waiters_arms = self._mecha(state, rival)
        attack = 0.0
        if state.phase == "defend":
            attack = odds.attack_odds(movers_arms.rig, state.attack, waiters_arms.rig, waiters_arms.ammo)
        turn = _pack_seven(
            seat,
            _PHASE_NUMBERS[state.phase],
            state.components.rounds - state.round,
            state.thrown,
            NODE_NUMBERS[state.came_from or "W"],
            attack,
            sum(state.attack),
        )
        return b"".join(
            (
                *(turn, box, board),
                *(mover, _clash_odds(movers_arms, waiters_arms), movers_kit, _hit_odds(movers_arms, threats)),
                *(
                    waiter,
                    _clash_odds(waiters_arms, movers_arms),
                    waiters_kit,
                    _hit_odds(waiters_arms, threats),
                ),
            )
        )

    def _mecha(self, state: State, seat: Seat) -> tuple[bytes, bytes, _Arms]:
        mech, components = state.mechs[seat], state.components
        key = (
            id(components),
            mech.rig,
            mech.mods,
            mech.cells,
            mech.dice,
            mech.haul_dice,
            mech.scrap,
            mech.haul_scrap,
        )
        worth, kit, arms = self._belongings.get(key) or self._belongings.setdefault(
            key, _belongings(state, seat)
        )
        gauges = _pack_seven(
            NODE_NUMBERS[mech.at],
            mech.fuel,
            moves_on_fuel(state, seat),
            turns_left(state, seat),
            mech.hp,
            components.base_track - mech.base_damage,
            mech.reboot,
        )
        return gauges + worth, kit, arms

    def _read_board(self, state: State) -> tuple[bytes, bytes, object]:
        count, mobs = len(NODES), state.components.mobs
        board, threats = [0] * (3 * count), bytearray(count)
        for node, here in state.nodes.items():
            number = NODE_NUMBERS[node]
            if here.scrap:
                board[number] = scrap_points(here.scrap)
            if here.dice:
                board[number] += dice_points(here.dice)
                board[count + number] = sum(here.dice)
            if here.mob:
                board[2 * count + number] = state.hits_left(node)
                threats[number] = mobs[here.mob].threat
        return self._boards.setdefault(id(state.nodes), (_pack(*board), bytes(threats), state.nodes))

    def _read_box(self, state: State, key: object) -> bytes:
        """The cells on their sites, and what is still to be seeded and drawn."""
        components = self._components[id(state.components)] = state.components
        soon, later = ([components.mods[key] for key in keys] for keys in cards_to_come(state))
        drawn = min(1, MODS_DRAWN / max(1, len(soon)))
        box = _pack(
            *(_better_card(tuple(sorted([card.points for card in cards]))) for cards in (soon, later)),
            *[cell in state.site_cells for cell in CELLS],
            *[die in state.supply for die in DICE],
            *(scrap_points(state.chips) / 20, min(len(state.chips), 4) / 4, bool(state.chips)),
            *(components.chips_return, components.coin_any_time, bool(soon), drawn),
            drawn * any(card.cradle for card in soon),
            any(card.cradle for card in later) / max(1, len(later) / MODS_DRAWN),
            drawn * sum([card.attack for card in soon]) / 4,
            drawn * sum([card.defend for card in soon]) / 4,
        )
        return self._boxes.setdefault((key, state.offer), box)


def _belongings(state: State, seat: Seat) -> tuple[bytes, bytes, _Arms]:
    mech, cards = state.mechs[seat], state.components.mods
    replaced = min([cards[key].points for key in mech.mods]) if len(mech.mods) >= MOD_SLOTS else 0
    worth = (score(state, seat).total, haul_points(state, seat), len(mech.cells), len(mech.mods), replaced)
    ammo = mech.ammo
    return _pack(*worth, mech.rig.cradle), _kit(mech.rig, ammo, sum(mech.haul_dice)), _arms(mech.rig, ammo)


@lru_cache(maxsize=1 << 12)
def _kit(rig: Rig, ammo: Dice, hauled: int) -> bytes:
    """Scaled so that usual values lie between 0 and 1."""
    return _pack(
        *(rig.power / 4, min(rig.power, len(ammo)) / 3, rig.max_fuel / 10, rig.max_hp / 8),
        *[(rig.strength + bonus) / 5 for bonus in (rig.vs_mob, rig.attack, rig.defend)],
        *(min(rig.reroll_up_to, 4) / 2, sum(rig.extra_dice) / 4, rig.rethrow, rig.keep_die),
        *(len(ammo) / 4, sum(ammo) / 30, hauled / 20),
        *[die in ammo for die in DICE],
        *map(_arms(rig, ammo).hit_odds, _YARDSTICKS),
    )


@lru_cache(maxsize=1 << 12)
def _clash_odds(attacker: _Arms, defender: _Arms) -> bytes:
    return _pack(odds.best_attack_odds(attacker.rig, attacker.ammo, defender.rig, defender.ammo))


@lru_cache(maxsize=1 << 12)
def _hit_odds(arms: _Arms, threats: bytes) -> bytes:
    return _pack(*map(arms.hit_odds, threats))


@lru_cache(maxsize=1 << 10)
def _better_card(points: tuple[int, ...]) -> float:
    draws = [max(draw, default=0) for draw in combinations(points, min(MODS_DRAWN, len(points)))]
    return sum(draws) / len(draws)
