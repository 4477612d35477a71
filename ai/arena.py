"""Bot against bot: many seeded games, folded into one tally."""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from typing import get_args

from msgspec import Struct, field

from tui_salvage.ai.levels import player_for
from tui_salvage.engine import Components, Seeded, Step, decide, game_dice, players_luck, set_up
from tui_salvage.engine.state import Win

SEEDS = range(2**32)
BATCH = 8  # Games. Ctrl+C waits for the batches under way.
BATCHES_QUEUED = 64  # For each job.

Keeper = Callable[[int, int, tuple[str, str], list[Step]], None]
"""Is given each finished game: its index, its seed, its players by seat and its steps. Must pickle."""


class Tally(Struct):
    """Counts over the games so far. `wins` has A's, then B's."""

    games: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    first_player_wins: int = 0
    endings: dict[Win, int] = field(default_factory=lambda: dict.fromkeys(get_args(Win), 0))
    decisions: int = 0

    def count(self, steps: list[Step], seat_of_a: int) -> None:
        result = steps[-1].state.result
        assert result is not None
        self.games += 1
        self.wins[result.winner != seat_of_a] += 1
        self.first_player_wins += result.winner == 0
        self.endings[result.by] += 1
        self.decisions += len(steps) - 1

    def add(self, more: "Tally") -> None:
        self.games += more.games
        self.wins = [mine + theirs for mine, theirs in zip(self.wins, more.wins, strict=True)]
        self.first_player_wins += more.first_player_wins
        self.endings = {by: games + more.endings[by] for by, games in self.endings.items()}
        self.decisions += more.decisions


def game_seed(seed: int, index: int) -> int:
    return Seeded(f"{seed}/arena/{index}").pick(SEEDS)


def play_game(components: Components, names: tuple[str, str], seed: int) -> list[Step]:
    """One whole game, set-up first, with the luck that a live game has on this seed."""
    players = [player_for(name) for name in names]
    steps = [set_up(components, game_dice(seed, 0))]
    state = steps[0].state
    while state.result is None:
        number = len(steps)
        action = players[state.actor](state, players_luck(seed, number))
        step = decide(state, action, game_dice(seed, number))
        steps.append(step)
        state = step.state
    return steps


class Arena(Struct, frozen=True):
    """A series between two bots. A moves first in the even games, counted from 0."""

    components: Components
    a: str
    b: str
    seed: int
    keep: Keeper | None = None

    def play(self, games: int, jobs: int = 1) -> Tally:
        """Each game follows from its index alone, so the tally is the same for any number of jobs."""
        if min(jobs, games) <= 1:
            return self.play_batch(range(games))
        tally = Tally()
        with ProcessPoolExecutor(min(jobs, games), initializer=_leave_ctrl_c_to_the_parent) as pool:
            for batches in _waves(games, jobs):
                for more in pool.map(Arena.play_batch, repeat(self), batches):
                    tally.add(more)
        return tally

    def play_batch(self, indices: range) -> Tally:
        tally = Tally()
        for index in indices:
            seat_of_a = index % 2
            names = (self.b, self.a) if seat_of_a else (self.a, self.b)
            seed = game_seed(self.seed, index)
            steps = play_game(self.components, names, seed)
            tally.count(steps, seat_of_a)
            if self.keep:
                self.keep(index, seed, names, steps)
        return tally


def _waves(games: int, jobs: int) -> Iterator[list[range]]:
    """Batches of games, a bounded number at a time, because a pool queues all that it is given."""
    per_wave = jobs * BATCHES_QUEUED * BATCH
    for first in range(0, games, per_wave):
        wave = range(first, min(games, first + per_wave))
        yield [wave[start : start + BATCH] for start in range(0, len(wave), BATCH)]


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
