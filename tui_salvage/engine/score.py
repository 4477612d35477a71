"""The count."""

from collections.abc import Iterable

from msgspec import Struct

from tui_salvage.engine.board import SEATS, Seat
from tui_salvage.engine.pieces import CELL_POINTS, DIE_POINTS, SCRAP_POINTS, Die, Scrap
from tui_salvage.engine.state import State


class Score(Struct, frozen=True):
    """One seat's column of the score sheet. Only what is banked counts."""

    mods: int
    scrap: int
    dice: int
    cells: int
    power: int

    @property
    def total(self) -> int:
        return self.mods + self.scrap + self.dice + self.cells + self.power


def scrap_points(scrap: Iterable[Scrap]) -> int:
    return sum(map(SCRAP_POINTS.__getitem__, scrap))


def dice_points(dice: Iterable[Die]) -> int:
    return sum(map(DIE_POINTS.__getitem__, dice))


def score(state: State, seat: Seat) -> Score:
    mech = state.mechs[seat]
    return Score(
        mods=mech.rig.points,
        scrap=scrap_points(mech.scrap),
        dice=dice_points(mech.dice),
        cells=CELL_POINTS * len(mech.cells),
        power=state.components.power_points * mech.rig.power,
    )


def haul_points(state: State, seat: Seat) -> int:
    """What closing the run now would add to the score."""
    mech = state.mechs[seat]
    return scrap_points(mech.haul_scrap) + dice_points(mech.haul_dice)


def leader(state: State) -> Seat:
    """Who would win the count now: by points, then by cells, then the second player."""
    return max(SEATS, key=lambda seat: (score(state, seat).total, len(state.mechs[seat].cells), seat))
