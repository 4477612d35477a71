"""The hostiles' slowest round, and how much a job asks of its player: python -m benchmarks.boarding [JOBS]"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import mean, median
from time import process_time

from tui_salvage.ai.boarding.simulation import autoplayed
from tui_salvage.assets import builtin_catalogue
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.rules import Step, decide, new_job
from tui_salvage.boarding.sight import threats
from tui_salvage.core.chance import game_dice

TARGET_MS = 100


def round_times(steps: Sequence[Step], seed: int) -> list[float]:
    """CPU milliseconds for all that the game does by itself in each round, played again on the same dice."""
    seconds: Counter[int] = Counter()
    for number, (before, step) in enumerate(pairwise(steps), start=1):
        if isinstance(step.action, Proceed):
            start = process_time()
            decide(before.state, step.action, game_dice(seed, number))
            seconds[step.state.round] += process_time() - start
    return [1000 * spent for spent in seconds.values()]


def demands(steps: Sequence[Step]) -> dict[str, int]:
    """A round is in contact if an unrouted hostile stands in sight at any of its decisions."""
    asked = [step.state for step in steps if step.state.ready]
    contact = {state.round for state in asked if threats(state)}
    fought = [state for state in asked if state.round in contact]
    return {
        "rounds": steps[-1].state.round,
        "rounds in contact": len(contact),
        "decisions": len(asked),
        "decisions in those rounds": len(fought),
        "activations in those rounds": len({(s.round, member.id) for s in fought for member in s.ready}),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("jobs", type=int, nargs="?", default=200)
    jobs = parser.parse_args().jobs
    catalogue = builtin_catalogue()
    times: list[float] = []
    counts = []
    for seed in range(jobs):
        steps = list(autoplayed(new_job(catalogue, seed), seed))
        times += round_times(steps, seed)
        counts.append(demands(steps))
    print(f"{jobs} jobs, {len(times):,} rounds")
    print(f"Hostiles' round: median {median(times):.1f} ms, slowest {max(times):.1f} ms (target {TARGET_MS})")
    for name in counts[0]:
        print(f"Mean {name}: {mean(count[name] for count in counts):.1f}")


if __name__ == "__main__":
    main()
