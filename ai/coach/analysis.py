"""The coach's one verdict on a position. The hint, the tutor, the review and the puzzles all read it."""

from threading import Event

from tui_salvage.ai.coach.contrast import Contrast, contrast
from tui_salvage.ai.coach.lines import Forecast, forecast
from tui_salvage.ai.coach.ranking import rank
from tui_salvage.ai.search import Evaluation
from tui_salvage.engine import Action, State

CLOSE = 0.02
"""An action that costs less than this is about as good as the best."""
_NEAR, _FAR = 3, 6
"""Rounds after this one."""
_ACCOUNTED_FOR = 0.35


class Analysis:
    """Every action in a position with its odds, best first, and the comparisons between them."""

    def __init__(self, state: State, ranking: list[Evaluation]) -> None:
        self.state, self.ranking = state, ranking
        self.best = ranking[0]
        self._forecasts: dict[tuple[Action, int], Forecast] = {}

    def verdict(self, action: Action) -> Evaluation:
        return next(verdict for verdict in self.ranking if verdict.action == action)

    def cost(self, action: Action) -> float:
        """The chance of winning that this action gives up against the best."""
        return max(0, self.best.odds - self.verdict(action).odds)

    def contrast(self, action: Action) -> Contrast | None:
        """An action against the best; the best against the first that is plainly worse, or else the second.

        None if there is no other action.
        """
        others = [verdict.action for verdict in self.ranking[1:]]
        if not others:
            return None
        if action == self.best.action:
            action = next((other for other in others if self.cost(other) >= CLOSE), others[0])
        return self.between(self.best.action, action)

    def between(self, better: Action, worse: Action) -> Contrast:
        """It looks further ahead if the near future does not account for the gap."""
        state, verdicts = self.state, (self.verdict(better), self.verdict(worse))
        gap, end = verdicts[0].odds - verdicts[1].odds, state.components.rounds
        near = end if end - state.round <= _NEAR + 1 else state.round + _NEAR
        found = contrast(state, *verdicts, (self.forecast(better, near), self.forecast(worse, near)))
        if (
            gap >= CLOSE
            and _weight(found) < _ACCOUNTED_FOR * gap
            and (far := min(end, state.round + _FAR)) > near
        ):
            further = contrast(state, *verdicts, (self.forecast(better, far), self.forecast(worse, far)))
            return further if _weight(further) > 2 * _weight(found) else found
        return found

    def forecast(self, action: Action, last_round: int) -> Forecast:
        if (action, last_round) not in self._forecasts:
            self._forecasts[action, last_round] = forecast(self.state, self.verdict(action).plan, last_round)
        return self._forecasts[action, last_round]


def _weight(found: Contrast) -> float:
    return sum(claim.weight for claim in found.claims)


def analyse(state: State, stop: Event | None = None) -> Analysis:
    """Search a position. The analysis is shallow if `stop` is set meanwhile."""
    return Analysis(state, rank(state, stop))
