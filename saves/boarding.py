"""The save of a boarding job. Tags and field names are the save format: see docs/save-format.md."""

from typing import ClassVar, Literal, Self

from msgspec import convert
from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.generation import GOALS, Layout, is_completable
from tui_salvage.boarding.orders.notation import parse_action
from tui_salvage.boarding.rules import Step, decide, set_up
from tui_salvage.boarding.state import State, is_crew, unbox
from tui_salvage.boarding.wreck import Objective, steps
from tui_salvage.core.actions import RuleBreakError
from tui_salvage.core.chance import Chance
from tui_salvage.core.step import audit_with, fold
from tui_salvage.saves import older
from tui_salvage.saves.history import OUT_OF_PLACE, BaseRecord, History
from tui_salvage.saves.outlines import BoardingHeader, BoardingStanding


class SetUp(BaseRecord[BoardingStanding], frozen=True, tag="set-up"):
    catalogue: Catalogue
    events: tuple[ev.Event, ...]
    edition: older.Edition = older.FIRST_EDITION


class Decision(BaseRecord[BoardingStanding], frozen=True, tag="decision"):
    action: str
    events: tuple[ev.Event, ...]
    edition: older.Edition = older.FIRST_EDITION


Record = SetUp | Decision


class Boarding(History[BoardingHeader, Step], frozen=True):
    """A job as it was saved. An undo or an Expense is a step like any other."""

    kind: ClassVar[Literal["job"]] = "job"

    earlier_steps: int = 0
    """How many of the first steps were played under earlier rules."""

    @classmethod
    def begin(cls, header: object) -> Self:
        return cls(convert(header, BoardingHeader), [])

    def after(self, record: object) -> tuple[BoardingStanding, Self]:
        older.update_job_record(record)
        read: Record = convert(record, Record)
        match read, self.steps:
            case SetUp(catalogue=catalogue), []:
                action, state = None, unbox(catalogue)
            case Decision(action=notation), [*_, last] if not last.state.is_over:
                action, state = parse_action(notation), last.state
            case _:
                raise ValueError(OUT_OF_PLACE)
        step = Step(action, read.events, fold(state, read.events))
        earlier = older.count_earlier_steps(self.earlier_steps, len(self.steps), read.edition)
        return read.standing, replace(self, steps=[*self.steps, step], earlier_steps=earlier)

    @property
    def standing(self) -> BoardingStanding:
        return _standing_of(self.steps[-1].state)

    @property
    def unchecked(self) -> int:
        return self.earlier_steps

    def audit(self, start: int) -> None:
        audit_with(_play_again, self.steps, max(start, self.earlier_steps))


def record_of(step: Step) -> Record:
    standing = _standing_of(step.state)
    if step.action is None:
        return SetUp(standing, step.state.catalogue, step.events, older.EDITION)
    return Decision(standing, str(step.action), step.events, older.EDITION)


def _standing_of(state: State) -> BoardingStanding:
    return BoardingStanding(state.round, state.contract.objective, state.success)


def _play_again(step: Step, before: Step | None, chance: Chance) -> Step:
    if before and step.action:
        return decide(before.state, step.action, chance)
    # The set-up takes the wreck and the crew as recorded, so that a new generator fails no old save.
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
    """Whether a layout holds just what the objective calls for, and all of it on free deck."""
    goals = sorted(fixture.kind for fixture in layout.fixtures if fixture.is_goal)
    crates = [at for key, at in layout.items if key == "cargo"]
    places = [*crates, *(at for _, at in layout.hostiles), *layout.wreck.exits]
    free = steps(layout.wreck.tiles).keys() - {*layout.fires, *(fixture.at for fixture in layout.fixtures)}
    return (
        goals == sorted(GOALS[objective])
        and len(crates) == (objective == "cargo")
        and bool(layout.hostiles)
        and set(places) <= free
    )
