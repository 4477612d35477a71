"""The training command. Self-play runs on every core while this process learns from the last round."""

import os
from argparse import ArgumentParser
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from math import cos, pi
from pathlib import Path

import numpy as np

from tui_salvage.ai.features import features
from tui_salvage.ai.network import Network
from tui_salvage.ai.training.learner import Learner, blank_network
from tui_salvage.ai.training.self_play import Examples, play_games
from tui_salvage.assets import builtin_components
from tui_salvage.engine import unbox

TABLES, GAMES_AT_A_TABLE = 2, 100
"""Each round's games. They do not depend on the number of cores, so neither do the weights."""
ROUNDS_KEPT = 12
REUSE = 3
BATCH = 512
FIRST_RATE, RATE_TO_GO_ON, LAST_RATE = 1.5e-3, 3e-4, 4e-5


def train(games: int, start: list[int] | Path, seed: int, out: Path) -> Network:
    """Train by self-play, from a blank network with these hidden layers or from the weights in a file."""
    luck = np.random.default_rng(seed)
    if isinstance(start, Path):
        learner, first_rate = Learner(Network.load(start)), RATE_TO_GO_ON
    else:
        inputs = features([unbox(builtin_components())]).shape[1]
        learner, first_rate = Learner(blank_network([inputs, *start, 2], luck)), FIRST_RATE
    rounds = max(1, games // (TABLES * GAMES_AT_A_TABLE))
    kept: deque[Examples] = deque(maxlen=ROUNDS_KEPT * TABLES)

    with ProcessPoolExecutor(min(TABLES, os.cpu_count() or 1)) as pool:

        def deal(number: int) -> list[Future[Examples]]:
            copy = Network(learner.network.layers)
            return [
                pool.submit(play_games, copy, f"{seed}/{number}/{t}", GAMES_AT_A_TABLE) for t in range(TABLES)
            ]

        tables = deal(0)
        for number in range(1, rounds + 1):
            fresh = [table.result() for table in tables]
            tables = deal(number) if number < rounds else []
            kept += fresh
            rate = LAST_RATE + (first_rate - LAST_RATE) * (1 + cos(pi * number / rounds)) / 2
            steps = max(1, REUSE * sum(len(part.inputs) for part in fresh) // BATCH)
            error = _study(learner, kept, steps, rate, luck)
            if number % 25 == 0 or number == rounds:
                print(f"{number * TABLES * GAMES_AT_A_TABLE} games, error {error**0.5:.4f}", flush=True)
                learner.network.save(out)
    return learner.network


def _study(
    learner: Learner, kept: deque[Examples], steps: int, rate: float, luck: np.random.Generator
) -> float:
    inputs, targets = (np.concatenate(parts) for parts in zip(*kept, strict=True))
    batches = luck.integers(len(inputs), size=(steps, BATCH))
    return float(np.mean([learner.learn(inputs[batch], targets[batch], rate) for batch in batches]))


def main() -> None:
    parser = ArgumentParser("python -m tui_salvage.ai.training", description="Tune the network by self-play.")
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--games", type=int, required=True)
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--hidden", type=int, nargs="+", metavar="N", help="each layer's size, for a new one")
    start.add_argument("--start", type=Path, metavar="FILE", help="go on from these weights")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    train(args.games, args.start or args.hidden, args.seed, args.out)


if __name__ == "__main__":
    main()
