"""What matches say about balance: each one's figures, read from its events, and a series' sums of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct, field

from tui_salvage.ai.arena import statistics
from tui_salvage.ai.arena.statistics import Estimate, Products, Ratio, Sums, Z
from tui_salvage.engine import Event, Seat, Step
from tui_salvage.engine import events as ev
from tui_salvage.engine.state import WAYS, Win

GameMeasure = Literal["a_wins", "first_player_wins", Win, "rounds"]
ModMeasure = Literal["picked", "installer_wins"]
MobMeasure = Literal["fights", "beaten", "hp_lost", "dice_lost", "collapses"]
Measure = Literal[GameMeasure, ModMeasure, MobMeasure]

MOD_MEASURES: tuple[Measure, ...] = get_args(ModMeasure)
MOB_MEASURES: tuple[Measure, ...] = get_args(MobMeasure)
MEANS: tuple[Measure, ...] = ("rounds", "fights", "hp_lost", "dice_lost")
"""The other measures are shares."""

Figure = tuple[Measure, str]
"""A measure and its card's key, which is empty for a measure of the whole game."""

_TELLING = frozenset(
    (ev.Engaged, ev.Missed, ev.MobActed, ev.Spent, ev.Beat, ev.Collapsed, ev.Moved, ev.Drew, ev.Installed)
)


class MatchFigures(Struct, frozen=True):
    """What one match counts towards. A figure that it has no bearing on, as an undrawn mod's, is absent."""

    decisions: int
    rounds: int
    ratios: dict[Figure, Ratio]


def figures_of(steps: Sequence[Step], seat_of_a: int) -> MatchFigures:
    end = steps[-1].state
    assert end.result is not None
    events = [event for step in steps for event in step.events if type(event) in _TELLING]
    ratios: dict[Figure, Ratio] = {(by, ""): (int(end.result.by == by), 1) for by in WAYS}
    ratios["a_wins", ""] = (int(end.result.winner == seat_of_a), 1)
    ratios["first_player_wins", ""] = (int(end.result.winner == 0), 1)
    ratios["rounds", ""] = (end.round, 1)
    ratios.update(_mod_ratios(events, end.result.winner))
    ratios.update(_mob_ratios(events, end.components.mobs))
    return MatchFigures(len(steps) - 1, end.round, ratios)


def _mod_ratios(events: Sequence[Event], winner: Seat) -> Iterator[tuple[Figure, Ratio]]:
    offers = Counter(mod for event in events if type(event) is ev.Drew for mod in event.unseen + event.under)
    installers = {event.mod: event.seat for event in events if type(event) is ev.Installed}
    for mod, offered in offers.items():
        yield ("picked", mod), (int(mod in installers), offered)
    for mod, seat in installers.items():
        yield ("installer_wins", mod), (int(seat == winner), 1)


def _mob_ratios(events: Sequence[Event], mobs: Iterable[str]) -> Iterator[tuple[Figure, Ratio]]:
    tolls = _tolls(events)
    for mob in mobs:
        fights = tolls["fights", mob]
        yield ("fights", mob), (fights, 1)
        for measure in MOB_MEASURES[1:] if fights else ():
            yield (measure, mob), (tolls[measure, mob], fights)


def _tolls(events: Sequence[Event]) -> defaultdict[Figure, int]:
    tolls: defaultdict[Figure, int] = defaultdict(int)
    mob, drained = "", False  # The mob engaged since the last move, and whether it took FUEL.
    for event in events:
        if type(event) is ev.Moved:
            mob = ""
        elif type(event) is ev.Engaged:
            mob, drained = event.mob, False
            tolls["fights", mob] += 1
        elif type(event) is ev.Missed:
            tolls["hp_lost", mob] += event.hp
        elif type(event) is ev.Beat:
            tolls["beaten", mob] += 1
        elif type(event) is ev.Spent:
            tolls["dice_lost", mob] += len(event.dice)
        elif type(event) is ev.MobActed:
            tolls["hp_lost", mob] += max(0, -event.hp)
            drained |= event.fuel < 0
        # A mecha that arrived on its last FUEL would have collapsed with no mob there.
        elif type(event) is ev.Collapsed and (event.out_of == "hp" or drained):
            tolls["collapses", mob] += 1
    return tolls


class MatchTotals(Struct, dict=True):
    """A series' figures. Read them once every game has been counted."""

    games: int = 0
    decisions: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    """Games by the round in which they ended."""
    ratios: Counter[tuple[Figure, Ratio]] = field(default_factory=Counter)
    """Games by what each figure came to in them."""

    def count(self, game: MatchFigures) -> None:
        self.games += 1
        self.decisions += game.decisions
        self.lengths[game.rounds] += 1
        self.ratios.update(game.ratios.items())

    @cached_property
    def sums(self) -> dict[Figure, Sums]:
        sums: dict[Figure, Sums] = {}
        for (figure, ratio), games in self.ratios.items():
            sums.setdefault(figure, Sums()).count(ratio, games)
        return sums

    def part(self, measure: Measure, card: str = "") -> int:
        return self.sums[measure, card].part if (measure, card) in self.sums else 0

    def whole(self, measure: Measure, card: str = "") -> int:
        return self.sums[measure, card].whole if (measure, card) in self.sums else 0

    def estimate(self, measure: Measure, card: str = "") -> Estimate | None:
        """A figure's value and interval. None if no game bore on it."""
        sums = self.sums.get((measure, card))
        if sums is None:
            return None
        return statistics.mean(sums) if measure in MEANS else statistics.share(sums)

    @property
    def wins(self) -> list[int]:
        """A's wins, then B's."""
        return [self.part("a_wins"), self.games - self.part("a_wins")]

    @property
    def endings(self) -> dict[Win, int]:
        return {by: self.part(by) for by in WAYS}


class Difference(Struct, frozen=True):
    """A figure in both series. `change` is variant less baseline; `margin` is half its 95% interval."""

    measure: Measure
    card: str
    baseline: float
    variant: float
    change: float
    margin: float
    exceeds_noise: bool


class Comparison(Struct):
    """Two series on the same seeds, counted a pair of games at a time."""

    baseline: MatchTotals = field(default_factory=MatchTotals)
    variant: MatchTotals = field(default_factory=MatchTotals)
    together: defaultdict[Figure, Products] = field(default_factory=lambda: defaultdict(Products))

    def count(self, baseline: MatchFigures, variant: MatchFigures) -> None:
        self.baseline.count(baseline)
        self.variant.count(variant)
        for figure in baseline.ratios.keys() & variant.ratios.keys():
            self.together[figure].count(baseline.ratios[figure], variant.ratios[figure])

    def differences(self) -> dict[Figure, Difference]:
        """The change in each figure that both series have."""
        figures = sorted(self.baseline.sums.keys() & self.variant.sums.keys())
        return {figure: self._difference(figure, len(figures)) for figure in figures}

    def _difference(self, figure: Figure, comparisons: int) -> Difference:
        before, after = self.baseline.sums[figure], self.variant.sums[figure]
        change = after.value - before.value
        error = statistics.paired_error(before, after, self.together.get(figure, Products()))
        exceeds_noise = abs(change) > error * statistics.noise_limit(comparisons)
        return Difference(*figure, before.value, after.value, change, Z * error, exceeds_noise)
