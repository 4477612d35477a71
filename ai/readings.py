"""Reads many states into arrays of plain numbers, each from its mover's side.

Search reads thousands of states that differ in little, so the parts are packed as bytes and remembered.
Cards are read by their effects, never their names.
"""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct as Packer
from typing import Any, get_args

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from tui_salvage.engine import Mech, Seat, State, odds, other
from tui_salvage.engine.board import CELLS, NODES
from tui_salvage.engine.components import Mob, Rig
from tui_salvage.engine.foresight import moves_on_fuel, turns_left
from tui_salvage.engine.pieces import DICE, MODS_DRAWN, Dice
from tui_salvage.engine.score import dice_points, haul_points, score, scrap_points
from tui_salvage.engine.state import Phase

PHASES = get_args(Phase)[:-1]
NODE_NUMBERS = {node: number for number, node in enumerate(NODES)}

_YARDSTICKS = (Mob(rank="weak", threat=4), Mob(rank="weak", threat=6), Mob(rank="weak", threat=8))
_KIT = 14 + len(DICE) + len(_YARDSTICKS)
_BOX = 6 + len(DICE)


def _numbers(*names: str, **arrays: int) -> list[tuple[Any, ...]]:
    return [(name, "f4") for name in names] + [(name, "f4", (size,)) for name, size in arrays.items()]


_TURN = ("seat", "phase", "rounds_left", "thrown", "came_from", "attack_odds", "attack_size")
_MECH = (
    *("at", "fuel", "reach", "turns", "hp", "score", "haul", "cells"),
    *("strikes_left", "reboot", "mods", "worst_mod", "clash"),
)
_SIDE = _numbers(*_MECH, kit=_KIT, hit=len(NODES))
_BOARD = _numbers(loot=len(NODES), die=len(NODES), hits=len(NODES))
READING = np.dtype(
    [*_numbers(*_TURN), ("sides", _SIDE, (2,)), *_BOARD, *_numbers(cells=len(CELLS), box=_BOX)]
)

_pack_turn = Packer(f"{len(_TURN)}f").pack
_pack_mech = Packer(f"{len(_MECH)}f").pack
_remember = lru_cache(maxsize=1 << 12)


def _pack(numbers: Sequence[float]) -> bytes:
    return Packer(f"{len(numbers)}f").pack(*numbers)


def read(states: Sequence[State]) -> NDArray[Any]:
    """One READING for each unfinished state. Its first side is the mover's."""
    known: dict[object, bytes] = {}
    parts: list[bytes] = []
    for state in states:
        seat, rival = state.turn, other(state.turn)
        mover, waiter = state.mechs[seat], state.mechs[rival]
        attack = _attack_odds(mover, state.attack, waiter) if state.phase == "defend" else 0
        parts += (
            _pack_turn(
                seat,
                PHASES.index(state.phase),
                state.components.rounds - state.round,
                state.thrown,
                NODE_NUMBERS[state.came_from or mover.at],
                attack,
                sum(state.attack),
            ),
            *_side(state, seat, mover, waiter, known),
            *_side(state, rival, waiter, mover, known),
        )
        # The states outlive `known`, so their parts can be told apart by identity.
        board = id(state.nodes)
        box = (id(state.components), state.site_cells, state.supply, state.chips, state.unseen, state.under)
        parts.append(known.get(board) or known.setdefault(board, _board(state)))
        parts.append(known.get(box) or known.setdefault(box, _box(state)))
    return np.frombuffer(b"".join(parts), READING)


def _side(state: State, seat: Seat, mech: Mech, rival: Mech, known: dict[object, bytes]) -> tuple[bytes, ...]:
    ammo, cards = mech.ammo, state.components.mods
    numbers = _pack_mech(
        NODE_NUMBERS[mech.at],
        mech.fuel,
        moves_on_fuel(state, seat),
        turns_left(state, seat),
        mech.hp,
        score(state, seat).total,
        haul_points(state, seat),
        len(mech.cells),
        state.components.base_track - mech.base_damage,
        mech.reboot,
        len(mech.mods),
        min([cards[key].points for key in mech.mods], default=0),
        _clash_odds(mech.rig, ammo, rival.rig, rival.ammo),
    )
    key = (id(state.nodes), mech.rig, ammo)
    hit = known.get(key) or known.setdefault(key, _hit_odds(state, mech.rig, ammo))
    return numbers, _kit(mech.rig, ammo, mech.haul_dice), hit


@_remember
def _arms(rig: Rig) -> Rig:
    """The rig with only what bears on a throw, so that like rigs share their odds tables."""
    return replace(rig, power=0, max_fuel=0, max_hp=0, keep_die=False, cradle=False, points=0)


@_remember
def _clash_odds(attacker: Rig, attacker_ammo: Dice, defender: Rig, defender_ammo: Dice) -> float:
    return odds.clash_odds(_arms(attacker), attacker_ammo, _arms(defender), defender_ammo)


def _attack_odds(attacker: Mech, attack: Dice, defender: Mech) -> float:
    return odds.attack_odds(_arms(attacker.rig), attack, _arms(defender.rig), defender.ammo)


def _hit_odds(state: State, rig: Rig, ammo: Dice) -> bytes:
    """The odds of one throw of the biggest dice at the mob on each node; 1 where there is none."""
    hit = [1.0] * len(NODES)
    arms, load, mobs = _arms(rig), ammo[-rig.power :], state.components.mobs
    for node, here in state.nodes.items():
        if here.mob:
            hit[NODE_NUMBERS[node]] = odds.hit_odds(arms, load, mobs[here.mob])
    return _pack(hit)


@_remember
def _kit(rig: Rig, ammo: Dice, haul_dice: Dice) -> bytes:
    """Scaled so that usual values lie between 0 and 1."""
    return _pack(
        [
            *(rig.power / 4, rig.max_fuel / 10, rig.max_hp / 8),
            *((rig.strength + bonus) / 5 for bonus in (rig.vs_mob, rig.attack, rig.defend)),
            *(min(rig.reroll_up_to, 4) / 2, sum(rig.extra_dice) / 4, rig.rethrow, rig.keep_die, rig.cradle),
            *(len(ammo) / 4, sum(ammo) / 30, sum(haul_dice) / 20),
            *(die in ammo for die in DICE),
            *(odds.hit_odds(_arms(rig), ammo[-rig.power :], mob) for mob in _YARDSTICKS),
        ]
    )


def _board(state: State) -> bytes:
    count = len(NODES)
    board = [0] * (3 * count)
    for node, here in state.nodes.items():
        number = NODE_NUMBERS[node]
        board[number] = scrap_points(here.scrap) + dice_points(here.dice)
        board[count + number] = sum(here.dice)
        if here.mob:
            board[2 * count + number] = state.hits_left(node)
    return _pack(board)


def _box(state: State) -> bytes:
    """The cells on their sites, and what is still to be seeded and drawn."""
    cards = state.components.mods
    coming = [cards[key] for key in state.unseen + state.under[: max(0, MODS_DRAWN - len(state.unseen))]]
    return _pack(
        [
            *(cell in state.site_cells for cell in CELLS),
            *(die in state.supply for die in DICE),
            *(scrap_points(state.chips) / 20, min(len(state.chips), 4) / 4, bool(state.chips), bool(coming)),
            sum(card.points for card in coming) / max(1, len(coming)) / 4,
            any(card.cradle for card in coming) / max(1, len(coming)),
        ]
    )
