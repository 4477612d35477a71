"""The training command. Self-play runs on every core while this process learns from the last round."""

import gc
import pickle
from argparse import ArgumentParser
from collections import deque
from concurrent.futures import Future
from contextlib import closing
from math import ceil
from pathlib import Path

import numpy as np

from tui_salvage.ai.features import input_names
from tui_salvage.ai.network import OUTPUTS, Network
from tui_salvage.ai.training.learner import Learner, blank_network
from tui_salvage.ai.training.self_play import Examples, play_games
from tui_salvage.ai.workers import CORES, WorkerPool
from tui_salvage.errors import SalvageError
from tui_salvage.saves.files import replace_file

HIDDEN = (320, 128, 32)
BATCHES, GAMES_A_BATCH = 2, 200
"""Each round's self-play. It does not depend on the number of cores, so neither do the weights."""
ROUNDS_KEPT = 90
"""The size of the replay buffer, which takes most of the memory."""
ROUNDS_A_CHECKPOINT = 25
REUSE = 3
"""How often an example is learnt from, on average."""
MINIBATCH, SOURCES_A_MINIBATCH = 2048, 64
FIRST_RATE, RATE_TO_GO_ON, WARM_UP_STEPS = 4e-3, 1e-3, 40
FIRST_LAMBDA, LAST_LAMBDA = 0.9, 0.7
"""Of TD(lambda). A long trace carries the result back quickly; a short one is less noisy later."""


def train(out: Path, games: int, seed: int = 1, start: Path | None = None) -> Network:
    """Train by self-play, from nothing or from the weights in `start`.

    A checkpoint beside `out` lets the same command go on after an interruption.
    """
    checkpoint, plan = out.with_suffix(".checkpoint"), (games, seed, start, input_names())
    if checkpoint.exists():
        saved_plan, done, learner = pickle.loads(checkpoint.read_bytes())
        if saved_plan != plan:
            raise SalvageError(f"{checkpoint} is from another run; remove it to start afresh")
    else:
        sizes = [len(input_names()), *HIDDEN, OUTPUTS]
        done, learner = 0, Learner(Network.load(start) if start else blank_network(sizes, seed))
    first_rate, first_lambda = (RATE_TO_GO_ON, LAST_LAMBDA) if start else (FIRST_RATE, FIRST_LAMBDA)
    rounds, luck = max(1, games // (BATCHES * GAMES_A_BATCH)), np.random.default_rng((seed, done))
    buffer: deque[Examples] = deque(maxlen=ROUNDS_KEPT * BATCHES)

    with closing(WorkerPool(_self_play, min(BATCHES, CORES))) as pool:

        def start_round(number: int) -> list[Future[Examples]]:
            copy = Network(learner.average.layers)
            trace = LAST_LAMBDA + (first_lambda - LAST_LAMBDA) * (1 - number / rounds) ** 2
            return [
                pool.submit((copy, f"{seed}/{number}/{batch}", GAMES_A_BATCH, trace))
                for batch in range(BATCHES)
            ]

        playing = start_round(done)
        for number in range(done + 1, rounds + 1):
            fresh = [batch.result() for batch in playing]
            playing = start_round(number) if number < rounds else []
            buffer += fresh
            # Early examples go stale quickly.
            recent = list(buffer)[-BATCHES * (2 + number // (2 if start else 8)) :]
            rate = first_rate * (1 - (number - 1) / rounds)
            errors = [
                learner.learn(*_minibatch(recent, luck), rate * min(1, (learner.steps + 1) / WARM_UP_STEPS))
                for _ in range(ceil(REUSE * sum(len(part.inputs) for part in fresh) / MINIBATCH))
            ]
            if number % ROUNDS_A_CHECKPOINT == 0 or number == rounds:
                played = number * BATCHES * GAMES_A_BATCH
                print(f"{played:,} games, error {np.mean(errors) ** 0.5:.4f}", flush=True)
                learner.average.save(out)
                replace_file(checkpoint, pickle.dumps((plan, number, learner)))
    checkpoint.unlink()
    trained: Network = learner.average
    return trained


def _self_play(job: tuple[Network, str, int, float]) -> Examples:
    gc.disable()  # Self-play makes no cycles.
    return play_games(*job)


def _minibatch(parts: list[Examples], luck: np.random.Generator) -> Examples:
    drawn = [parts[number] for number in luck.integers(len(parts), size=SOURCES_A_MINIBATCH)]
    picks = [(part, luck.integers(len(part.inputs), size=MINIBATCH // SOURCES_A_MINIBATCH)) for part in drawn]
    return Examples(
        np.concatenate([part.inputs[rows] for part, rows in picks]),
        np.concatenate([part.targets[rows] for part, rows in picks]),
    )


def main() -> None:
    parser = ArgumentParser("python -m tui_salvage.ai.training", description="Train by self-play.")
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--start", type=Path, metavar="FILE", help="go on from these weights")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        train(args.out, args.games, args.seed, args.start)
    except (SalvageError, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from the latest checkpoint.\n")


if __name__ == "__main__":
    main()
