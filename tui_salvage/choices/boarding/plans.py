"""Things that take several actions of a job, for the screens and plain mode alike.

A plan yields one action at a time, and looks at the job again after each. It may say why it stops.
"""

from collections.abc import Callable, Iterator, Sequence

from tui_salvage.ai.boarding import autoplay, paths, travel
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.alarm import known_sleepers
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.moving import End, Walk, as_known
from tui_salvage.boarding.orders.options import PossibleOrder
from tui_salvage.boarding.rules import Step, decide
from tui_salvage.boarding.sight import threats
from tui_salvage.boarding.state import Figure
from tui_salvage.boarding.wreck import Cell, cell_name
from tui_salvage.core.chance import Seeded
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.words.boarding.choices import SHAKEN, opening
from tui_salvage.words.boarding.names import figure_name
from tui_salvage.words.names import listed

AT_A_RUN = "at a run"
PlannedActions = Iterator[Action | str]
"""Each action in turn, or the reason for stopping."""
Plan = Callable[[BoardingSession], PlannedActions]


def carry_on(job: BoardingSession) -> PlannedActions:
    return iter(())


def just(action: Action, job: BoardingSession) -> PlannedActions:
    yield action


def _fell_short(step: Step) -> bool:
    return isinstance(step.action, Walk) and step.state.figures[step.action.who].at != step.action.to


def _mishap(job: BoardingSession) -> str:
    """What went otherwise than planned on the latest walk, if anything."""
    is_news = any(hostile.id not in as_known(job.steps[-2].state).figures for hostile in threats(job.state))
    return travel.CONTACT if is_news else "the walk fell short" * _fell_short(job.steps[-1])


def walk(order: Walk, job: BoardingSession) -> PlannedActions:
    yield order
    if _fell_short(job.steps[-1]):
        yield _mishap(job)


def carry_out(option: PossibleOrder, job: BoardingSession) -> PlannedActions:
    """The approach, and then the order, unless the approach turned something up or changed the odds."""
    order, reason = option.order, None
    if option.approach:
        yield option.approach
        reason = _mishap(job) or order.objection(job.state)
        reason = reason or "the odds have changed" * (order.check(job.state) != option.check)
    yield reason or order


def travel_to(landmark: paths.Landmark, job: BoardingSession) -> PlannedActions:
    """Take the squad towards a landmark, for this round at most."""
    start = len(job.steps)
    while job.state.ready:
        yield (planned := _next_leg(travel.Trip(job.state, landmark), job.steps[start:]))
        if isinstance(planned, str):
            return


def _next_leg(trip: travel.Trip, news: Sequence[Step]) -> Action | str:
    """The order that follows a trip's steps so far, or why it stops."""
    if any(isinstance(event, ev.Woke) for step in news for event in step.events):
        return trip.hindrance or "a hostile has woken"
    if any(map(_fell_short, news)):
        return trip.hindrance or "something is in the way"
    return (trip.hindrance if news else trip.obstacle) or trip.next_order()


def forecast(trip: travel.Trip) -> tuple[list[str], str, list[ev.Event]]:
    """Notes on a trip, where each member gets to, and its events, if it meets nothing that is unknown."""
    state = as_known(trip.state)
    steps: list[Step] = []
    while state.ready and not isinstance(order := _next_leg(travel.Trip(state, trip.landmark), steps), str):
        steps.append(decide(state, order, Seeded("forecast")))
        state = steps[-1].state
    notes = opening(at for at, door in state.doors.items() if door != trip.state.doors[at])
    notes = [f"{figure_name(trip.member)} first", *notes] if trip.door else notes
    if woken := [sleeper.id for sleeper in known_sleepers(trip.state) if state.figures[sleeper.id].is_alert]:
        notes.append(f"wakes {listed(woken)}")
    events = [event for step in steps for event in step.events]
    shaken = [figure_name(state.figures[event.who]) for event in events if isinstance(event, ev.SawMonster)]
    notes += [f"{SHAKEN} ({listed(shaken)})"] * bool(shaken)
    notes += [AT_A_RUN] * any(isinstance(e, ev.Activated) and e.activation.spent for e in events)
    moved = [state.figures[member.id] for member in trip.state.ready]
    if done := [figure_name(member) for member in moved if member.is_up and member not in state.ready]:
        notes.append(f"ends the turn of {listed(done)}" if state.ready else "ends the round")
    ends = [_whereabouts(member, trip.state.figures[member.id].at) for member in moved]
    far = max(paths.steps_left(state, trip.left, m.at) if m.is_aboard else 0 for m in moved)
    return notes, f"{', '.join(ends)}.{f' The rearmost has {far} steps to go.' * (far > 1)}", events


def _whereabouts(member: Figure, start: Cell) -> str:
    deed = "leaves" if member.exit else "stays" if member.at == start else f"to {cell_name(member.at)}"
    return f"{figure_name(member)} {deed}"


def autoplay_round(job: BoardingSession) -> PlannedActions:
    while job.state.ready:
        yield autoplay.choose(job.state)


def end_round(job: BoardingSession) -> PlannedActions:
    while job.state.ready:
        yield End(job.state.ready[0].id)
