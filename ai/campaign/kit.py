"""What a mecha's mods are worth to the steward."""

from math import sqrt

from tui_salvage.campaign.contracts import starting_rig
from tui_salvage.campaign.state import State
from tui_salvage.engine.components import Rig


def kit(rig: Rig) -> float:
    """What a mecha's numbers and tricks are worth over a long game. Its mods' names play no part."""
    return (
        2.0 * sqrt(rig.power)
        + 1.5 * sqrt(rig.max_fuel)
        + 1.5 * sqrt(rig.max_hp)
        + 1.0 * rig.vs_mob
        + 0.3 * (rig.attack + rig.defend)
        + 0.5 * sum(rig.extra_dice)
        + 0.6 * min(rig.reroll_up_to, 3)
        + 1.5 * rig.rethrow
        + 1.5 * rig.keep_die
        + 1.0 * rig.cradle
    )


def mecha_worth(state: State) -> float:
    """What the campaign's mecha is worth as it stands, with its damage."""
    return kit(starting_rig(state, state.mecha))
