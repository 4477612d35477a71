"""How the lines after a better action differ from those after a worse one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from tui_salvage.ai.coach.deeds import Act, Deed, clock, deeds, weight
from tui_salvage.ai.coach.gauges import LAST_RESORTS, SHARES, Gauge, Measure, readings
from tui_salvage.ai.coach.lines import Forecast, Line
from tui_salvage.ai.search import Evaluation
from tui_salvage.engine import Seat, State
from tui_salvage.engine.board import SEATS

_LEAST_CHANCE, _LEAST_GRAVE_CHANCE, _LEAST_SHARE, _LEAST_AMOUNT = 0.07, 0.035, 0.02, 0.9
"""A smaller difference is not worth a sentence."""
_SELDOM = 0.15
_BIG_LEAD, _CAUTION = 0.85, 4
_WORTH_ADDING = 0.35
"""A second claim is made if it has this share of the first one's weight."""
_ONE_STORY: tuple[set[Act], ...] = ({"steal", "clash", "spend"}, {"loot", "beat"}, {"strike", "close"})


class Likelier(NamedTuple):
    """How often a deed is done by a `clock`, after the better action and after the worse."""

    deed: Deed
    by: int
    better: float
    worse: float
    weight: float
    caught_up: int | None
    """The later round by which the action that lags has mostly done it too, if there is one."""


class Higher(NamedTuple):
    """A gauge's average after the better action, and after the worse."""

    gauge: Gauge
    better: float
    worse: float
    weight: float


class _Gain(NamedTuple):
    """What a deed in one line, done at that `clock`, adds to the case for the better action."""

    deed: Deed
    when: int
    size: float


Claim = Likelier | Higher
History = Sequence[tuple[Line, dict[Deed, int]]]


class Difference(Struct, frozen=True):
    state: State
    better: Evaluation
    worse: Evaluation
    claims: list[Claim]
    """The one or two that say most for the better action. There may be none."""
    last_round: int
    """How far the lines go."""


class Contrast(Difference, frozen=True):
    """A difference, with the lines that show it."""

    examples: tuple[Line, Line]
    """For the better action and the worse: the likeliest line that bears out the first deed claimed."""


def contrast(
    state: State, better: Evaluation, worse: Evaluation, forecasts: tuple[Forecast, Forecast]
) -> Contrast:
    last_round = forecasts[0].last_round
    histories = [[(line, deeds(line)) for line in forecast.lines] for forecast in forecasts]
    deeds_done = [
        _in_view_of(better.odds, claim, state)
        for claim in _likelier(state, histories, last_round)
        if _squares_with(claim, state, better, worse)
    ]
    claims = _most_telling(state, [*deeds_done, *_higher(forecasts)])
    examples = histories[0][0][0], histories[1][0][0]
    if told := next((claim for claim in claims if isinstance(claim, Likelier)), None):
        examples = (
            _example(histories[0], told, is_done=told.better > told.worse),
            _example(histories[1], told, is_done=told.worse > told.better),
        )
    return Contrast(state, better, worse, claims, last_round, examples)


def _in_view_of(odds: float, claim: Likelier, state: State) -> Likelier:
    """With a big lead, what can go wrong says more than what can be gained."""
    is_a_risk = odds > _BIG_LEAD and claim.deed.is_a_blow(state)
    return claim._replace(weight=claim.weight * _CAUTION) if is_a_risk else claim


def _squares_with(claim: Likelier, state: State, better: Evaluation, worse: Evaluation) -> bool:
    """Lines have one sample of the cards, so they can show a win more often than the search finds it."""
    is_own = claim.deed.seat == state.actor
    return claim.deed.act != "win" or all(
        often <= (verdict.odds if is_own else 1 - verdict.odds) + 0.005
        for often, verdict in ((claim.better, better), (claim.worse, worse))
    )


def _most_telling(state: State, claims: list[Claim]) -> list[Claim]:
    if not claims:
        return []
    first = max(claims, key=partial(_as_an_opening, state))
    more = [
        claim
        for claim in claims
        if claim is not first and claim.weight >= _WORTH_ADDING * first.weight and _is_news(claim, first)
    ]
    return [first, *sorted(more, key=lambda claim: -claim.weight)[:1]]


def _as_an_opening(state: State, claim: Claim) -> float:
    """What a card does comes before what follows from it, and a deed before the points that it adds up to."""
    if isinstance(claim, Likelier):
        return claim.weight / (100 if state.phase == "install" else 1)
    return claim.weight / (4 if claim.gauge.measure == "lead" else 1)


def _is_news(claim: Claim, told: Claim) -> bool:
    if isinstance(claim, Higher):
        return claim.gauge.measure not in LAST_RESORTS
    if isinstance(told, Higher):
        return True
    acts = {claim.deed.act, told.deed.act}
    # That one side takes a thing already says that the other does not.
    if len(acts) == 1 and claim.deed.what and claim.deed.what == told.deed.what:
        return False
    return claim.by != told.by or not ("win" in acts or any(acts <= story for story in _ONE_STORY))


def _example(history: History, claim: Likelier, is_done: bool) -> Line:
    return next(line for line, done in history if (done.get(claim.deed, claim.by + 1) <= claim.by) == is_done)


def _likelier(state: State, histories: Sequence[History], last_round: int) -> Iterator[Likelier]:
    """One claim for each kind of deed that favours the better action on balance, by its deadline and in all.

    So taking one cell is no reason against a line that takes another, nor 2 scrap against one that takes 3.
    """
    gains: defaultdict[tuple[Act, Seat], list[_Gain]] = defaultdict(list)
    for sign, history in zip((1, -1), histories, strict=True):
        for line, done in history:
            for deed, when in done.items():
                size = sign * line.chance * weight(deed, state, when)
                gains[deed.act, deed.seat].append(_Gain(deed, when, size))
    for of_a_kind in gains.values():
        if (balance := fsum([gain.size for gain in of_a_kind])) <= 0:
            continue
        by_deed: defaultdict[Deed, float] = defaultdict(float)
        for gain in of_a_kind:
            by_deed[gain.deed] += gain.size
        for deed in sorted((deed for deed in by_deed if by_deed[deed] > 0), key=lambda deed: -by_deed[deed]):
            claim = _clearest(state, deed, histories, balance, last_round)
            if claim and fsum([gain.size for gain in of_a_kind if gain.when <= claim.by]) > 0:
                yield claim
                break


def _clearest(
    state: State, deed: Deed, histories: Sequence[History], balance: float, last_round: int
) -> Likelier | None:
    """The claim about this deed, with the earliest deadline by which the lines differ nearly the most."""
    times = {done[deed] for history in histories for _, done in history if deed in done}
    # Beyond the next turn, a deadline is the end of a round.
    end = len(SEATS) * last_round + 1
    deadlines = sorted({end, *(time if time <= clock(state) + 1 else time | 1 for time in times)})
    better, worse = (
        {
            by: fsum([line.chance for line, done in history if done.get(deed, by + 1) <= by])
            for by in deadlines
        }
        for history in histories
    )
    ahead, behind = (better, worse) if weight(deed, state, clock(state)) > 0 else (worse, better)
    most = max(ahead[by] - behind[by] for by in deadlines)
    least = _LEAST_GRAVE_CHANCE if deed.act in ("win", "steal") else _LEAST_CHANCE
    if most < least:
        return None
    by = next(by for by in deadlines if ahead[by] - behind[by] >= 0.85 * most)
    # It has caught up only if it leaps from next to nothing to most of the time.
    leap = next((later for later in deadlines if behind[later] > behind[by] + 0.02), by)
    is_caught_up = behind[leap] > max(0.5, behind[by]) and leap // len(SEATS) > by // len(SEATS)
    # That closing closes at once is no news. It is news if pressing on may never close.
    if state.phase == "site" and deed == Deed("close", state.actor) and not is_caught_up:
        by = end
    if ahead[by] - behind[by] < 0.85 * least:
        return None
    return Likelier(deed, by, better[by], worse[by], balance, leap // len(SEATS) if is_caught_up else None)


def _higher(forecasts: tuple[Forecast, Forecast]) -> Iterator[Higher]:
    """One claim for each measure that both actions have, and that favours the better."""
    averages: tuple[defaultdict[Gauge, float], ...] = (defaultdict(float), defaultdict(float))
    weights: dict[Gauge, float] = {}
    for average, forecast in zip(averages, forecasts, strict=True):
        for line in forecast.lines:
            for gauge, value, per_unit in readings(line, forecast.last_round):
                average[gauge] += line.chance * value
                weights.setdefault(gauge, per_unit)
    # Points say nothing of a game that a raid or the cells have ended.
    if any(_ends_suddenly(forecast) > _SELDOM for forecast in forecasts):
        averages[0].pop(Gauge("lead"), None)
    best: dict[Measure, Higher] = {}
    for gauge, better in averages[0].items():
        worse = averages[1].get(gauge, better)
        claim = Higher(gauge, better, worse, weights[gauge] * (better - worse))
        if gauge.measure in SHARES:
            is_clear = abs(better - worse) >= _LEAST_SHARE
        else:
            is_clear = abs(better - worse) >= _LEAST_AMOUNT and round(better) != round(worse)
        if is_clear and claim.weight > (best[gauge.measure].weight if gauge.measure in best else 0):
            best[gauge.measure] = claim
    yield from best.values()


def _ends_suddenly(forecast: Forecast) -> float:
    return fsum([line.chance for line in forecast.lines if line.end.result and line.end.result.by != "count"])
