"""Where the cursor rests when a decision opens. That is habit, not advice: no computer player is asked."""

from functools import partial

from tui_salvage.engine import Action, Close, Load, Move, Node, State, legal_actions, other
from tui_salvage.engine.board import CAMPS, DISTANCE, LANES, NEIGHBOURS
from tui_salvage.engine.foresight import best_case, outcomes
from tui_salvage.engine.prospects import usual_load
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.stakes import game_warning

_MIDDLE_LANE = LANES[1]


def habit(state: State) -> Action:
    """Straight on, the load that the move's preview named, Close, or the first card over the first slot."""
    match state.phase:
        case "move":
            return Move(min(NEIGHBOURS[state.mover.at], key=partial(_reluctance, state)))
        case "fight" | "attack" | "defend":
            return Load(usual_load(state))
        case "site":
            return Close()
    return legal_actions(state)[0]


def _reluctance(state: State, node: Node) -> tuple[int, ...]:
    """What keeps the cursor from a move, the gravest first. With no danger, it goes straight on from home."""
    move = Move(node)
    told, arrival = preview(state, move), outcomes(state, move)[0].step.state
    return (
        bool(told.warning and game_warning(best_case(state, move)[1], state.turn)),
        arrival.phase == "attack" and told.odds < 0.5,
        bool(told.warning),
        DISTANCE[CAMPS[other(state.turn)]][node],
        node not in _MIDDLE_LANE,
    )
