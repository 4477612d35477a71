"""Autoplays many seeded jobs, checks each one, and folds them into one tally."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct, field

from tui_salvage.ai.arena.series import Series
from tui_salvage.ai.arena.statistics import Sums
from tui_salvage.ai.boarding.autoplay import choose
from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.debrief import credits_in, debrief
from tui_salvage.boarding.orders.base import Action, Proceed
from tui_salvage.boarding.rules import Step, decide, new_job
from tui_salvage.boarding.state import State, unbox
from tui_salvage.boarding.wreck import Contract
from tui_salvage.core.chance import game_dice
from tui_salvage.errors import SalvageError

MOST_ACTIONS = 1000
"""A job that takes more has stalled."""


class Outcome(Struct, frozen=True):
    contract: Contract
    success: bool
    counts: dict[str, int]


class BoardingTotals(Struct):
    """Wins are kept overall, by objective and by condition, and `counts` has a sum for each of a job's."""

    wins: Sums = field(default_factory=Sums)
    objectives: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))
    conditions: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))
    counts: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))

    def count(self, outcome: Outcome) -> None:
        contract = outcome.contract
        for sums in (self.wins, self.objectives[contract.objective], self.conditions[contract.condition]):
            sums.count((outcome.success, 1))
        for name, number in outcome.counts.items():
            self.counts[name].count((number, 1))


def autoplayed(start: Step, seed: int, conduct: Callable[[State], Action] = choose) -> Iterator[Step]:
    """Each step of a job from its set-up on, with the luck that a live job has on this seed."""
    step = start
    yield step
    for number in range(1, MOST_ACTIONS + 1):
        action = conduct(step.state) if step.state.ready else Proceed()
        step = decide(step.state, action, game_dice(seed, number))
        yield step
        if step.state.is_over:
            return
    raise SalvageError(f"the job on seed {seed} stalled: it was not over after {MOST_ACTIONS:,} actions")


def check_replay(steps: Sequence[Step], seed: int) -> None:
    state = unbox(steps[0].state.catalogue)
    for step in steps:
        for event in step.events:
            state = event.apply(state)
    if state != steps[-1].state:
        raise SalvageError(f"the job on seed {seed} does not replay: its events give another state")


def outcome_of(steps: Sequence[Step]) -> Outcome:
    result = debrief(steps)
    counts = {
        "rounds": result.rounds,
        "downed": sum(report.was_downed or report.is_dead for report in result.reports),
        "dead": sum(report.is_dead for report in result.reports),
        "stranded": sum(report.exit == "stranded" for report in result.reports),
        "finds": sum(not credits_in(find) for report in result.reports for find in report.finds),
        "strongboxes": result.strongboxes,
        "swarms": steps[-1].state.swarms,
        "decisions": sum(not isinstance(step.action, Proceed) for step in steps[1:]),
    }
    return Outcome(steps[0].state.contract, result.success, counts)


def _outcome_on(catalogue: Catalogue, mods: Sequence[str], seed: int) -> Outcome:
    steps = list(autoplayed(new_job(catalogue, mods, seed), seed))
    check_replay(steps, seed)
    return outcome_of(steps)


def simulate(catalogue: Catalogue, mods: Sequence[str], series: Series) -> BoardingTotals:
    tally = BoardingTotals()
    series.play("job", partial(_outcome_on, catalogue, mods), tally.count)
    return tally
