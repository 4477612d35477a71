"""The best route to a goal after an action, in figures that a player can check against the board."""

from collections.abc import Iterable
from typing import NamedTuple

from tui_salvage.engine import Action, Close, Node, State
from tui_salvage.engine.lookahead import Lookahead, Route

FADING = 0.8
"""What is left of a goal's worth after a round, so that sooner is better."""
_LIKELY = 0.5


class GoalRoute(NamedTuple):
    """A route, if the mecha fights every mob on it to the end. `odds` is its chance to win them all."""

    actions: tuple[str, ...]
    goal: Node
    round: int
    odds: float
    is_too_late: bool
    """Whether the rival can probably get to the goal first."""


class RoutesAfter:
    """The routes that begin with one action. `rivals` are the other mecha's routes."""

    def __init__(self, state: State, action: Action, rivals: Lookahead) -> None:
        self._state, self.action, self._rivals = state, action, rivals
        self._routes = Lookahead(state, state.actor, first=action)

    def to(self, goals: Iterable[Node], is_a_race: bool) -> GoalRoute | None:
        """The best route to any of the goals. None if each ends in a collapse, or after the game."""
        quickest = list(filter(None, map(self._routes.route, goals)))
        routes = [*quickest, *filter(None, map(self._routes.detour, quickest))]
        ways = [self._way(route, is_a_race) for route in routes]
        return max(ways, key=lambda way: (self.worth(way), -way.round, way.odds), default=None)

    def worth(self, way: GoalRoute | None) -> float:
        """The share of a goal's worth that a route to it has, from 0 to 1."""
        return way.odds * FADING ** (way.round - self._state.round) if way and not way.is_too_late else 0

    def _way(self, route: Route, is_a_race: bool) -> GoalRoute:
        state, actions = self._state, list[Action]()
        for leg in route.legs:
            actions += filter(None, [leg.action])
            actions += [Close()] * (leg.closes and leg is not route.legs[-1] and leg.action != Close())
        rounds = route.turns - (state.phase == "move")
        rivals = self._rivals.route(route.goal) if is_a_race else None
        is_too_late = bool(rivals and rivals.turns <= rounds and rivals.odds > _LIKELY)
        return GoalRoute(tuple(map(str, actions)), route.goal, state.round + rounds, route.odds, is_too_late)
