"""What comes of a job outside a campaign: its grade, and the crew as it boards the next."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.boarding import crew
from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.boarding.debrief import STRANGE_TECH, Debrief, surrender_strange_tech
from tui_salvage.boarding.sheet import Sheet, profile
from tui_salvage.core.chance import Chance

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
    """The `profit` is the pay, less the `minimums` on the crew's debts and the cost of `deaths`."""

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
            pay -= HEALING * (report.sheet.hp < profile(catalogue, report.sheet).max_hp)
            sheets[number] = _rested(catalogue, sheets[number])
    debt = sum(sheet.debt for sheet in sheets)
    left = max(0, debt - max(0, pay))
    return tuple(replace(sheet, debt=sheet.debt * left // max(1, debt)) for sheet in sheets)


def _rested(catalogue: Catalogue, sheet: Sheet) -> Sheet:
    weapons = catalogue.weapons
    gear = tuple(
        replace(item, left=weapons[item.key].shots, jammed=False) if item.key in weapons else item
        for item in sheet.gear
    )
    return replace(sheet, hp=profile(catalogue, sheet).max_hp, stress=0, gear=gear)


def _replacement(catalogue: Catalogue, role: str, others: Sequence[Sheet], chance: Chance) -> Sheet:
    name = crew.roll_name(catalogue, [sheet.name for sheet in others], chance)
    plan = crew.usual_plan(catalogue, role, name, crew.roll_flaw(catalogue, chance))
    if crew.is_android(catalogue, role):
        plan = replace(plan, rolled=True, stats=crew.roll_stats(catalogue, role, chance))
    return crew.enlist(catalogue, plan)
