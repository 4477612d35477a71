"""Autoplays many seeded jobs or campaigns, on as many processes as are asked for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from tui_salvage.ai.arena.games import game_seed
from tui_salvage.ai.workers import parallel_map, take_until_interrupted
from tui_salvage.errors import SalvageError

T = TypeVar("T")


class Series(NamedTuple):
    """Each game follows from its index alone, so the result is the same for any number of processes."""

    seed: int
    games: int
    processes: int = 1
    tick: Callable[[], None] = lambda: None
    """Called after each game."""

    def play(self, noun: str, outcome_on: Callable[[int], T], count: Callable[[T], None]) -> None:
        """Hand `count` what `outcome_on` gives for each game's seed. Ctrl+C ends the series early."""

        def take(outcome: T) -> None:
            count(outcome)
            self.tick()

        task = partial(_outcome, noun, outcome_on, self.seed)
        take_until_interrupted(parallel_map(task, range(self.games), self.processes), take)


def _outcome(noun: str, outcome_on: Callable[[int], T], series: int, index: int) -> T:
    seed = game_seed(series, index)
    try:
        return outcome_on(seed)
    except SalvageError:
        raise
    except Exception as error:  # A series looks for crashes, and the seed finds one again.
        raise SalvageError(f"the {noun} on seed {seed} crashed: {error!r}") from error
