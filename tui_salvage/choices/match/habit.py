"""Where the cursor rests when a decision opens. That is habit, not advice: no computer player is asked."""

from tui_salvage.engine import Action, Close, Load, Move, Node, State, legal_actions, other
from tui_salvage.engine.board import CAMPS, DISTANCE, LANES, NEIGHBOURS
from tui_salvage.engine.prospects import usual_load

_MIDDLE_LANE = LANES[1]


def habit(state: State) -> Action:
    """Straight on, the load that the move's preview named, Close, or the first card over the first slot."""
    match state.phase:
        case "move":
            return Move(_straight_on(state))
        case "fight" | "attack" | "defend":
            return Load(usual_load(state))
        case "site":
            return Close()
    return legal_actions(state)[0]


def _straight_on(state: State) -> Node:
    """The next node away from home, whatever lies there. From a camp, that is on the middle lane."""
    to_go = DISTANCE[CAMPS[other(state.turn)]]
    return min(NEIGHBOURS[state.mover.at], key=lambda node: (to_go[node], node not in _MIDDLE_LANE))
