"""A stand-alone job's grade, and the crew that goes on to the next."""

from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.crew import check_crew, crew_luck, quick_crew
from tui_salvage.boarding.debrief import Debrief, Report, grade, next_crew
from tui_salvage.core.chance import Seeded

CREW = [replace(sheet, debt=110) for sheet in quick_crew(CATALOGUE, crew_luck(1))]


def result(first=(), success=True, **changes):
    """A job that all got out of. `changes` are to the first member's report, and `first` to the sheet."""
    reports = [Report(sheet, "extracted", False, False, (), (), (), (), 35, 0, 0) for sheet in CREW]
    reports[0] = replace(reports[0], sheet=replace(CREW[0], **dict(first)), **changes)
    return Debrief(success, 9, tuple(reports), 0, 60 * success)


def test_the_grade_is_what_is_left_after_a_quarter_of_the_debts():
    assert grade(result())[:3] == ("C", 200 - 4 * 28, 4 * 28)
    assert grade(result()).next_up == ("B", 125)
    assert grade(result({"debt": 210})).letter == "D"


def test_strongboxes_raise_it_and_a_death_or_a_failure_lowers_it():
    assert grade(result(finds=("credits:60",))).letter == "B"
    assert grade(result(finds=("credits:60", "credits:25"))).letter == "A"
    assert grade(result(finds=("credits:60",), is_dead=True)).letter == "D"
    assert grade(result(finds=("credits:200",), success=False)).letter == "F"


def test_the_next_crew_is_rested_and_has_paid_what_it_could():
    worn = {"hp": 1, "stress": 4, "injuries": ("weak",), "gear": (Item("pistol", 0, jammed=True),)}
    crew = next_crew(CATALOGUE, result(worn), Seeded("next"))
    assert crew[0] == replace(CREW[0], injuries=("weak",), gear=(Item("pistol", 5),), debt=crew[0].debt)
    assert 0 <= 440 - (200 - 25) - sum(sheet.debt for sheet in crew) < 4


def test_strange_tech_clears_the_largest_debt():
    crew = next_crew(CATALOGUE, result({"gear": (Item("strange-tech"),), "debt": 200}), Seeded("next"))
    assert (crew[0].debt, crew[0].gear) == (0, ())


def test_the_dead_are_replaced():
    crew = next_crew(CATALOGUE, result(is_dead=True), Seeded("next"))
    check_crew(CATALOGUE, crew)
    assert crew[0].role == CREW[0].role and crew[0].name not in [sheet.name for sheet in CREW]
