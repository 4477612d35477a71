"""Checks a recorded job against the rules, using the luck that its own events record."""

from collections.abc import Sequence

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.generation import GOALS
from tui_salvage.boarding.layout import Layout, is_completable
from tui_salvage.boarding.rules import Step, decide, set_up
from tui_salvage.boarding.state import is_crew
from tui_salvage.boarding.wreck import Objective
from tui_salvage.boarding.wreck import steps as deck
from tui_salvage.core.audit import audit_with
from tui_salvage.core.chance import Chance
from tui_salvage.core.errors import RuleBreakError


def audit_job(steps: Sequence[Step], start: int = 0) -> None:
    audit_with(_play_again, steps, start)


def _play_again(step: Step, before: Step | None, chance: Chance) -> Step:
    return (
        decide(before.state, step.action, chance) if before and step.action else _set_up_again(step, chance)
    )


def _set_up_again(step: Step, chance: Chance) -> Step:
    """Set the job up from the recorded wreck and crew, so that a new generator fails no old save."""
    state = step.state
    sheets = [event.sheet for event in step.events if isinstance(event, ev.Deployed) and is_crew(event.who)]
    layout = Layout(
        wreck=state.wreck,
        fixtures=tuple(state.fixtures.values()),
        fires=state.fires,
        hostiles=tuple((hostile.sheet.role, hostile.at) for hostile in state.hostiles),
        items=tuple((event.item.key, event.at) for event in step.events if isinstance(event, ev.Landed)),
    )
    if not (_suits(layout, state.contract.objective) and is_completable(layout)):
        raise RuleBreakError("its wreck cannot be completed")
    return set_up(state.catalogue, state.contract, layout, sheets, chance)


def _suits(layout: Layout, objective: Objective) -> bool:
    """Whether it holds just what the objective calls for. `is_completable` tries every order of the goals."""
    goals = sorted(fixture.kind for fixture in layout.fixtures if fixture.is_goal)
    crates = [at for key, at in layout.items if key == "cargo"]
    places = [*crates, *(at for _, at in layout.hostiles), *layout.wreck.exits]
    return (
        goals == sorted(GOALS[objective])
        and len(crates) == (objective == "cargo")
        and bool(layout.hostiles)
        and set(places) <= deck(layout.wreck.tiles).keys() - {*layout.fires, *(f.at for f in layout.fixtures)}
    )
