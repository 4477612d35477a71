"""What each thing on the table is worth in one position, found by asking the network with it and without."""

from math import log
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.ai.network import current_network
from tui_salvage.core.step import without
from tui_salvage.engine import Seat, State, other
from tui_salvage.engine.board import CELLS, SEATS
from tui_salvage.engine.components import assemble
from tui_salvage.engine.foresight import about_to_move
from tui_salvage.engine.pieces import DICE, MATERIALS, Die, stack_dice

_SURE = 0.995
_MODS_TRIED = 4


def log_odds(odds: float) -> float:
    odds = max(1 - _SURE, min(_SURE, odds))
    return log(odds / (1 - odds))


def with_die(state: State, die: Die, holder: Seat | None) -> State:
    """The position with a die taken from wherever it is, and banked by a mecha or left in the supply."""

    def others(dice: tuple[Die, ...]) -> tuple[Die, ...]:
        return tuple([one for one in dice if one != die])

    for seat, mech in zip(SEATS, state.mechs, strict=True):
        banked = stack_dice(others(mech.dice) + (die,) * (seat == holder))
        state = state.with_mech(seat, dice=banked, haul_dice=others(mech.haul_dice))
    nodes = {node: replace(here, dice=others(here.dice)) for node, here in state.nodes.items()}
    supply = stack_dice(others(state.supply) + (die,) * (holder is None))
    return replace(state, nodes=nodes, supply=supply)


def _with_cell(state: State, holder: Seat) -> State:
    """The position with one cell in this mecha's hold: a free one, or else one of those who has most."""
    owner = max(SEATS, key=lambda seat: len(state.mechs[seat].cells))
    cell = (state.site_cells or state.mechs[owner].cells)[0]
    if state.site_cells:
        state = replace(state, site_cells=state.site_cells[1:])
    else:
        state = state.with_mech(owner, cells=state.mechs[owner].cells[1:])
    return state.with_mech(holder, cells=(*state.mechs[holder].cells, cell))


def _with_mod(state: State, seat: Seat, key: str) -> State:
    mech, box = state.mechs[seat], state.components
    mods = (*mech.mods, key)[-box.mod_slots :]
    rig = assemble(mech.chassis, [box.mods[mod] for mod in mods], mech.refit)
    return replace(state, unseen=without(state.unseen, [key])).with_mech(seat, mods=mods, rig=rig)


class _Own(NamedTuple):
    """The prices of one seat's things."""

    dice: dict[Die, float]
    point: float
    mod: float
    raid: float


class Prices:
    """All are changes in the log-odds of the seat that is to decide, so the rival's things are negative."""

    def __init__(self, state: State) -> None:
        self._actor, seats = state.actor, (state.actor, other(state.actor))
        mine, theirs = self._values([_with_cell(state, seat) for seat in seats])
        self._cell = (mine - theirs) / 2
        first, second = self._values([about_to_move(state, seat) for seat in seats])
        self.turn = max(0, first - second)
        """The worth of one extra turn."""
        self._own = [self._of(state, seat) for seat in SEATS]
        self.point = self._own[self._actor].point

    def _values(self, states: list[State]) -> list[float]:
        def winner(state: State) -> Seat | None:
            lost = [mech.base_damage >= state.components.base_track for mech in state.mechs]
            return next((s for s in SEATS if len(state.mechs[s].cells) == len(CELLS) or lost[other(s)]), None)

        winners = list(map(winner, states))
        live = [state for state, won in zip(states, winners, strict=True) if won is None]
        estimates = iter(current_network().evaluate(live)[:, 0].tolist() if live else ())
        firsts = [next(estimates) if won is None else 1 - won for won in winners]
        return [log_odds(1 - odds if self._actor else odds) for odds in firsts]

    def _of(self, state: State, seat: Seat) -> _Own:
        mech, rival, chip = state.mechs[seat], state.mechs[other(seat)], MATERIALS[3]
        with_dice = [with_die(state, die, holder) for die in DICE for holder in (seat, None)]
        with_chip = state.with_mech(seat, scrap=(*mech.scrap, chip))
        with_raid = state.with_mech(other(seat), base_damage=rival.base_damage + 1)
        mods = state.unseen[:: 1 + len(state.unseen) // _MODS_TRIED]
        with_mods = [_with_mod(state, seat, key) for key in mods]
        values = self._values([*with_dice, state, with_chip, with_raid, *with_mods])
        dice = {die: values[2 * number] - values[2 * number + 1] for number, die in enumerate(DICE)}
        now, richer, raided, *modded = values[2 * len(DICE) :]
        point = (richer - now) / max(1, state.components.scrap_points.of([chip]))
        return _Own(dice, point, sum(modded) / len(modded) - now if modded else 0, raided - now)

    def worth(self, state: State) -> float:
        """Of all that the two mechas have, banked or not."""
        total = 0.0
        for seat, own in zip(SEATS, self._own, strict=True):
            mech = state.mechs[seat]
            total += sum([own.dice[die] for die in mech.ammo]) + own.mod * len(mech.mods)
            total += own.point * state.components.scrap_points.of(mech.scrap + mech.haul_scrap)
            total += own.raid * state.mechs[other(seat)].base_damage
            total += self._cell * len(mech.cells) * (1 if seat == self._actor else -1)
        return total
