"""The count."""

from msgspec import Struct

from tui_salvage.engine import combat
from tui_salvage.engine.board import SEATS, Seat
from tui_salvage.engine.effects import acting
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
    return Score(
        mods=mod_points(state, seat),
        scrap=box.scrap_points.of(mech.scrap),
        dice=box.die_points.of(mech.dice),
        cells=box.cell_points * len(mech.cells),
        power=box.power_points * mech.rig.power,
    )


def mod_points(state: State, seat: Seat) -> int:
    """The mods' printed points, and what their effects would add at a count held now."""
    mech = state.mechs[seat]
    if "count" not in mech.rig.moments:
        return mech.rig.points
    cards = combat.script(mech.rig, None, "count")
    acts = acting(cards.effects, "count", cards.situation(state, seat, mech.at), ())
    return mech.rig.points + sum([times * effect.points for effect, times in acts])


def haul_points(state: State, seat: Seat) -> int:
    """What the unbanked dice and scrap would score."""
    mech, box = state.mechs[seat], state.components
    return box.scrap_points.of(mech.haul_scrap) + box.die_points.of(mech.haul_dice)


def leader(state: State) -> Seat:
    """Who would win the count now: by points, then by cells, then the second player."""
    return max(SEATS, key=lambda seat: (score(state, seat).total, len(state.mechs[seat].cells), seat))
