"""What a rival likes more than its chances warrant, which gives it a character."""

from msgspec import Struct
from msgspec.structs import astuple

from tui_salvage.engine import Seat, State, other
from tui_salvage.engine.board import CAMPS, DISTANCE
from tui_salvage.engine.foresight import moves_on_fuel, turns_left
from tui_salvage.engine.score import haul_points, score

_ACROSS = DISTANCE[CAMPS[0]][CAMPS[1]]


class Leaning(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each weight is in log-odds of winning, so it sways a close choice and never outweighs a sure win."""

    loot: float = 0
    """A point of its own, banked or still carried."""
    banked: float = 0
    """A point that it has banked."""
    first_cell: float = 0
    """Carrying a cell, which keeps the rival from launching."""
    second_cell: float = 0
    """Carrying two, which is one short of launching."""
    chase: float = 0
    """Standing next to a rival that has a cell to lose; less when further off."""
    attack: float = 0
    """Starting a clash in the field."""
    strike: float = 0
    """A strike that it has made on the rival's base."""
    first_raid: float = 0
    """Being all the way to the rival's base for a strike that does not win; less when further off."""
    last_raid: float = 0
    """The same for the strike that wins."""

    def __add__(self, more: "Leaning") -> "Leaning":
        sums = map(sum, zip(astuple(self), astuple(more), strict=True))
        return Leaning(**dict(zip(self.__struct_fields__, sums, strict=True)))

    def liking(self, state: State, seat: Seat) -> float:
        """How much more `seat` likes this position than it should."""
        banked, cells = score(state, seat).total, len(state.mechs[seat].cells)
        struck = state.mechs[other(seat)].base_damage
        raid = self.last_raid if struck + 1 >= state.components.base_track else self.first_raid
        is_attacking = state.phase == "attack" and state.turn == seat and state.mover.at not in CAMPS
        return (
            self.loot * (banked + haul_points(state, seat))
            + self.banked * banked
            + self.first_cell * (cells > 0)
            + self.second_cell * (cells > 1)
            + (self.chase and self.chase * _closeness_to_prey(state, seat))
            + self.attack * is_attacking
            + self.strike * struck
            + (raid and raid * _way_to_strike(state, seat))
        )


def _closeness_to_prey(state: State, seat: Seat) -> float:
    mech, prey = state.mechs[seat], state.mechs[other(seat)]
    moves = DISTANCE[mech.at][prey.at]
    if not prey.cells or prey.rig.cradle or moves > _moves_left(state, seat):
        return 0
    return 1 - moves / _ACROSS


def _way_to_strike(state: State, seat: Seat) -> float:
    """The part of the way that it has covered, while it has FUEL for the rest and time for every strike."""
    struck = state.mechs[other(seat)].base_damage
    moves = DISTANCE[state.mechs[seat].at][CAMPS[other(seat)]]
    later_moves = _ACROSS * (state.components.base_track - struck - 1)
    if moves > moves_on_fuel(state, seat) or moves + later_moves > turns_left(state, seat):
        return 0
    return 1 - moves / _ACROSS


def _moves_left(state: State, seat: Seat) -> int:
    return min(moves_on_fuel(state, seat), turns_left(state, seat))
