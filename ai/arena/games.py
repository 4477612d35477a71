"""Bot against bot: many seeded games, folded into one tally."""

from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.ai.arena.figures import Outcome, outcome_of
from tui_salvage.ai.arena.tally import Comparison, MatchTotals
from tui_salvage.ai.arena.workers import Brake, spread
from tui_salvage.ai.levels import Player, saved_name, seated
from tui_salvage.engine import Components, Seeded, Step, decide, game_dice, players_luck, set_up

T = TypeVar("T")

SEEDS = range(2**32)

Keeper = Callable[[int, int, tuple[str, str], list[Step]], None]
"""Is given each finished game: its index, its seed, its players by seat and its steps. Must pickle."""


def game_seed(seed: int, index: int) -> int:
    return Seeded(f"{seed}/arena/{index}").pick(SEEDS)


def play_game(components: Components, names: tuple[str, str], seed: int) -> list[Step]:
    """One whole game, set-up first, with the luck that a live game has on this seed."""
    with seated(names[0]) as first, seated(names[1]) as second:
        return _play_out(components, (first, second), seed)


def _play_out(components: Components, players: tuple[Player, Player], seed: int) -> list[Step]:
    return play_on(set_up(components, game_dice(seed, 0)), players, seed)


def play_on(opening: Step, players: tuple[Player, Player], seed: int) -> list[Step]:
    steps = [opening]
    state = steps[0].state
    while state.result is None:
        number = len(steps)
        action = players[state.actor](state, players_luck(seed, number))
        step = decide(state, action, game_dice(seed, number))
        steps.append(step)
        state = step.state
    return steps


class Arena(Struct, frozen=True):
    """A series between two bots. A moves first in the even games, counted from 0.

    Each game follows from its index alone, so the result is the same for any number of jobs.
    Ctrl+C ends a series early, with the games that were finished.
    """

    components: Components
    a: str
    b: str
    seed: int
    keep: Keeper | None = None

    def play(self, games: int, jobs: int = 1, *, tick: Callable[[], None] = lambda: None) -> MatchTotals:
        """`tick` is called after each game."""
        tally = MatchTotals()
        _play_series([self], games, jobs, tally.count, tick)
        return tally

    def compare(
        self,
        variant: Components,
        games: int,
        jobs: int = 1,
        *,
        keep: Keeper | None = None,
        tick: Callable[[], None] = lambda: None,
    ) -> Comparison:
        """Play each game again with other components. `keep` is given the variant's games."""
        comparison = Comparison()
        _play_series(
            [self, replace(self, components=variant, keep=keep)], games, jobs, comparison.count, tick
        )
        return comparison


def _play_series(
    arenas: Sequence[Arena], games: int, jobs: int, count: Callable[..., None], tick: Callable[[], None]
) -> None:
    def take(outcomes: list[Outcome]) -> None:
        count(*outcomes)
        tick()

    spread(partial(_outcomes, arenas), games, jobs, take)


def _outcomes(
    arenas: Sequence[Arena], indices: Iterable[int], brake: Brake
) -> Generator[list[Outcome], None, None]:
    """For each index, that game's outcome in each of the arenas, which share their bots and their seed."""
    series = arenas[0]
    names = (saved_name(series.a), saved_name(series.b))
    with seated(series.a) as a, seated(series.b) as b:
        for index in indices:
            seed, seat_of_a = game_seed(series.seed, index), index % 2
            with brake.allowed():
                games = [_play_out(arena.components, _by_seat(a, b, seat_of_a), seed) for arena in arenas]
            for arena, steps in zip(arenas, games, strict=True):
                if arena.keep:
                    arena.keep(index, seed, _by_seat(*names, seat_of_a), steps)
            yield [outcome_of(steps, seat_of_a) for steps in games]


def _by_seat(a: T, b: T, seat_of_a: int) -> tuple[T, T]:
    return (b, a) if seat_of_a else (a, b)
