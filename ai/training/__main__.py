"""The training command. Self-play runs on every core while this process learns from the last round."""

import gc
from argparse import ArgumentParser
from collections import deque
from concurrent.futures import Future
from contextlib import closing
from itertools import count
from math import ceil
from pathlib import Path

import numpy as np

from tui_salvage.ai.features import features
from tui_salvage.ai.network import OUTPUTS, Network
from tui_salvage.ai.training.learner import Learner, blank_network, widened
from tui_salvage.ai.training.self_play import Examples, play_games
from tui_salvage.ai.workers import CORES, WorkerPool
from tui_salvage.assets import builtin_components
from tui_salvage.engine import unbox
from tui_salvage.errors import SalvageError

TABLES, GAMES_AT_A_TABLE = 2, 200
"""Each round's games. They do not depend on the number of cores, so neither do the weights."""
ROUNDS_KEPT = 200
"""The positions of one game are much alike, so the network learns a few thousand games by heart."""
REUSE = 2.5
BATCH = 2048
TABLES_A_BATCH = 64
FIRST_RATE, RATE_TO_GO_ON, STEPS_TO_WARM_UP = 5e-3, 1.2e-3, 40
FIRST_TRACE, LAST_TRACE = 0.9, 0.7
"""A long trace carries the result back quickly. A short one is less noisy once the network is good."""


def train(games: int, hidden: list[int], seed: int, out: Path, start: Path | None = None) -> Network:
    """Train a network with these hidden layers by self-play, from blank or from the weights in `start`."""
    luck = np.random.default_rng(seed)
    sizes = [features([unbox(builtin_components())]).shape[1], *hidden, OUTPUTS]
    if start:
        learner = Learner(widened(Network.load(start, to_widen=True), sizes, luck))
        first_rate, first_trace = RATE_TO_GO_ON, LAST_TRACE
    else:
        learner, first_rate, first_trace = Learner(blank_network(sizes, luck)), FIRST_RATE, FIRST_TRACE
    rounds = max(1, games // (TABLES * GAMES_AT_A_TABLE))
    kept: deque[Examples] = deque(maxlen=ROUNDS_KEPT * TABLES)
    steps = count(1)

    with closing(WorkerPool(_play_table, min(TABLES, CORES))) as pool:

        def deal(number: int) -> list[Future[Examples]]:
            copy = Network(learner.average.layers)
            trace = LAST_TRACE + (first_trace - LAST_TRACE) * (1 - number / rounds) ** 2
            seeds = (f"{seed}/{number}/{table}" for table in range(TABLES))
            return [pool.submit((copy, each, GAMES_AT_A_TABLE, trace)) for each in seeds]

        tables = deal(0)
        for number in range(1, rounds + 1):
            fresh = [table.result() for table in tables]
            tables = deal(number) if number < rounds else []
            kept += fresh
            # Early examples go stale quickly.
            recent = list(kept)[-TABLES * (2 + number // (2 if start else 8)) :]
            rate = first_rate * (1 - (number - 1) / rounds)
            errors = [
                learner.learn(*_batch(recent, luck), rate * min(1, next(steps) / STEPS_TO_WARM_UP))
                for _ in range(ceil(REUSE * sum(len(part.inputs) for part in fresh) / BATCH))
            ]
            if number % 25 == 0 or number == rounds:
                print(
                    f"{number * TABLES * GAMES_AT_A_TABLE} games, error {np.mean(errors) ** 0.5:.4f}",
                    flush=True,
                )
                learner.average.save(out)
    return learner.average


def _play_table(table: tuple[Network, str, int, float]) -> Examples:
    gc.disable()
    return play_games(*table)


def _batch(parts: list[Examples], luck: np.random.Generator) -> Examples:
    drawn = [parts[number] for number in luck.integers(len(parts), size=TABLES_A_BATCH)]
    picks = [(part, luck.integers(len(part.inputs), size=BATCH // TABLES_A_BATCH)) for part in drawn]
    return Examples(
        np.concatenate([part.inputs[rows] for part, rows in picks]),
        np.concatenate([part.targets[rows] for part, rows in picks]),
    )


def main() -> None:
    parser = ArgumentParser("python -m tui_salvage.ai.training", description="Tune the network by self-play.")
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--hidden", type=int, nargs="+", required=True, metavar="N", help="each layer's size")
    parser.add_argument("--start", type=Path, metavar="FILE", help="go on from these weights, widened to fit")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        train(args.games, args.hidden, args.seed, args.out, args.start)
    except (SalvageError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
