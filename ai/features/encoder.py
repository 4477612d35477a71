"""Reads many states into rows of plain numbers, each from its mover's side.

A search reads thousands of states that differ in little, so the parts are packed as bytes and remembered.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np

from tui_salvage.ai.features import cards
from tui_salvage.ai.features.arms import (
    NO_FIGHT,
    Arms,
    Mobs,
    arms_of,
    clash_odds,
    mobs_of,
    read_fight,
    read_mobs,
)
from tui_salvage.ai.features.readings import NODE_NUMBERS, PHASES, Box, Readings, pack, unpack
from tui_salvage.engine import Components, Seat, State, combat, odds
from tui_salvage.engine.board import CELLS, NODES
from tui_salvage.engine.combat import Script
from tui_salvage.engine.components import Mod, Rig, effects_of
from tui_salvage.engine.foresight import cards_to_come, moves_on_fuel, turns_left
from tui_salvage.engine.pieces import DICE, MODS_DRAWN
from tui_salvage.engine.prospects import holds_cells
from tui_salvage.engine.score import haul_points, score

_PHASE_NUMBERS = {phase: number for number, phase in enumerate(PHASES)}
_ON_THE_NODE = {"wound", "rank", "first_throw"}


class Encoder:
    """It remembers every part that it has read, so keep one for a search or a few games, and no longer."""

    def __init__(self) -> None:
        self._belongings: dict[object, tuple[bytes, Arms]] = {}
        self._boxes: dict[object, bytes] = {}
        self._conditions: dict[tuple[int, Rig], Script] = {}
        # These are told apart by identity, so each is kept alive beside its reading.
        self._boards: dict[int, tuple[bytes, Mobs, object]] = {}
        self._components: dict[int, tuple[frozenset[str], Components]] = {}

    def read(self, states: Sequence[State]) -> Readings:
        """The states must be unfinished."""
        return unpack([self._row(state) for state in states])

    def _row(self, state: State) -> bytes:
        seat, box = state.turn, state.components
        rival: Seat = 0 if seat else 1
        key = id(box), state.site_cells, state.supply, state.chips, state.unseen, state.under, state.offer
        to_come = self._boxes.get(key) or self._boxes.setdefault(key, self._read_box(state))
        board, mobs, _ = self._boards.get(id(state.nodes)) or self._read_board(state)
        (movers, movers_arms), (waiters, waiters_arms) = self._owned(state, seat), self._owned(state, rival)
        mech, attack, fight = state.mechs[seat], 0.0, NO_FIGHT
        if state.phase == "defend":
            attack = odds.clash_odds(
                combat.throw_now(state, seat, "attack", state.attack), waiters_arms.defence
            )
        elif state.phase == "fight":
            fight = read_fight(movers_arms, mech.hp, mobs.by_node[NODE_NUMBERS[mech.at]])
        turn = pack(
            *(seat, _PHASE_NUMBERS[state.phase], box.rounds - state.round, state.thrown),
            *(NODE_NUMBERS[state.came_from or "W"], attack, sum(state.attack), state.draft),
        )
        own = _gauges(state, seat, movers_arms, waiters_arms), movers, read_mobs(movers_arms, mech.hp, mobs)
        rivals_mobs = read_mobs(waiters_arms, state.mechs[rival].hp, mobs)
        rivals = _gauges(state, rival, waiters_arms, movers_arms), waiters, rivals_mobs
        return b"".join((turn, to_come, board, fight, *own, *rivals))

    def _owned(self, state: State, seat: Seat) -> tuple[bytes, Arms]:
        """A mecha's belongings, from `score` to `kit`, and its arms."""
        mech, box = state.mechs[seat], id(state.components)
        conditions = self._conditions.get((box, mech.rig)) or self._read_conditions(state, mech.rig)
        situation = conditions.situation(state, seat, mech.at)
        goods = (mech.mods, mech.cells, mech.dice, mech.haul_dice, mech.scrap, mech.haul_scrap)
        key = (box, situation, seat, mech.rig, goods)
        if (owned := self._belongings.get(key)) is None:
            arms = arms_of(mech.rig, mech.ammo, situation, seat if "half" in conditions.reads else 0)
            mods, slots = [state.components.mods[name] for name in mech.mods], state.components.mod_slots
            worth = pack(
                *(score(state, seat).total, haul_points(state, seat), sum(mech.haul_dice), len(mech.cells)),
                *(len(mods), slots - len(mods), min(map(_points, mods)) if len(mods) >= slots else 0),
            )
            owned = self._belongings[key] = worth + _profile(tuple(mods)) + arms.kit, arms
        return owned

    def _read_conditions(self, state: State, rig: Rig) -> Script:
        """A script that reads whatever of a mecha its mods, or any mob, may ask about."""
        reads = self._components[id(state.components)][0].union(*[effect.reads for effect in rig.effects])
        found = Script((), reads - {"loaded_die", *_ON_THE_NODE}, minds_the_load=False)
        return self._conditions.setdefault((id(state.components), rig), found)

    def _read_board(self, state: State) -> tuple[bytes, Mobs, object]:
        count, box = len(NODES), state.components
        board, foes = [0] * (3 * count), []
        for node, here in state.nodes.items():
            number = NODE_NUMBERS[node]
            if here.scrap:
                board[number] = box.scrap_points.of(here.scrap)
            if here.dice:
                board[number] += box.die_points.of(here.dice)
                board[count + number] = sum(here.dice)
            if here.mob:
                mob = box.mobs[here.mob]
                board[2 * count + number] = mob.hits - here.wounds
                foes.append((number, mob, here.wounds))
        read = self._boards[id(state.nodes)] = pack(*board), mobs_of(tuple(foes)), state.nodes
        return read

    def _read_box(self, state: State) -> bytes:
        """The cells on their sites, and what is still to be seeded and drawn."""
        box = state.components
        if id(box) not in self._components:
            reads = [effect.reads for mob in box.mobs.values() for effect in effects_of(mob)]
            self._components[id(box)] = frozenset().union(*reads), box
        soon, later = (_deck(tuple([box.mods[key] for key in keys])) for keys in cards_to_come(state))
        to_come = Box(
            chip_points=box.scrap_points.of(state.chips) / 20,
            chips=min(len(state.chips), 4) / 4,
            has_chips=bool(state.chips),
            chips_return=box.chips_return,
            coin_any_time=box.coin_any_time,
            scrap_seeded=sum([find.scrap for find in box.node_die]) / 6,
            mobs_seeded=sum([find.mob is not None for find in box.node_die]) / 4,
            dice_seeded=sum([find.die is not None for find in box.node_die]) / 4,
            has_cards=soon.chance > 0,
            chance_of_each_card=soon.chance,
            cradle_soon=soon.cradle,
            cradle_later=later.cradle,
            attack_soon=soon.attack,
            defence_soon=soon.defence,
        )
        return pack(
            *(box.cell_points, soon.points, later.points),
            *[cell in state.site_cells for cell in CELLS],
            *[die in state.supply for die in DICE],
            *to_come,
        )


def _gauges(state: State, seat: Seat, arms: Arms, rivals: Arms) -> bytes:
    """A mecha's readings from `at` to `clash`."""
    mech = state.mechs[seat]
    return pack(
        *(NODE_NUMBERS[mech.at], mech.fuel, moves_on_fuel(state, seat), turns_left(state, seat), mech.hp),
        *(state.components.base_track - mech.base_damage, mech.reboot),
        *("clash_lost" in mech.rig.moments and holds_cells(state, seat), clash_odds(arms, rivals)),
    )


@lru_cache(maxsize=1 << 11)
def _profile(mods: tuple[Mod, ...]) -> bytes:
    return sum(map(cards.profile, mods), np.zeros(len(cards.PROFILE))).astype(np.float32).tobytes()


@lru_cache(maxsize=1 << 10)
def _points(mod: Mod) -> float:
    """What a mod typically scores, its effects included."""
    return mod.points + 8 * float(cards.profile(mod)[cards.POINTS])


class _Deck:
    """What a draw from some cards is likely to bring."""

    def __init__(self, mods: tuple[Mod, ...]) -> None:
        drawn = min(MODS_DRAWN, len(mods))
        self.chance = drawn / max(1, len(mods))
        """Of each card being drawn."""
        ranked = enumerate(sorted(map(_points, mods)))
        self.points = sum([points * comb(worse, drawn - 1) for worse, points in ranked]) / comb(
            len(mods), drawn
        )
        """Of the best card drawn, on average."""
        profile = np.frombuffer(_profile.__wrapped__(mods), np.float32)
        self.cradle, self.attack, self.defence = (
            self.chance * profile[[cards.LOST_CLASH, cards.ATTACK, cards.DEFENCE]]
        )


_deck = lru_cache(maxsize=1 << 8)(_Deck)
