"""What a finished job comes to: loot, wounds and pay."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.sheet import Sheet
from tui_salvage.boarding.state import EXPENSE_DEBT, Exit
from tui_salvage.engine.pieces import without

WAGE = 35
HAZARD_PAY = 5
REWARD = 60
STRANGE_TECH = "strange-tech"


class Report(Struct, frozen=True):
    """One member's. `sheet` is as they leave the job, and `loot` the gear of it that they found."""

    sheet: Sheet
    exit: Exit | None
    is_dead: bool
    was_downed: bool
    injuries: tuple[str, ...]
    skills: tuple[str, ...]
    loot: tuple[str, ...]
    finds: tuple[str, ...]
    pay: int
    expenses: int
    """The debt that they added."""


class Debrief(Struct, frozen=True):
    success: bool
    rounds: int
    reports: tuple[Report, ...]
    hostiles_beaten: int
    reward: int

    @property
    def pay(self) -> int:
        return self.reward + sum(report.pay for report in self.reports)


def standing_events(steps: Sequence[Step]) -> list[ev.Event]:
    """The job's events, without those of actions that were taken back."""
    events: list[ev.Event] = []
    for event in (event for step in steps for event in step.events):
        if isinstance(event, ev.TakenBack):
            while not isinstance(events.pop(), ev.Acted):
                pass
        else:
            events.append(event)
    return events


def debrief(steps: Sequence[Step]) -> Debrief:
    end, events = steps[-1].state, standing_events(steps)
    assert end.success is not None
    saved = {event.who for event in events if isinstance(event, ev.Revived) and event.ashore}
    reports = []
    for member in end.crew:
        is_dead = member.fate == "dead"
        was_downed = is_dead or member.id in saved
        is_paid = member.exit != "quarantined" and not member.effects["android"]
        gear = member.sheet.gear
        reports.append(
            Report(
                sheet=replace(member.sheet, gear=tuple(replace(item, found=False) for item in gear)),
                exit=member.exit,
                is_dead=is_dead,
                was_downed=was_downed,
                injuries=tuple(e.injury for e in events if isinstance(e, ev.Injured) and e.who == member.id),
                skills=tuple(e.skill for e in events if isinstance(e, ev.Learned) and e.who == member.id),
                loot=tuple(item.key for item in gear if item.found),
                finds=member.finds,
                pay=(WAGE + HAZARD_PAY * was_downed) * is_paid,
                expenses=member.expenses * EXPENSE_DEBT,
            )
        )
    beaten = sum(hostile.fate != "standing" for hostile in end.hostiles)
    return Debrief(end.success, end.round, tuple(reports), beaten, REWARD * end.success)


def surrender_strange_tech(carrier: Sheet, debtor: Sheet) -> tuple[Sheet, Sheet]:
    """The company takes one piece, and clears one member's debt. They may be the same member."""
    piece = carrier.item(STRANGE_TECH)
    if piece is None:
        raise ValueError(f"{carrier.name} has no Strange Tech")
    lighter = replace(carrier, gear=without(carrier.gear, [piece]))
    cleared = replace(lighter if debtor is carrier else debtor, debt=0)
    return (cleared if debtor is carrier else lighter), cleared
