"""Judges when a game is so far gone that the side which is waiting may as well concede."""

from tui_salvage.ai.coach.ranking import rank
from tui_salvage.ai.network import current_network
from tui_salvage.engine import State, legal_actions
from tui_salvage.engine.foresight import outcomes

HOPELESS = 0.02
"""The chance under which a rival offers to concede. Against a weak player it comes back more often."""
_BUDGET = 150


def is_hopeless(state: State, under: float = HOPELESS) -> bool:
    """Whether the seat that waits for this move has lost, in a game that is not about to end anyway.

    Nobody gives up in the first third, when a lead this large is mostly a win by cells about to be enjoyed.
    """
    rounds = state.components.rounds
    if state.phase != "move" or not rounds // 3 < state.round < rounds:
        return False
    # The network alone rules out most positions, which spares the search.
    first_players = float(current_network().evaluate([state])[0, 0])
    if (first_players if state.turn else 1 - first_players) > 2 * under or _can_win_at_once(state):
        return False
    return 1 - rank(state, budget=_BUDGET)[0].odds < under


def _can_win_at_once(state: State) -> bool:
    return any(step.state.result for move in legal_actions(state) for _, step in outcomes(state, move))
