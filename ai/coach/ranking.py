"""Ranks the actions in a position by their chances of winning."""

from functools import partial
from math import fsum, inf
from threading import Event

from tui_salvage.ai.network import current_network
from tui_salvage.ai.search import Evaluation, search
from tui_salvage.engine import Load, Seat, State
from tui_salvage.engine.foresight import fuel_to_close, load_odds, moves_to_close, outcomes, turns_left
from tui_salvage.engine.score import haul_points, score

BUDGET = 3000
SAMPLE = "coach"
"""Seeds the draws and reseeds in the coach's lines, which are never the game's own."""
DECIDED = 0.95
"""With a better chance than this, the game is as good as won."""
_MOD_POINTS = 3


def rank(state: State, stop: Event | None = None, budget: int | None = None) -> list[Evaluation]:
    """Every legal action, best first. It depends on the position alone, and touches no dice."""
    found = search(current_network(), state, BUDGET if budget is None else budget, SAMPLE, stop, every=True)
    # Sums of chances come out a hair off a certainty.
    ranking = [verdict._replace(odds=round(verdict.odds, 9)) for verdict in found]
    return sorted(ranking, key=partial(_merit, state), reverse=True)


def _merit(state: State, verdict: Evaluation) -> tuple[float, ...]:
    """Of actions that show the same percentage, the surer throw comes first, and in a won game the points."""
    action, odds = verdict.action, verdict.odds
    shown = (round(100 * odds), odds == 1, odds > 0.99, odds >= 0.01, odds > 0)
    sureness = load_odds(state, action.dice) if isinstance(action, Load) else 0.5
    ends = outcomes(state, action) if odds > DECIDED else []
    points = fsum([chance * _points_in_sight(step.state, state.actor) for chance, step in ends])
    return (*shown, sureness, points, verdict.value)


def _points_in_sight(state: State, seat: Seat) -> float:
    """The score, and what closing would add to it: less for each move that it is away."""
    if state.result:
        return inf if state.result.winner == seat and state.result.by != "count" else score(state, seat).total
    is_due = state.turn == seat and state.phase in ("site", "install")
    moves = 0 if is_due else moves_to_close(state, seat)
    can_close = is_due or (
        moves <= turns_left(state, seat) and state.mechs[seat].fuel >= fuel_to_close(state, seat)
    )
    return score(state, seat).total + can_close * (haul_points(state, seat) + _MOD_POINTS) / (1 + moves / 4)
