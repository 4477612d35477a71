"""Where fighting, ambushing and sneaking each pay: python -m benchmarks.tactics 600

The three habits play the same jobs, in three kinds of wreck.
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import count, islice
from statistics import mean, stdev

from tui_salvage.ai.boarding.autoplay import choose
from tui_salvage.ai.boarding.simulation import autoplayed
from tui_salvage.ai.workers import parallel_map
from tui_salvage.assets import builtin_catalogue
from tui_salvage.boarding.rules import Step, new_job
from tui_salvage.boarding.wreck import Contract

FIRST_SEED = 70_000
HABITS = ("fight", "ambush", "sneak")
PATROLS = {"howler", "warden"}
SITUATIONS: dict[str, Callable[[Contract], bool]] = {
    "Purge, two patrols": lambda job: job.objective == "purge" and set(job.foes) >= PATROLS,
    "Purge, no patrols": lambda job: job.objective == "purge" and PATROLS.isdisjoint(job.foes),
    "Vault": lambda job: job.objective == "vault",
}


def job_for(seed: int) -> Step:
    return new_job(builtin_catalogue(), seed)


def outcomes(seed: int) -> list[tuple[bool, int]]:
    """For each habit, whether it won and how many died."""
    job = job_for(seed)
    ends = [list(autoplayed(job, seed, partial(choose, habit=habit)))[-1].state for habit in HABITS]
    return [(end.success, sum(member.fate == "dead" for member in end.crew)) for end in ends]


def main() -> None:
    print(f"{'won, and deaths a job':30}" + "".join(f"{habit:>13}" for habit in HABITS), " the best's lead")
    for situation, fits in SITUATIONS.items():
        seeds = list(
            islice((s for s in count(FIRST_SEED) if fits(job_for(s).state.contract)), int(sys.argv[1]))
        )
        habits = [list(zip(*jobs, strict=True)) for jobs in zip(*parallel_map(outcomes, seeds), strict=True)]
        _, second, best = sorted((wins for wins, _ in habits), key=sum)
        leads = [won - other for won, other in zip(best, second, strict=True)]
        figures = "".join(f"{mean(wins):>8.0%}{mean(dead):>5.2f}" for wins, dead in habits)
        margin = 1.96 * stdev(leads) / len(leads) ** 0.5
        print(f"{situation:30}{figures}  {mean(leads):.1%} ± {margin:.1%}", flush=True)


if __name__ == "__main__":
    main()
