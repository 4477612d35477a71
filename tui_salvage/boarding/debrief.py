"""What a finished job comes to: loot, wounds and pay; and outside a campaign, its grade and next crew."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.boarding import crew
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Catalogue, Item, Sheet, profile
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.state import EXPENSE_DEBT, Exit, Figure
from tui_salvage.core.chance import Chance
from tui_salvage.core.step import without

WAGE = 35
HAZARD_PAY = 5
STRANGE_TECH = "strange-tech"


class Report(Struct, frozen=True):
    """How a job went for one member. `sheet` is as they leave it, and `loot` is the gear that they found.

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
    """Both sheets once a piece of Strange Tech has cleared a debt. They may be the same member's."""
    piece = carrier.item(STRANGE_TECH)
    if piece is None:
        raise ValueError(f"{carrier.name} has no Strange Tech")
    lighter = replace(carrier, gear=without(carrier.gear, [piece]))
    if debtor == carrier:
        cleared = replace(lighter, debt=0)
        return cleared, cleared
    return lighter, replace(debtor, debt=0)


MINIMUM_SHARE = 0.25
HEALING = 25
DEATH = 100
"""What a death takes off the grade, in credits."""
GRADES = (("A", 170), ("B", 125), ("C", 80))
"""The least profit for each. Any less is a D, and a job that failed is an F."""


def minimum(debt: int) -> int:
    """What the company takes after each job."""
    return ceil(debt * MINIMUM_SHARE)


class Grade(NamedTuple):
    """A job's grade. The `profit` is the pay, less the `minimums` on debts and the cost of `deaths`."""

    letter: str
    profit: int
    minimums: int
    deaths: int

    @property
    def next_up(self) -> tuple[str, int] | None:
        """The next better grade, and the profit that it takes."""
        better = [grade for grade in GRADES if grade[1] > self.profit]
        return better[-1] if better and self.letter != "F" else None


def grade(result: Debrief) -> Grade:
    minimums = sum(minimum(sheet.debt) for sheet in _with_tech_surrendered(result))
    deaths = DEATH * sum(report.is_dead for report in result.reports)
    profit = result.pay - minimums - deaths
    letter = next((letter for letter, least in GRADES if profit >= least), "D")
    return Grade(letter if result.success else "F", profit, minimums, deaths)


def _with_tech_surrendered(result: Debrief) -> list[Sheet]:
    """Each member's sheet, once any Strange Tech has cleared the largest debts of the living."""
    sheets = [report.sheet for report in result.reports]
    living = [number for number, report in enumerate(result.reports) if not report.is_dead]
    for carrier in living:
        while sheets[carrier].item(STRANGE_TECH):
            debtor = max(living, key=lambda number: sheets[number].debt)
            sheets[carrier], sheets[debtor] = surrender_strange_tech(sheets[carrier], sheets[debtor])
    return sheets


def next_crew(catalogue: Catalogue, result: Debrief, chance: Chance) -> tuple[Sheet, ...]:
    """The same crew, rested and reloaded, with a new member of the same class for each who died.

    The pay goes to healing first, and then evenly to debts.
    """
    sheets, pay = _with_tech_surrendered(result), result.pay
    for number, report in enumerate(result.reports):
        if report.is_dead:
            sheets[number] = _replacement(catalogue, report.sheet.role, sheets, chance)
        else:
            sheet, full = sheets[number], profile(catalogue, report.sheet).max_hp
            pay -= HEALING * (sheet.hp < full)
            sheets[number] = replace(sheet, hp=full, stress=0, gear=reloaded(catalogue, sheet))
    debt = sum(sheet.debt for sheet in sheets)
    left = max(0, debt - max(0, pay))
    return tuple(replace(sheet, debt=sheet.debt * left // max(1, debt)) for sheet in sheets)


def reloaded(catalogue: Catalogue, sheet: Sheet) -> tuple[Item, ...]:
    """A member's gear, with every gun filled and cleared."""
    guns = catalogue.weapons
    return tuple(replace(i, left=guns[i.key].shots, jammed=False) if i.key in guns else i for i in sheet.gear)


def _replacement(catalogue: Catalogue, role: str, others: Sequence[Sheet], chance: Chance) -> Sheet:
    name = crew.roll_name(catalogue, [sheet.name for sheet in others], chance)
    plan = crew.usual_plan(catalogue, role, name, crew.roll_flaw(catalogue, chance))
    if crew.is_android(catalogue, role):
        plan = replace(plan, rolled=True, stats=crew.roll_stats(catalogue, role, chance))
    return crew.enlist(catalogue, plan)
