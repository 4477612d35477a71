"""The coach's one verdict on a position. The hint, the tutor, the review and the puzzles all read it."""

from functools import cached_property
from threading import Event

from tui_salvage.ai.coach.contrast import Contrast, Reason, find_cause, likeliest_lines
from tui_salvage.ai.coach.lines import Forecast, forecast
from tui_salvage.ai.coach.mods import biggest_difference
from tui_salvage.ai.coach.prices import Prices, log_odds
from tui_salvage.ai.coach.ranking import rank
from tui_salvage.ai.search import Evaluation
from tui_salvage.engine import Action, Load, State

CLOSE = 0.02
"""An action that costs less than this is about as good as the best."""
_HORIZONS = (3, 5)
"""How many rounds ahead the coach looks for a cause: at first, and if it finds none."""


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
        return Contrast(self.state, self.verdict(better), self.verdict(worse), self._reason(better, worse))

    def _reason(self, better: Action, worse: Action) -> Reason:
        """It looks further ahead only if the near future shows no cause."""
        state, odds = self.state, (self.verdict(better).odds, self.verdict(worse).odds)

        def both(rounds: int) -> tuple[Forecast, Forecast]:
            last_round = min(state.components.rounds, state.round + rounds)
            return self.forecast(better, last_round), self.forecast(worse, last_round)

        forecasts = both(_HORIZONS[0])
        if odds[0] - odds[1] < CLOSE or (isinstance(better, Load) and isinstance(worse, Load)):
            return likeliest_lines(forecasts)
        if state.phase == "install":
            first, second = (forecast[0] for forecast in forecasts)
            after, gap = (first.steps[1].state, second.steps[1].state), log_odds(odds[0]) - log_odds(odds[1])
            measure = biggest_difference(state, after, first.end, self._prices.point, gap)
            return likeliest_lines(forecasts, measure)
        verdicts = self.verdict(better), self.verdict(worse)
        near = find_cause(state, *verdicts, forecasts, self._prices)
        return near if near.cause else find_cause(state, *verdicts, both(_HORIZONS[1]), self._prices)

    @cached_property
    def _prices(self) -> Prices:
        return Prices(self.state)

    def forecast(self, action: Action, last_round: int) -> Forecast:
        if (action, last_round) not in self._forecasts:
            self._forecasts[action, last_round] = forecast(self.state, self.verdict(action).plan, last_round)
        return self._forecasts[action, last_round]


def analyse(state: State, stop: Event | None = None) -> Analysis:
    """Search a position. The analysis is shallow if `stop` is set meanwhile."""
    return Analysis(state, rank(state, stop))
