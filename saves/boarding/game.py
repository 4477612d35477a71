"""The save of a boarding job. Tags and field names are the save format: see docs/save-format.md."""

from typing import ClassVar, Literal, Self

from msgspec import Struct, convert
from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.events import Event
from tui_salvage.boarding.notation import parse_action
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.state import State, unbox
from tui_salvage.saves.boarding.audit import audit_job
from tui_salvage.saves.boarding.coherence import check_catalogue, check_event, check_job
from tui_salvage.saves.boarding.older import brought_up_to_date
from tui_salvage.saves.editions import EDITION, FIRST_EDITION, Edition, earlier_steps_after
from tui_salvage.saves.log import encode
from tui_salvage.saves.outlines import BoardingHeader, BoardingStanding


class _Record(Struct, frozen=True, tag_field="record", forbid_unknown_fields=True):
    standing: BoardingStanding


class SetUp(_Record, frozen=True, tag="set-up"):
    catalogue: Catalogue
    events: tuple[Event, ...]
    edition: Edition = FIRST_EDITION


class Decision(_Record, frozen=True, tag="decision"):
    action: str
    events: tuple[Event, ...]
    edition: Edition = FIRST_EDITION


Record = SetUp | Decision


class Boarding(Struct, frozen=True):
    kind: ClassVar[Literal["job"]] = "job"

    header: BoardingHeader
    steps: list[Step]
    """The set-up, then each action. An undo or an Expense is an action like any other."""
    torn: bool = False
    """Whether the file ends in part of a record."""
    earlier_steps: int = 0
    """How many of the first steps were played under earlier rules."""

    @classmethod
    def begin(cls, header: object, torn: bool) -> Self:
        return cls(convert(header, BoardingHeader), [], torn)

    def after(self, record: object) -> tuple[BoardingStanding, Self]:
        read: Record = convert(record, Record)
        step = _step(read, self.steps[-1] if self.steps else None)
        earlier = earlier_steps_after(self.earlier_steps, len(self.steps), read.edition)
        return read.standing, replace(self, steps=[*self.steps, step], earlier_steps=earlier)

    @property
    def standing(self) -> BoardingStanding:
        return _standing_of(self.steps[-1].state)

    @property
    def unchecked(self) -> int:
        """How many steps `audit` passes over."""
        return self.earlier_steps

    def audit(self, start: int) -> None:
        audit_job(self.steps, max(start, self.earlier_steps))


def encode_job(job: Boarding) -> list[bytes]:
    return [encode(job.header), *(encode(record_of(step)) for step in job.steps)]


def record_of(step: Step) -> Record:
    standing = _standing_of(step.state)
    if step.action is None:
        return SetUp(standing, step.state.catalogue, step.events, EDITION)
    return Decision(standing, str(step.action), step.events, EDITION)


def _standing_of(state: State) -> BoardingStanding:
    return BoardingStanding(state.round, state.contract.objective, state.success)


def _step(record: Record, before: Step | None) -> Step:
    try:
        action, state = _opening(record, before)
        for event in record.events:
            check_event(state, event)
            state = event.apply(state)
    except KeyError as error:
        raise ValueError(f"the job has no {error}") from error
    check_job(state)
    return Step(action, record.events, state)


def _opening(record: Record, before: Step | None) -> tuple[Action | None, State]:
    """The record's action, and the state that its events start from."""
    match record, before:
        case SetUp(catalogue=catalogue), None:
            check_catalogue(catalogue)
            return None, unbox(brought_up_to_date(catalogue))
        case Decision(action=notation), Step(state=state) if not state.is_over:
            return parse_action(notation), state
    raise ValueError("the record is out of place")
