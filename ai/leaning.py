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
    cells: float = 0
    """A cell that it carries."""
    chase: float = 0
    """Standing next to a rival that has a cell to lose; less when further off."""
    raid: float = 0
    """A strike on the rival's base, or the part of the way there that it has covered."""

    def __add__(self, more: "Leaning") -> "Leaning":
        sums = map(sum, zip(astuple(self), astuple(more), strict=True))
        return Leaning(**dict(zip(self.__struct_fields__, sums, strict=True)))

    def liking(self, state: State, seat: Seat) -> float:
        """How much more `seat` likes this position than it should."""
        banked = score(state, seat).total
        return (
            self.loot * (banked + haul_points(state, seat))
            + self.banked * banked
            + self.cells * len(state.mechs[seat].cells)
            + (self.chase and self.chase * _closeness_to_prey(state, seat))
            + (self.raid and self.raid * _strikes_so_far(state, seat))
        )


def _closeness_to_prey(state: State, seat: Seat) -> float:
    mech, prey = state.mechs[seat], state.mechs[other(seat)]
    moves = DISTANCE[mech.at][prey.at]
    if not prey.cells or prey.rig.cradle or moves > _moves_left(state, seat):
        return 0
    return 1 - moves / _ACROSS


def _strikes_so_far(state: State, seat: Seat) -> float:
    """With the trip under way as a fraction, while there is still FUEL for it and time for them all."""
    struck = state.mechs[other(seat)].base_damage
    moves = DISTANCE[state.mechs[seat].at][CAMPS[other(seat)]]
    later_moves = _ACROSS * (state.components.base_track - struck - 1)
    if moves > moves_on_fuel(state, seat) or moves + later_moves > turns_left(state, seat):
        return struck
    return struck + 1 - moves / _ACROSS


def _moves_left(state: State, seat: Seat) -> int:
    return min(moves_on_fuel(state, seat), turns_left(state, seat))
