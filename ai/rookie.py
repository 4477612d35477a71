"""Rookie: chases the loot in front of it, trusts its luck, and likes a gadget more than its points."""

from tui_salvage.ai.heuristic import best_action
from tui_salvage.ai.style import Style
from tui_salvage.engine import Action, Chance, State

STYLE = Style(
    turn=0.2,
    new_mod=1.0,
    greed=1.0,
    kit=3.0,
    ammo=0.3,
    hp=0.1,
    setback=1.0,
    strike=2.0,
    sight=1,
    optimism=0.9,
    wariness=0.2,
)


def choose(state: State, chance: Chance) -> Action:
    return best_action(state, STYLE)
