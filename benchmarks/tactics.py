"""Where fighting, ambushing and sneaking each pay: python -m benchmarks.tactics 300

The three habits play the same jobs, in three situations. Every habit fights a Purge, so those are left out.
"""

import sys
from functools import partial
from itertools import count, islice
from statistics import mean

from msgspec.structs import replace

from tui_salvage.ai.boarding.autoplay import choose
from tui_salvage.ai.boarding.simulation import autoplayed
from tui_salvage.ai.workers import parallel_map
from tui_salvage.assets import builtin_catalogue, builtin_components
from tui_salvage.boarding.crew import crew_luck, quick_crew
from tui_salvage.boarding.rules import Step, new_job

FIRST_SEED = 70_000
SITUATIONS = ("patrols", "no patrols, a hurt crew", "no patrols, two members")


def job_for(situation: str, seed: int) -> Step | None:
    catalogue = builtin_catalogue()
    crew = list(quick_crew(catalogue, crew_luck(seed)))
    if "hurt" in situation:
        crew = [replace(sheet, hp=2) for sheet in crew]
    if "two members" in situation:
        crew[2:] = [replace(sheet, injuries=("host-disease",)) for sheet in crew[2:]]
    job = new_job(catalogue, builtin_components().eqp, seed, crew)
    has_patrols = any(hostile.effects["patrols"] for hostile in job.state.hostiles)
    return (
        job if job.state.contract.objective != "purge" and has_patrols == (situation == "patrols") else None
    )


def outcomes(situation: str, seed: int) -> list[tuple[bool, int]]:
    """For each habit, whether it won and how many died."""
    job = job_for(situation, seed)
    habits = (partial(choose, habit=habit) for habit in ("fight", "ambush", "sneak"))
    ends = [list(autoplayed(job, seed, habit))[-1].state for habit in habits]
    return [(end.success, sum(member.fate == "dead" for member in end.crew)) for end in ends]


def main() -> None:
    print(f"{'won, and deaths a job':26}{'fight':>13}{'ambush':>13}{'sneak':>13}")
    for situation in SITUATIONS:
        seeds = list(
            islice((seed for seed in count(FIRST_SEED) if job_for(situation, seed)), int(sys.argv[1]))
        )
        habits = zip(*parallel_map(partial(outcomes, situation), seeds), strict=True)
        figures = ([mean(column) for column in zip(*jobs, strict=True)] for jobs in habits)
        print(f"{situation:26}" + "".join(f"{won:>8.0%}{dead:>5.2f}" for won, dead in figures), flush=True)


if __name__ == "__main__":
    main()
