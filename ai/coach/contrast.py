"""Why one action is better than another: the cause that accounts for most of the gap between them."""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from tui_salvage.ai.coach.deeds import Act, Deed, clock, deeds
from tui_salvage.ai.coach.grades import Theme
from tui_salvage.ai.coach.lines import Forecast, Line, Path, retraced
from tui_salvage.ai.coach.prices import Prices
from tui_salvage.ai.coach.refits import Measure
from tui_salvage.ai.routes import LONGEST_RUN
from tui_salvage.ai.search import Evaluation, shift_log_odds
from tui_salvage.engine import State, other
from tui_salvage.engine.events import Closed, Collapsed, KnockedHome

_SCRAPS_SHARE = 0.5
"""Scrap is named as the cause only if it accounts for so much of the gap."""
_FADING = 0.85
"""What is left of a deed's worth after a turn, so that sooner is better and easier to check."""
_CLEAR, _GRAVE, _WORTH_TELLING = 0.12, 0.04, 0.3
"""The least difference in chances to speak of, the same for a loss, and the least chance of an aside."""
_BLOWS = ("attack", "raid", "collapse")
_GAINS, _LOSSES = ("cell", "die", "scrap", "close", "raid"), ("spend", "stall", "collapse")
_SUBJECTS = {"spend": "die"}

_OWN_AND_RIVALS: dict[Act, tuple[Theme, Theme]] = {
    "raid": ("the-raid", "guarding-the-base"),
    "attack": ("the-hunt", "out-of-reach"),
    "cell": ("race-for-a-cell", "race-for-a-cell"),
}


class Story(Struct, frozen=True, array_like=True):
    """The likeliest line after an action in which a deed is done or, with no deed, the likeliest of all."""

    path: Path
    deed: Deed | None = None
    at: int = 0
    """The number of the deed's step."""
    when: int = 0
    """The `clock` then."""
    chance: float = 0
    """That the deed is done by then, in any line."""


class Reason(Struct, frozen=True, array_like=True):
    stories: tuple[Story, Story]
    """After the better action, and after the worse."""
    cause: int | None = None
    """0 if the cause is a gain after the better action, 1 if a loss after the worse; None with no cause."""
    measure: Measure | None = None
    """For a choice of mods, what tells them apart."""


class Contrast(Struct, frozen=True):
    state: State
    better: Evaluation
    worse: Evaluation
    reason: Reason

    def examples(self) -> list[Line]:
        """The line of each story."""
        return [retraced(self.state, story.path) for story in self.reason.stories]


class _History(NamedTuple):
    """A line, and the step at which each of its deeds is first done."""

    line: Line
    firsts: dict[Deed, int]

    def when(self, deed: Deed) -> int:
        return clock(self.line.steps[self.firsts[deed] - 1].state)

    def is_far_fetched(self, deed: Deed) -> bool:
        """Whether a deed comes after the chooser is beaten, which is no plan, or is a later run's loss."""
        seat = self.line.steps[0].state.actor
        breaks = (Collapsed, KnockedHome, *[Closed] * (deed.act in _LOSSES))
        events = (event for step in self.line.steps[1 : self.firsts[deed]] for event in step.events)
        return any(type(event) in breaks and getattr(event, "seat", None) == seat for event in events)


class _Future:
    """The lines that follow one action. `gains` has what each deed adds to the chooser's odds, on average."""

    def __init__(self, forecast: Forecast, prices: Prices, level: float, verdict: float) -> None:
        self._verdict = verdict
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
                    lost_turn = prices.turn * (deed.act == "stall") * (1 if deed.seat == start.actor else -1)
                    odds = shift_log_odds(level, prices.worth(after) - prices.worth(before) - lost_turn)
                self.gains[deed] += line.chance * (odds - level) * _FADING ** (clock(before) - clock(start))
            self.histories.append(_History(line, firsts))

    def chance(self, deed: Deed, by: int) -> float:
        return fsum(
            [one.line.chance for one in self.histories if deed in one.firsts and one.when(deed) <= by]
        )

    def story(self, deed: Deed | None = None) -> Story:
        """The likeliest line with this deed that is not far-fetched."""
        for one in self.histories:
            if deed and deed in one.firsts and not one.is_far_fetched(deed):
                when, result = one.when(deed), one.line.steps[one.firsts[deed]].state.result
                chance = self.chance(deed, when)
                # The search saw replies that the lines leave out, so its odds bound those of a win.
                if result and result.winner == one.line.steps[0].state.actor and deed.act != "attack":
                    chance = min(chance, self._verdict)
                return Story(one.line.path, deed, one.firsts[deed], when, chance)
        return Story(self.histories[0].line.path)


def likeliest_lines(forecasts: tuple[Forecast, Forecast], measure: Measure | None = None) -> Reason:
    """The likeliest line after each action, with no deed to tell."""
    first, second = (Story(forecast[0].path) for forecast in forecasts)
    return Reason((first, second), None, measure)


def find_cause(
    state: State,
    odds: tuple[float, float],
    forecasts: tuple[Forecast, Forecast],
    prices: Prices,
    least: float,
) -> Reason | None:
    """A reason for the gap between two odds, if some kind of deed accounts for the `least` share of it."""
    gap, level = odds[0] - odds[1], sum(odds) / 2
    sides = [_Future(forecast, prices, level, own) for forecast, own in zip(forecasts, odds, strict=True)]
    edges = {deed: sides[0].gains[deed] - sides[1].gains[deed] for deed in [*sides[0].gains, *sides[1].gains]}
    # Deeds of one kind offset each other: one die is no reason against a line that takes a bigger one.
    balances: defaultdict[str, float] = defaultdict(float)
    for deed, edge in edges.items():
        # The rival's own fights and loot say nothing of this choice, unless the chooser wants the same loot.
        if deed.act not in ("die", "spend", "scrap") or deed._replace(seat=state.actor) in edges:
            balances[_SUBJECTS.get(deed.act, deed.act)] += edge

    def share(deed: Deed) -> float:
        balance = balances[_SUBJECTS.get(deed.act, deed.act)]
        return min(balance, edges[deed] + max(0, edges.get(deed._replace(seat=other(deed.seat)), 0)))

    for deed in sorted(edges, key=lambda deed: (-share(deed), -edges[deed])):
        is_enough = share(deed) > gap * (_SCRAPS_SHARE if deed.act == "scrap" else least)
        if is_enough and edges[deed] > 0 and (reason := _told(state, deed, sides)):
            return reason
    return None


def _told(state: State, deed: Deed, sides: list[_Future]) -> Reason | None:
    """The two stories about a deed that favours the better action, if they differ plainly."""
    cause = int(abs(sides[1].gains[deed]) > abs(sides[0].gains[deed]))
    story, another = sides[cause].story(deed), sides[1 - cause]
    is_own = deed.seat == state.actor
    # The rival may be free to loot after either action, and only choose to after one.
    if not (is_own or (cause and deed.act in ("attack", "raid", "cell"))):
        return None
    if cause and is_own and deed.act in _GAINS:
        return None  # A gain is no reason against an action.
    # An attack is worth telling even if both actions lead to one, since their odds in it differ.
    otherwise = 0 if deed.act == "attack" else another.chance(deed, story.when)
    if story.chance - otherwise < (_GRAVE if cause else _CLEAR):
        return None
    counter = next(_counter_stories(state, deed, another, is_worse=not cause))
    return Reason((counter, story) if cause else (story, counter), cause)


def _counter_stories(state: State, deed: Deed, side: _Future, is_worse: bool) -> Iterator[Story]:
    """Stories to set against the cause, best first: the same deed, the rival doing it, a loss, a gain."""
    by_gain = sorted(side.gains, key=lambda one: -side.gains[one])
    gains = [one for one in by_gain if side.gains[one] > 0 and one.seat == state.actor]
    blows = [one for one in reversed(by_gain) if is_worse and side.gains[one] < 0 and one.act in _BLOWS]
    mirrored = [deed._replace(seat=other(deed.seat))] if deed.act in ("cell", "die", "scrap") else []
    if (same := side.story(deed)).chance >= (_CLEAR if side.gains[deed] > 0 else _GRAVE):
        yield same
    yield from (
        story for story in map(side.story, mirrored + blows + gains) if story.chance >= _WORTH_TELLING
    )
    yield side.story()


def theme_of(contrast: Contrast) -> Theme:
    state = contrast.state
    is_late = state.components.rounds - state.round < LONGEST_RUN
    if state.phase == "site":
        return "the-last-run" if is_late else "when-to-close"
    if state.phase != "move":
        return "the-mod" if state.phase == "install" else "the-dice"
    cause = contrast.reason.cause
    if cause is not None and (deed := contrast.reason.stories[cause].deed) and deed.act in _OWN_AND_RIVALS:
        return _OWN_AND_RIVALS[deed.act][deed.seat != state.actor]
    return "the-last-run" if is_late else "the-way"
