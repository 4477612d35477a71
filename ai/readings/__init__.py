"""Reads many states into rows of plain numbers, each from its mover's side.

Search reads thousands of states that differ in little, so the parts are packed as bytes and remembered.
Cards are read by their effects, never their names.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from struct import Struct as Packer

from tui_salvage.ai.readings.arms import (
    NO_FIGHT,
    Arms,
    Mobs,
    arms_of,
    mobs_of,
    read_clash,
    read_fight,
    read_kit,
    read_mobs,
)
from tui_salvage.ai.readings.columns import NODE_NUMBERS, PHASES, Readings, pack, unpack
from tui_salvage.engine import Seat, State, odds
from tui_salvage.engine.board import CELLS, NODES
from tui_salvage.engine.foresight import cards_to_come, moves_on_fuel, turns_left
from tui_salvage.engine.pieces import DICE, MOD_SLOTS, MODS_DRAWN
from tui_salvage.engine.score import dice_points, haul_points, score, scrap_points

_PHASE_NUMBERS = {phase: number for number, phase in enumerate(PHASES)}
_pack_seven = Packer("7f").pack


class Reader:
    """It remembers every part that it has read, so keep one for a search or a few games, and no longer."""

    def __init__(self) -> None:
        self._belongings: dict[object, tuple[bytes, bytes, Arms]] = {}
        self._boxes: dict[object, bytes] = {}
        # These are told apart by identity, so each is kept alive beside its reading.
        self._boards: dict[int, tuple[bytes, Mobs, object]] = {}
        self._components: dict[int, object] = {}

    def read(self, states: Sequence[State]) -> Readings:
        """The states must be unfinished."""
        return unpack([self._row(state) for state in states])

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
        board, mobs, _ = self._boards.get(id(state.nodes)) or self._read_board(state)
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
        mech, fight = state.mechs[seat], NO_FIGHT
        if state.phase == "fight":
            fight = read_fight(movers_arms, mech.hp, *mobs.by_node[NODE_NUMBERS[mech.at]], mobs.coin_any_time)
        return b"".join(
            (
                *(turn, box, board, fight),
                *(mover, read_clash(movers_arms, waiters_arms), movers_kit),
                read_mobs(movers_arms, mech.hp, mobs),
                *(waiter, read_clash(waiters_arms, movers_arms), waiters_kit),
                read_mobs(waiters_arms, state.mechs[rival].hp, mobs),
            )
        )

    def _mecha(self, state: State, seat: Seat) -> tuple[bytes, bytes, Arms]:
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

    def _read_board(self, state: State) -> tuple[bytes, Mobs, object]:
        count, mobs = len(NODES), state.components.mobs
        board, standing = [0] * (3 * count), []
        for node, here in state.nodes.items():
            number = NODE_NUMBERS[node]
            if here.scrap:
                board[number] = scrap_points(here.scrap)
            if here.dice:
                board[number] += dice_points(here.dice)
                board[count + number] = sum(here.dice)
            if here.mob:
                board[2 * count + number] = hits = state.hits_left(node)
                standing.append((number, (mobs[here.mob], hits)))
        read = pack(*board), mobs_of(tuple(standing), state.components.coin_any_time), state.nodes
        return self._boards.setdefault(id(state.nodes), read)

    def _read_box(self, state: State, key: object) -> bytes:
        """The cells on their sites, and what is still to be seeded and drawn."""
        components = self._components[id(state.components)] = state.components
        soon, later = ([components.mods[key] for key in keys] for keys in cards_to_come(state))
        drawn = min(1, MODS_DRAWN / max(1, len(soon)))
        box = pack(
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


def _belongings(state: State, seat: Seat) -> tuple[bytes, bytes, Arms]:
    mech, cards = state.mechs[seat], state.components.mods
    replaced = min([cards[key].points for key in mech.mods]) if len(mech.mods) >= MOD_SLOTS else 0
    worth = (score(state, seat).total, haul_points(state, seat), len(mech.cells), len(mech.mods), replaced)
    ammo = mech.ammo
    return (
        pack(*worth, mech.rig.cradle),
        read_kit(mech.rig, ammo, sum(mech.haul_dice)),
        arms_of(mech.rig, ammo),
    )


@lru_cache(maxsize=1 << 10)
def _better_card(points: tuple[int, ...]) -> float:
    draws = [max(draw, default=0) for draw in combinations(points, min(MODS_DRAWN, len(points)))]
    return sum(draws) / len(draws)
