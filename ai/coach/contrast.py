"""Why one action is better than another.

The coach's lines say what matters in a position. A cause is named only if the board bears it out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from tui_salvage.ai.coach.deeds import Deed, DeedKind, clock, deeds
from tui_salvage.ai.coach.goals import FADING, GoalRoute, RoutesAfter
from tui_salvage.ai.coach.grades import Theme
from tui_salvage.ai.coach.lines import Forecast, Line, Path, retraced
from tui_salvage.ai.coach.mods import Measure
from tui_salvage.ai.coach.prices import Prices
from tui_salvage.ai.routes import LONGEST_RUN, SHORTEST_RUN
from tui_salvage.ai.search import Evaluation, shift_log_odds
from tui_salvage.engine import Action, Close, Load, Move, State, other
from tui_salvage.engine.actions import parse_node
from tui_salvage.engine.board import CAMPS, DISTANCE, SITES
from tui_salvage.engine.events import Collapsed, KnockedHome, PulledBack
from tui_salvage.engine.foresight import outcomes, whole_fight_odds
from tui_salvage.engine.lookahead import Lookahead
from tui_salvage.engine.prospects import die_loss_odds

_PLAIN = 0.15
"""The least difference to speak of, in chances or in the share of a goal's worth."""
_SCRAPS_SHARE = 0.4
"""How much of the gap scrap must account for, since it is seldom the cause."""
_LEAST_GAIN = 0.002
"""A cell, a die or a close is worth telling, even where the network hardly prices it."""

_OWN_AND_RIVALS: dict[DeedKind, tuple[Theme, Theme]] = {
    "raid": ("the-raid", "guarding-the-base"),
    "attack": ("the-hunt", "out-of-reach"),
    "cell": ("race-for-a-cell", "race-for-a-cell"),
}


class _Cause(Struct, frozen=True, array_like=True, tag=True):
    deed: Deed


class Race(_Cause, frozen=True):
    """A gain that comes sooner or more surely after the better action."""

    better: GoalRoute
    worse: GoalRoute | None


class Gamble(_Cause, frozen=True):
    """A fight that the worse action starts or goes on with."""

    odds: float
    die_loss_odds: float


class Threat(_Cause, frozen=True):
    """A clash, or the rival's raid or winning cell."""

    side: int
    """The line that it comes in: 0 after the better action, 1 after the worse."""
    at: int
    """The number of its step in that line."""


class Reason(Struct, frozen=True, array_like=True):
    paths: tuple[Path, Path]
    """A line after the better action, and one after the worse."""
    cause: Race | Gamble | Threat | None = None
    gains: tuple[Race | None, Race | None] = (None, None)
    """What the better action and the worse go for, where the cause does not say."""
    measure: Measure | None = None
    """For a choice of mods, what tells them apart."""


class Contrast(Struct, frozen=True):
    state: State
    better: Evaluation
    worse: Evaluation
    reason: Reason

    def examples(self) -> list[Line]:
        return [retraced(self.state, path) for path in self.reason.paths]


class _History(NamedTuple):
    """A line, and the step at which each of its deeds is first done."""

    line: Line
    firsts: dict[Deed, int]


class _Future:
    """The lines that follow one action. `gains` has what each deed adds to the chooser's odds, on average."""

    def __init__(self, forecast: Forecast, prices: Prices, baseline: float) -> None:
        self.histories: list[_History] = []
        self.gains: defaultdict[Deed, float] = defaultdict(float)
        for line in forecast:
            start, firsts = line.steps[0].state, dict[Deed, int]()
            for number, deed in deeds(line):
                firsts.setdefault(deed, number)
                before, after = line.steps[number - 1].state, line.steps[number].state
                if after.result and after.result.by != "count":
                    odds = float(after.result.winner == start.actor)
                else:
                    lost_turn = prices.turn * (deed.act == "setback" and after.phase != "fight")
                    odds = shift_log_odds(baseline, prices.worth(after) - prices.worth(before) - lost_turn)
                fading = FADING ** ((clock(before) - clock(start)) / 2)
                self.gains[deed] += line.chance * (odds - baseline) * fading
            self.histories.append(_History(line, firsts))

    def chance(self, deed: Deed) -> float:
        return fsum([one.line.chance for one in self.histories if deed in one.firsts])

    def showing(self, deed: Deed | None) -> _History:
        """The likeliest line with this deed, or else the likeliest of all."""
        return next((one for one in self.histories if deed in one.firsts), self.histories[0])


def likeliest_lines(forecasts: tuple[Forecast, Forecast], measure: Measure | None = None) -> Reason:
    """The likeliest line after each action, with no cause."""
    return Reason((forecasts[0][0].path, forecasts[1][0].path), measure=measure)


def find_cause(
    state: State, better: Evaluation, worse: Evaluation, forecasts: tuple[Forecast, Forecast], prices: Prices
) -> Reason:
    """The weightiest of the races, gambles and threats that speak for the better action, if any does."""
    gap, baseline = better.odds - worse.odds, (better.odds + worse.odds) / 2
    sides = [_Future(forecast, prices, baseline) for forecast in forecasts]
    rivals = Lookahead(state, other(state.actor))
    routes = [RoutesAfter(state, verdict.action, rivals) for verdict in (better, worse)]
    races = list(_races(state, routes, sides[0], gap))
    found: list[tuple[float, Race | Gamble | Threat]] = [
        *races,
        *_gambles(state, better.action, worse.action, sides[1]),
        *_threats(state, sides),
    ]
    cause = max((pair for pair in found if pair[0] > 0), key=lambda pair: pair[0], default=(0, None))[1]

    def aim(side: _Future, raced: Iterable[tuple[float, Race]]) -> Race | None:
        return max((race for _, race in raced), key=lambda race: side.gains[race.deed], default=None)

    # A long way round to the better action's prize is not what the worse one was for.
    is_a_detour = isinstance(cause, Race) and cause.worse and cause.worse.round > cause.better.round + 1
    is_a_fault = not cause or isinstance(cause, Gamble) or (isinstance(cause, Threat) and cause.side)
    if isinstance(cause, Gamble):
        races = [pair for pair in races if str(worse.action) not in pair[1].better.actions]
    own = aim(sides[0], races) if is_a_fault else None
    others = aim(sides[1], _races(state, routes[::-1], sides[1], gap)) if is_a_detour or not cause else None
    deed = cause.deed if cause else None
    shown = sides[0].showing(own.deed if own else deed), sides[1].showing(deed)
    return Reason((shown[0].line.path, shown[1].line.path), cause, (own, others))


def _races(
    state: State, routes: list[RoutesAfter], future: _Future, gap: float
) -> Iterator[tuple[float, Race]]:
    """What the coach plays for after the better action. Each has a weight of 0 if the worse does as well."""
    seat, (better, worse) = state.actor, routes
    # The prices count a haul as had, so they miss what banking it is worth.
    is_banking = better.action == Close() and bool(state.mover.haul_dice or state.mover.haul_scrap)
    for deed, gain in list(future.gains.items()):
        if deed.seat != seat or deed.act in ("attack", "setback") or future.chance(deed) < _PLAIN:
            continue
        goals = others = [parse_node(deed.node)] if deed.node else [CAMPS[other(seat)]]
        if deed.act == "close":
            goals = others = [*SITES, *goals]
        elif deed.act == "cell":
            others = [site for site, cell in SITES.items() if cell in state.site_cells]
        is_a_race = deed.act not in ("close", "raid")
        way, another = better.to(goals, is_a_race), worse.to(others, is_a_race)
        if way is None or not better.worth(way) or (deed.act == "cell" and goals[0] not in others):
            continue
        lead = 1 - worse.worth(another) / better.worth(way)
        weight = max(gain, _LEAST_GAIN) * lead * (lead >= _PLAIN)
        is_minor = (deed.act == "scrap" and weight < _SCRAPS_SHARE * gap) or (
            deed.act in ("die", "scrap") and is_banking
        )
        yield weight * (not is_minor), Race(deed, way, another)


def _gambles(state: State, better: Action, worse: Action, future: _Future) -> Iterator[tuple[float, Gamble]]:
    """The worse action's fight, if it is plainly riskier than any that the better one has."""

    def fight(action: Action) -> Gamble | None:
        there = outcomes(state, action)[0].step.state if isinstance(action, Move) else state
        if there.phase != "fight" or not isinstance(action, Move | Load):
            return None
        deed = Deed("setback", state.actor, there.mover.at)
        return Gamble(deed, whole_fight_odds(there), die_loss_odds(there))

    def risk(gamble: Gamble | None) -> float:
        return max(1 - gamble.odds, gamble.die_loss_odds) if gamble else 0

    if (gamble := fight(worse)) and risk(gamble) >= risk(fight(better)) + _PLAIN:
        yield max(-future.gains[gamble.deed], _LEAST_GAIN) * risk(gamble) ** 0.5, gamble


def _threats(state: State, sides: list[_Future]) -> Iterator[tuple[float, Threat]]:
    """The clashes, and the rival's raids and wins, that follow one action more than the other."""
    for deed in {**sides[0].gains, **sides[1].gains}:
        gains = [side.gains[deed] for side in sides]
        side, is_own = int(abs(gains[1]) > abs(gains[0])), deed.seat == state.actor
        line, firsts = sides[side].showing(deed)
        if not (is_own or side) or gains[0] - gains[1] < _LEAST_GAIN:
            continue
        is_lost = bool(line.steps[firsts[deed]].state.result) and deed.act == "cell"
        is_grave = deed.act == "attack" or (not is_own and (deed.act == "raid" or is_lost))
        is_near = line.steps[firsts[deed] - 1].state.round - state.round < SHORTEST_RUN - is_own * side
        if deed.act == "raid" and not is_own:  # By a slower way, it would read as if it could be no sooner.
            wait = line.steps[firsts[deed] - 1].state.round - state.round - state.actor
            is_near &= wait < DISTANCE[state.mechs[deed.seat].at][CAMPS[state.actor]]
        if is_grave and is_near and sides[side].chance(deed) >= _PLAIN and _is_direct(line, firsts[deed]):
            yield gains[0] - gains[1], Threat(deed, side, firsts[deed])


def _is_direct(line: Line, until: int) -> bool:
    """Whether the chooser has no setback before that step, which would be the real cause."""
    seat, events = line.steps[0].state.actor, (e for step in line.steps[2:until] for e in step.events)
    return not any(isinstance(e, Collapsed | KnockedHome | PulledBack) and e.seat == seat for e in events)


def theme_of(contrast: Contrast) -> Theme:
    state, cause = contrast.state, contrast.reason.cause
    is_late = state.components.rounds - state.round < LONGEST_RUN
    if state.phase == "site":
        return "the-last-run" if is_late else "when-to-close"
    if state.phase != "move":
        return "the-mod" if state.phase == "install" else "the-dice"
    if cause and cause.deed.act in _OWN_AND_RIVALS:
        return _OWN_AND_RIVALS[cause.deed.act][cause.deed.seat != state.actor]
    return "the-last-run" if is_late else "the-way"
