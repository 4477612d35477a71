"""Where the cursor starts when a decision opens. It is a default, not advice: no computer player is asked."""

from functools import partial
from itertools import groupby

from tui_salvage.engine import Action, Close, Load, Move, Node, State, legal_actions, other
from tui_salvage.engine.board import CAMPS, DISTANCE, LANES, NEIGHBOURS
from tui_salvage.engine.foresight import best_case, load_odds, outcomes
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.prospects import usual_load
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.stakes import game_warning

_MIDDLE_LANE = LANES[1]

_FEW = 8


def habit(state: State) -> Action:
    """The default action: straight on, the previewed dice, Close, or the first card over the first slot."""
    match state.phase:
        case "move":
            return Move(min(NEIGHBOURS[state.mover.at], key=partial(_move_order, state)))
        case "fight" | "attack" | "defend":
            return Load(usual_load(state))
        case "site":
            return Close()
    return legal_actions(state)[0]


def _move_order(state: State, node: Node) -> tuple[int, ...]:
    """Sort key for the default move: a likely win, then the safest, then the most direct to the far camp."""
    move = Move(node)
    told, arrival = preview(state, move), outcomes(state, move)[0].step.state
    at_best = best_case(state, move)[1]
    is_a_win = at_best.result and at_best.result.winner == state.turn and at_best.result.by != "count"
    return (
        not (is_a_win and told.odds > 0.5),
        bool(told.warning and game_warning(at_best, state.turn)),
        arrival.phase == "attack" and told.odds < 0.5,
        bool(told.warning),
        DISTANCE[CAMPS[other(state.turn)]][node],
        node not in _MIDDLE_LANE,
    )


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
