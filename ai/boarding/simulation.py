"""Autoplays many seeded jobs, checks each one, and sums their figures."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tui_salvage.ai.arena.games import Figures, Series, Totals
from tui_salvage.ai.boarding.autoplay import choose
from tui_salvage.ai.job_habits import JobHabit
from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.debrief import credits_in, debrief
from tui_salvage.boarding.orders.aiding import Heal
from tui_salvage.boarding.orders.base import Action, Proceed
from tui_salvage.boarding.orders.moving import End, Leave, Walk, destinations
from tui_salvage.boarding.rounds import GOAL_ITEMS
from tui_salvage.boarding.rules import Step, decide, new_job
from tui_salvage.boarding.state import State, unbox
from tui_salvage.boarding.wreck import EXIT
from tui_salvage.core.chance import game_dice
from tui_salvage.core.step import fold
from tui_salvage.errors import SalvageError

MOST_ACTIONS = 1000
"""A job that takes more has stalled."""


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


def walk_out(state: State) -> Action:
    """A bad habit, to measure: leave the wreck as soon as that is allowed."""
    leave = Leave(state.ready[0].id)
    return choose(state) if leave.objection(state) else leave


def abandon(victim: str, state: State) -> Action:
    """Play the job as usual, but never heal the victim, who stays aboard unless they carry the job itself."""
    order, member = choose(state), state.figures[victim]
    if isinstance(order, Heal) and order.friend == victim:
        return End(order.who)
    if getattr(order, "who", None) != victim or any(map(member.sheet.item, GOAL_ITEMS.values())):
        return order
    tiles = state.wreck.tiles
    if isinstance(order, Leave):
        inside = [Walk(victim, cell) for cell in destinations(state, member)[1] if tiles[cell] != EXIT]
        return next((walk for walk in inside if not walk.objection(state)), End(victim))
    return End(victim) if isinstance(order, Walk) and tiles[order.to] == EXIT else order


def check_replay(steps: Sequence[Step], seed: int) -> None:
    events = (event for step in steps for event in step.events)
    if fold(unbox(steps[0].state.catalogue), events) != steps[-1].state:
        raise SalvageError(f"the job on seed {seed} does not replay: its events give another state")


def _figures(catalogue: Catalogue, habit: JobHabit, seed: int) -> Figures:
    steps = list(autoplayed(new_job(catalogue, seed), seed, partial(choose, habit=habit)))
    check_replay(steps, seed)
    result, contract = debrief(steps), steps[0].state.contract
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
    counts |= dict.fromkeys(("won", contract.objective, contract.condition), int(result.success))
    return {name: (count, 1) for name, count in counts.items()}


def simulate(catalogue: Catalogue, habit: JobHabit, series: Series) -> Totals:
    """The sums over a series of jobs. Wins are counted in all, and under each objective and condition."""
    return series.play("job", partial(_figures, catalogue, habit))
