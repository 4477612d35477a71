"""The count."""

from msgspec import Struct

from tui_salvage.engine.board import SEATS, Seat
from tui_salvage.engine.combat import acts_at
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


def score(state: State, seat: Seat) -> Score:
    mech, box = state.mechs[seat], state.components
    from_effects = sum([times * effect.points for effect, times in acts_at(state, seat, "count")])
    return Score(
        mods=mech.rig.points + from_effects,
        scrap=box.scrap_points.of(mech.scrap),
        dice=box.die_points.of(mech.dice),
        cells=box.cell_points * len(mech.cells),
        power=box.power_points * mech.rig.power,
    )


def haul_points(state: State, seat: Seat) -> int:
    """What the unbanked dice and scrap would score."""
    mech, box = state.mechs[seat], state.components
    return box.scrap_points.of(mech.haul_scrap) + box.die_points.of(mech.haul_dice)


def leader(state: State) -> Seat:
    """Who would win the count now: by points, then by cells, then the second player."""
    return max(SEATS, key=lambda seat: (score(state, seat).total, len(state.mechs[seat].cells), seat))
