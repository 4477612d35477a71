"""Things that take several actions of a job, for the screens and plain mode alike.

A plan yields one action at a time, and looks at the job again after each. It may say why it stops.
"""

from collections.abc import Callable, Iterator

from tui_salvage.ai.boarding import autoplay, travel
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.options import Option
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.flow import Proceed
from tui_salvage.boarding.orders.moving import End
from tui_salvage.session.boarding import BoardingSession

PlannedActions = Iterator[Action | str]
"""Each action in turn, or the reason for stopping."""
Plan = Callable[[BoardingSession], PlannedActions]


def just(action: Action, job: BoardingSession) -> PlannedActions:
    yield action


def carry_out(option: Option, job: BoardingSession) -> PlannedActions:
    """The approach, and then the order, unless the approach turned something up."""
    if option.approach:
        yield option.approach
        if option.order.objection(job.state) or any(isinstance(e, ev.Spotted) for e in job.steps[-1].events):
            return
    yield option.order


def travel_to(landmark: travel.Landmark, job: BoardingSession) -> PlannedActions:
    while not job.state.is_over:
        step = travel.next_step(job.state, landmark) if job.state.ready else Proceed()
        yield step
        if isinstance(step, str):
            return


def autoplay_round(job: BoardingSession) -> PlannedActions:
    while job.state.ready:
        yield autoplay.choose(job.state)


def end_round(job: BoardingSession) -> PlannedActions:
    while job.state.ready:
        yield End(job.state.ready[0].id)
