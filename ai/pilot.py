"""Pilot: takes the odds as they are, plans its whole run and keeps an eye on the rival."""

from threading import Event

from tui_salvage.ai.heuristic import best_action
from tui_salvage.ai.style import Style
from tui_salvage.engine import Action, Chance, State

STYLE = Style(
    turn=0.8,
    closing=2.0,
    new_mod=2.5,
    greed=0.9,
    haul=0.9,
    cell=5.0,
    mod_points=1.0,
    kit=1.0,
    ammo=0.7,
    hp=0.3,
    setback=4.0,
    strike=2.0,
    sight=3,
    next_run=1.0,
    saves_dice_from=None,
    pride=0.04,
    fuel_slip=0,
    optimism=0.0,
    wariness=0.7,
)


def choose(state: State, chance: Chance, stop: Event | None = None) -> Action:
    return best_action(state, STYLE)
