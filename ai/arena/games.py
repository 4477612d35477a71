"""Plays series of seeded games on many processes: bot against bot, and autoplayed jobs or campaigns."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.ai.arena.statistics import Ratio, Sums
from tui_salvage.ai.arena.tally import Comparison, MatchFigures, MatchTotals, figures_of
from tui_salvage.ai.levels import Player, saved_name, seated
from tui_salvage.ai.workers import parallel_map, take_until_interrupted
from tui_salvage.engine import Components, Seeded, Step, decide, game_dice, players_luck, set_up
from tui_salvage.errors import SalvageError

T = TypeVar("T")

SEEDS = range(2**32)

Keeper = Callable[[int, int, tuple[str, str], list[Step]], None]
"""Is given each finished game: its index, its seed, its players by seat and its steps."""


def game_seed(seed: int, index: int) -> int:
    return Seeded(f"{seed}/arena/{index}").pick(SEEDS)


def play_game(components: Components, names: tuple[str, str], seed: int) -> list[Step]:
    """One whole game, set-up first, with the luck that a live game has on this seed."""
    with seated(names[0]) as first, seated(names[1]) as second:
        return play_on(set_up(components, game_dice(seed, 0)), (first, second), seed)


def play_on(opening: Step, players: tuple[Player, Player], seed: int) -> list[Step]:
    steps = [opening]
    while (state := steps[-1].state).result is None:
        action = players[state.actor](state, players_luck(seed, len(steps)))
        steps.append(decide(state, action, game_dice(seed, len(steps))))
    return steps


Figures = dict[str, Ratio]
"""What one job or campaign counts towards, by name. A figure whose whole is 0 has no bearing on it."""
Totals = defaultdict[str, Sums]


class Series(NamedTuple):
    """Seeded games to play. Each follows from its index alone, so any number of processes gives one result.

    Ctrl+C ends a series early, with the games that were finished.
    """

    seed: int
    games: int
    processes: int = 1
    tick: Callable[[], None] = lambda: None
    """Called after each game."""

    def run(self, play: Callable[[int], T], take: Callable[[T], None]) -> None:
        """Call `play` on each game's index, and hand `take` the results in order."""

        def take_and_tick(result: T) -> None:
            take(result)
            self.tick()

        take_until_interrupted(parallel_map(play, range(self.games), self.processes), take_and_tick)

    def play(self, noun: str, figures_on: Callable[[int], Figures]) -> Totals:
        """Sum what `figures_on` gives for the seed of each job or campaign."""
        totals: Totals = defaultdict(Sums)

        def take(figures: Figures) -> None:
            for name, ratio in figures.items():
                if ratio[1]:
                    totals[name].count(ratio)

        self.run(partial(_figures, noun, figures_on, self.seed), take)
        return totals


def _figures(noun: str, figures_on: Callable[[int], Figures], series: int, index: int) -> Figures:
    seed = game_seed(series, index)
    try:
        return figures_on(seed)
    except SalvageError:
        raise
    except Exception as error:  # A series looks for crashes, and the seed finds one again.
        raise SalvageError(f"the {noun} on seed {seed} crashed: {error!r}") from error


class Arena(Struct, frozen=True):
    """Two bots and their cards. A moves first in a series' even games, counted from 0."""

    components: Components
    a: str
    b: str
    keep: Keeper | None = None

    def play(self, series: Series) -> MatchTotals:
        tally = MatchTotals()
        _play_series([self], series, tally.count)
        return tally

    def compare(self, variant: Components, series: Series, keep: Keeper | None = None) -> Comparison:
        """Play each game again with other components. `keep` is given the variant's games."""
        comparison = Comparison()
        _play_series([self, replace(self, components=variant, keep=keep)], series, comparison.count)
        return comparison


def _play_series(arenas: Sequence[Arena], series: Series, count: Callable[..., None]) -> None:
    def take(played: _Played) -> None:
        index, figures, kept = played
        for arena, steps in zip(arenas, kept, strict=True):
            if arena.keep:
                players = _by_seat(saved_name(arena.a), saved_name(arena.b), index % 2)
                arena.keep(index, game_seed(series.seed, index), players, steps)
        count(*figures)

    series.run(_Table(arenas, series.seed), take)


_Played = tuple[int, list[MatchFigures], list[list[Step]]]
"""A game's index, its figures in each arena, and its steps in each arena that keeps them."""


class _Table:
    """Plays a game of each arena, which share their bots and their seed. It seats the bots when entered."""

    def __init__(self, arenas: Sequence[Arena], seed: int) -> None:
        self._arenas, self._seed = arenas, seed

    def __enter__(self) -> None:
        with ExitStack() as seats:
            self._a = seats.enter_context(seated(self._arenas[0].a))
            self._b = seats.enter_context(seated(self._arenas[0].b))
            self._seats = seats.pop_all()

    def __exit__(self, *exception: object) -> None:
        self._seats.close()

    def __call__(self, index: int) -> _Played:
        seed, players = game_seed(self._seed, index), _by_seat(self._a, self._b, index % 2)
        games = [play_on(set_up(one.components, game_dice(seed, 0)), players, seed) for one in self._arenas]
        kept = [steps if arena.keep else [] for arena, steps in zip(self._arenas, games, strict=True)]
        return index, [figures_of(steps, index % 2) for steps in games], kept


def _by_seat(a: T, b: T, seat_of_a: int) -> tuple[T, T]:
    return (b, a) if seat_of_a else (a, b)
