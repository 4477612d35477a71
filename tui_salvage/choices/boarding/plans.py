"""Things that take several actions of a job, for the screens and plain mode alike.

A plan yields one action at a time, and looks at the job again after each. It may say why it stops.
"""

from collections.abc import Callable, Iterator, Sequence

from tui_salvage.ai.boarding import autoplay, paths, travel
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.orders.base import Action, Proceed
from tui_salvage.boarding.orders.moving import End
from tui_salvage.boarding.orders.options import PossibleOrder
from tui_salvage.boarding.rules import Step
from tui_salvage.session.boarding import BoardingSession

PlannedActions = Iterator[Action | str]
"""Each action in turn, or the reason for stopping."""
Plan = Callable[[BoardingSession], PlannedActions]


def carry_on(job: BoardingSession) -> PlannedActions:
    return iter(())


def just(action: Action, job: BoardingSession) -> PlannedActions:
    yield action


def carry_out(option: PossibleOrder, job: BoardingSession) -> PlannedActions:
    """The approach, and then the order, unless the approach turned something up or changed the odds."""
    if option.approach:
        yield option.approach
        is_news = any(isinstance(event, ev.Spotted) for event in job.steps[-1].events)
        if reason := (travel.CONTACT if is_news else option.order.objection(job.state)):
            yield reason
            return
        if option.order.check(job.state) != option.check:
            yield "the odds have changed"
            return
    yield option.order


def travel_to(landmark: paths.Landmark, job: BoardingSession) -> PlannedActions:
    """Take the squad to a landmark. Only its first order, which the player chose, opens a new room."""
    start = len(job.steps)
    while not job.state.is_over:
        if not job.state.ready:
            yield Proceed()
            continue
        trip, news = travel.Trip(job.state, landmark), job.steps[start:]
        is_at_a_door = news and trip.door is not None
        hindrance = (
            trip.obstacle if not news or (trip.is_point and not job.state.activation) else trip.hindrance
        )
        if reason := hindrance or _heard(news) or (is_at_a_door and travel.DOOR_AHEAD):
            yield reason
            return
        yield trip.next_order()


def _heard(steps: Sequence[Step]) -> str | None:
    """What should stop a squad, though it is out of sight."""
    kinds = {type(event) for step in steps for event in step.events}
    return "the alarm" if ev.Swarmed in kinds else "something stirs" if ev.Woke in kinds else None


def autoplay_round(job: BoardingSession) -> PlannedActions:
    while job.state.ready:
        yield autoplay.choose(job.state)


def end_round(job: BoardingSession) -> PlannedActions:
    while job.state.ready:
        yield End(job.state.ready[0].id)
