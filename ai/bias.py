"""A rival's bias: bonuses for positions that it likes, which give it a style."""

from msgspec import Struct
from msgspec.structs import asdict

from tui_salvage.engine import Seat, State, other
from tui_salvage.engine.board import CAMPS, CELLS, DISTANCE, SITES
from tui_salvage.engine.foresight import moves_on_fuel, turns_left
from tui_salvage.engine.score import haul_points, score

_ACROSS = DISTANCE[CAMPS[0]][CAMPS[1]]


class Bias(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Bonuses in log-odds of winning, so that they sway a close choice and never outweigh a sure win."""

    loot: float = 0
    """Each point of its own, banked or still carried."""
    second_cell: float = 0
    """Being one cell short of launching."""
    last_cell: float = 0
    """The same, next to the site where that cell lies."""
    chase: float = 0
    """Catching a rival that has a cell to lose; less when further off."""
    attack: float = 0
    """Starting a clash in the field."""
    strike: float = 0
    """Each strike that it has made on the rival's base."""
    first_raid: float = 0
    """Reaching the rival's base for a strike that does not win; less when further off."""
    last_raid: float = 0
    """The same for the strike that wins."""

    def plus(self, more: "Bias", share: float) -> "Bias":
        """This bias, with a share of another added."""
        return Bias(**{key: weight + share * getattr(more, key) for key, weight in asdict(self).items()})

    def bonus(self, state: State, seat: Seat) -> float:
        """The sum of the bonuses that this position earns for `seat`."""
        mech, struck = state.mechs[seat], state.mechs[other(seat)].base_damage
        is_one_short = len(mech.cells) == len(CELLS) - 1
        is_attacking = state.phase == "attack" and state.turn == seat and mech.at not in CAMPS
        raid = self.last_raid if struck + 1 >= state.components.base_track else self.first_raid
        return (
            self.loot * (score(state, seat).total + haul_points(state, seat))
            + (is_one_short and self.second_cell + self.last_cell * _is_next_to_a_cell(state, seat))
            + self.chase * _closeness_to_prey(state, seat)
            + self.attack * is_attacking
            + self.strike * struck
            + raid * _way_to_strike(state, seat)
        )


def _is_next_to_a_cell(state: State, seat: Seat) -> bool:
    moves_to = DISTANCE[state.mechs[seat].at]
    return any(cell in state.site_cells and moves_to[site] == 1 for site, cell in SITES.items())


def _closeness_to_prey(state: State, seat: Seat) -> float:
    prey = state.mechs[other(seat)]
    moves = DISTANCE[state.mechs[seat].at][prey.at]
    if not prey.cells or prey.rig.cradle or moves > min(moves_on_fuel(state, seat), turns_left(state, seat)):
        return 0
    return 1 - moves / _ACROSS


def _way_to_strike(state: State, seat: Seat) -> float:
    """The share of the way to the base that it has covered, if it has the FUEL and the time to win."""
    moves = DISTANCE[state.mechs[seat].at][CAMPS[other(seat)]]
    later_moves = _ACROSS * (state.components.base_track - state.mechs[other(seat)].base_damage - 1)
    if moves > moves_on_fuel(state, seat) or moves + later_moves > turns_left(state, seat):
        return 0
    return 1 - moves / _ACROSS
