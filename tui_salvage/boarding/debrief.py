"""What a finished job comes to: loot, wounds and pay."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.sheet import Sheet
from tui_salvage.boarding.state import EXPENSE_DEBT, Exit, Figure
from tui_salvage.core.step import without

WAGE = 35
HAZARD_PAY = 5
STRANGE_TECH = "strange-tech"


class Report(Struct, frozen=True):
    """One member's. `sheet` is as they leave the job, and `loot` the gear of it that they found.

    One who `was_downed` lay Downed as the job ended, whatever their Death Save then gave.
    """

    sheet: Sheet
    exit: Exit | None
    is_dead: bool
    was_downed: bool
    injuries: tuple[str, ...]
    skills: tuple[str, ...]
    loot: tuple[str, ...]
    finds: tuple[str, ...]
    wage: int
    hazard_pay: int
    expenses: int
    """The debt that they added."""

    @property
    def pay(self) -> int:
        return self.wage + self.hazard_pay


def credits_in(find: str) -> int:
    """What a find from a strongbox is worth, and 0 for any other."""
    kind, _, amount = find.partition(":")
    return int(amount) if kind == "credits" else 0


class Debrief(Struct, frozen=True):
    success: bool
    rounds: int
    reports: tuple[Report, ...]
    hostiles_beaten: int
    reward: int

    @property
    def strongboxes(self) -> int:
        """The credits that the crew brought out of them."""
        return sum(credits_in(find) for report in self.reports for find in report.finds)

    @property
    def pay(self) -> int:
        return self.reward + self.strongboxes + sum(report.pay for report in self.reports)


def events_not_taken_back(steps: Sequence[Step]) -> list[ev.Event]:
    """The job's events, without those of actions that were taken back."""
    events: list[ev.Event] = []
    for event in (event for step in steps for event in step.events):
        if isinstance(event, ev.TakenBack):
            while not isinstance(events.pop(), ev.Acted):
                pass
        else:
            events.append(event)
    return events


def _ended_downed(own_events: Sequence[ev.Event]) -> bool:
    """Whether a member was Downed as they left the wreck."""
    is_downed = False
    for event in own_events:
        if isinstance(event, ev.Left):
            break
        if isinstance(event, ev.Downed | ev.Revived | ev.Died):
            is_downed = isinstance(event, ev.Downed)
    return is_downed


def _report(member: Figure, events: Sequence[ev.Event]) -> Report:
    own = [event for event in events if getattr(event, "who", None) == member.id]
    was_downed, gear = _ended_downed(own), member.sheet.gear
    is_paid = member.exit != "quarantined" and not member.effects["android"]
    return Report(
        sheet=replace(member.sheet, gear=tuple(replace(item, found=False) for item in gear)),
        exit=member.exit,
        is_dead=member.fate == "dead",
        was_downed=was_downed,
        injuries=tuple(event.injury for event in own if isinstance(event, ev.Injured)),
        skills=tuple(event.skill for event in own if isinstance(event, ev.Learned)),
        loot=tuple(item.key for item in gear if item.found),
        finds=member.finds,
        wage=WAGE * is_paid,
        hazard_pay=HAZARD_PAY * (is_paid and was_downed),
        expenses=member.expenses * EXPENSE_DEBT,
    )


def debrief(steps: Sequence[Step]) -> Debrief:
    end, events = steps[-1].state, events_not_taken_back(steps)
    if end.success is None:
        raise ValueError("the job is not over")
    reports = tuple(_report(member, events) for member in end.crew)
    beaten = sum(hostile.fate != "standing" for hostile in end.hostiles)
    return Debrief(end.success, end.round, reports, beaten, end.contract.reward * end.success)


def surrender_strange_tech(carrier: Sheet, debtor: Sheet) -> tuple[Sheet, Sheet]:
    """The company takes one piece, and clears one member's debt. They may be the same member."""
    piece = carrier.item(STRANGE_TECH)
    if piece is None:
        raise ValueError(f"{carrier.name} has no Strange Tech")
    lighter = replace(carrier, gear=without(carrier.gear, [piece]))
    if debtor == carrier:
        cleared = replace(lighter, debt=0)
        return cleared, cleared
    return lighter, replace(debtor, debt=0)
