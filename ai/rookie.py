"""Rookie: roams for loot, misjudges its fuel, hoards dice, and picks mods for their tricks."""

from threading import Event

from tui_salvage.ai.heuristic import best_action
from tui_salvage.ai.style import Style
from tui_salvage.engine import Action, Chance, State

STYLE = Style(
    turn=0.02,
    closing=0.1,
    new_mod=0.0,
    greed=0.9,
    haul=0.95,
    cell=0.5,
    mod_points=0.0,
    kit=1.0,
    ammo=0.1,
    hp=0.05,
    setback=0.0,
    strike=0.1,
    sight=3,
    next_run=0.0,
    saves_dice_from=12,
    pride=0.01,
    fuel_slip=1,
    optimism=0.7,
    wariness=0.6,
)


def choose(state: State, chance: Chance, stop: Event | None = None) -> Action:
    return best_action(state, STYLE)
