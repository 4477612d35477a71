"""The loads that are worth listing, where a mecha's dice make too many."""

from functools import partial
from itertools import groupby

from tui_salvage.engine import Action, Load, State, legal_actions
from tui_salvage.engine.foresight import load_odds
from tui_salvage.engine.pieces import Dice

_FEW = 8


def sensible_actions(state: State) -> list[Action]:
    """The legal actions. Of many loads, only the surest of each size, and only if it beats the smaller."""
    legal, odds = legal_actions(state), partial(load_odds, state)
    loads = sorted((action.dice for action in legal if isinstance(action, Load)), key=len)
    if len(loads) < _FEW:
        return list(legal)
    kept: list[Dice] = []
    for _, of_a_size in groupby(loads, key=len):
        surest = max(of_a_size, key=odds)
        if not kept or odds(surest) > odds(kept[-1]):
            kept.append(surest)
    return [action for action in legal if not isinstance(action, Load) or action.dice in kept]
