from contextlib import asynccontextmanager
from itertools import permutations

import pytest

from tests.ui.driver import playing
from tui_salvage.assets import builtin_catalogue
from tui_salvage.boarding.crew import STAT_SPREADS, CrewError, crew_luck, quick_crew, quick_plans
from tui_salvage.ui.boarding.crew import CrewScreen
from tui_salvage.ui.boarding.recruit import Recruit
from tui_salvage.words.boarding.names import shelves

CATALOGUE = builtin_catalogue()
SEED = 3
QUICK = quick_crew(CATALOGUE, crew_luck(SEED))


@asynccontextmanager
async def choosing():
    async with playing() as person:
        answers = []
        await person.app.push_screen(CrewScreen(SEED), answers.append)
        await person.sees("[ Set off ]")
        yield person, answers


def engineer():
    return Recruit(CATALOGUE, quick_plans(CATALOGUE, crew_luck(SEED))[0], "test")


@pytest.mark.parametrize(("key", "answer"), [("enter", QUICK), ("escape", None)])
async def test_one_key_takes_the_quick_crew_or_backs_out(key, answer):
    async with choosing() as (person, answers):
        await person.sees("Debt 105 of 200cr", "Debt 120 of 350cr", *(sheet.name for sheet in QUICK))
        await person.press(key)
        await person.until(lambda: answers == [answer])


async def test_a_member_is_made_with_arrows_and_enter():
    async with choosing() as (person, answers):
        await person.press("down", "right")
        await person.sees("Member 1")
        await person.press("right", "down", "right", *["down"] * 5, "right", "down", "right", "down", "right")
        await person.sees("Corpsec", "+2 +2 -1 -2", "Zero-G", "Knife", "of 250cr")
        await person.press("down", "right")
        await person.sees("Shop:")
        await person.press("down", "right")
        await person.sees("Half price: EXOgen")
        await person.press("up", "up", "enter")
        await person.sees("Member 1")
        await person.press("down", "enter")
        await person.sees("[ Set off ]")
        await person.press("up", "enter")
        await person.until(lambda: answers)
        made = answers[0][0]
        assert (made.role, made.stats, made.skills) == ("corpsec", (-2, 2, -1, 2), ("zero-g",))
        assert (made.suit, [item.key for item in made.gear]) == ("exogen", ["knife", "pistol"])
        assert made.debt == 90 + 50 + 10 + 10 + 20 * (made.flaw == "gambler")
        assert answers[0][1:] == QUICK[1:]


async def test_a_member_is_made_with_the_mouse():
    async with choosing() as (person, answers):
        await person.click("C.L.O.")
        await person.click(f" {QUICK[3].name} ")
        await person.click("Scrounger")
        await person.click("Shop ")
        await person.click("Bombs")
        await person.click("Molotov")
        await person.click("+ Molotov")
        await person.click("+ Molotov")
        await person.click("- 3")
        await person.sees("- 2", "Slots 3 of 6")
        await person.click("Done")
        await person.sees("Member 4")
        await person.click("Done")
        await person.click("Set off ]")
        await person.until(lambda: answers)
        made = answers[0][3]
        assert made.name not in [sheet.name for sheet in QUICK]
        assert made.skills == ("medic",)
        assert [item.key for item in made.gear] == ["torch", "pistol", "molotov", "molotov"]
        assert made.debt == 90 + 20 + 10 + 2 + 2


async def test_the_rules_say_why_not():
    async with choosing() as (person, answers):
        await person.press("up", "enter")
        await person.sees("Member 4")
        await person.press("right")
        await person.sees("A crew needs a C.L.O.")
        await person.click("Shop ")
        await person.click("Items")
        await person.click("Exo Suit")
        await person.sees("Not bought: that makes 230cr of debt", "Debt 120 of 200cr")
        await person.press("escape", "escape", "down", "enter")
        await person.sees("A crew needs a C.L.O.", "[ Set off ]")
        assert not answers
        await person.press("question_mark")
        await person.sees("ready to go")


def test_the_shop_stocks_all_that_is_for_sale():
    assert sorted(key for keys in shelves(CATALOGUE).values() for key in keys) == sorted(CATALOGUE.for_sale())


@pytest.mark.parametrize("method", [0, 1])
def test_turning_the_stats_from_the_top_reaches_every_order(method):
    for wanted in set(permutations(STAT_SPREADS[method])):
        recruit = engineer()
        recruit.turn_method(method)
        for number, value in enumerate(wanted):
            for _ in wanted:
                if recruit.plan.stats[number] != value:
                    recruit.turn_stat(number, 1)
        assert recruit.plan.stats == wanted


def test_stats_are_rolled_once_and_stay_in_order():
    recruit = engineer()
    recruit.turn_method(-1)
    rolled = recruit.plan
    for _ in range(3):
        recruit.turn_method(1)
    assert rolled.rolled and recruit.plan == rolled
    with pytest.raises(CrewError, match="stay as they fell"):
        recruit.turn_stat(0, 1)


def test_leafing_past_the_android_loses_nothing():
    recruit = engineer()
    recruit.reroll_flaw()
    before = recruit.plan
    recruit.turn_class(-2)
    assert (recruit.objection, recruit.sheet.debt, recruit.sheet.suit) == (None, 0, None)
    for refused in (recruit.reroll_flaw, lambda: recruit.buy("knife"), lambda: recruit.turn_method(1)):
        with pytest.raises(CrewError, match="Service IV"):
            refused()
    recruit.turn_class(2)
    assert recruit.plan == before
