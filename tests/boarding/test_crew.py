import pytest
from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE
from tui_salvage.boarding.catalogue import profile
from tui_salvage.boarding.crew import (
    CrewError,
    Plan,
    check_crew,
    enlist,
    quick_crew,
    roll_flaw,
    roll_name,
    roll_stats,
)
from tui_salvage.boarding.rules import new_job
from tui_salvage.core.chance import Scripted

PLAN = Plan(name="Juno", role="clo", stats=(3, 1, 0, -3), skill="zero-g", free_gear="torch", flaw="squint")
ANDROID = {"role": "service-iv", "free_gear": "toolkit", "stats": (3, -3, 0, 3), "rolled": True}


def sheet(**changes):
    return enlist(CATALOGUE, replace(PLAN, **changes))


def numbers(**changes):
    return profile(CATALOGUE, sheet(**changes))


def of_class(role):
    changes = ANDROID if role == "service-iv" else {}
    return sheet(**{"role": role, "free_gear": CATALOGUE.classes[role].choice[0], **changes})


@pytest.mark.parametrize(
    ("role", "cap", "gear", "choice", "engineering"),
    [
        ("engineer", 200, [], {"breach-kit", "toolkit"}, 3),
        ("corpsec", 250, [], {"grenade", "knife"}, 0),
        ("expert", 300, [], {"torch", "fabricator"}, 2),
        ("med-tech", 200, ["scalpel"], {"medkit", "fabricator"}, 0),
        ("clo", 350, [], {"torch", "fabricator"}, 0),
        ("marine", 200, ["t-98xml"], {"grenade", "torch"}, 0),
        ("service-iv", 0, [], {"toolkit"}, 0),
        ("recruit", 150, [], {"torch"}, 0),
    ],
)
def test_each_class_has_its_cap_and_weightless_free_gear(role, cap, gear, choice, engineering):
    made, entry = of_class(role), CATALOGUE.classes[role]
    assert (entry.debt_cap, set(entry.choice)) == (cap, choice)
    assert [item.key for item in made.gear] == [*gear, entry.choice[0]]
    assert made.debt == {"service-iv": 0, "recruit": 40}.get(role, 90)
    totals = profile(CATALOGUE, made)
    assert (totals.free_slots, totals.engineering) == (8, engineering)


def test_four_numbers_follow_from_the_stats():
    made = numbers(stats=(1, -3, 3, 0), purchases=("armax",))
    assert (made.slots, made.stress_limit, made.max_hp, made.move) == (9, 2, 8, 5)
    assert sheet(stats=(-1, 2, -2, 2)).hp == 3


def test_stats_are_rolled_by_the_formula_of_the_class():
    assert roll_stats(CATALOGUE, "clo", Scripted([1, 2, 3, 4])) == (2, 1, 0, -1)
    assert roll_stats(CATALOGUE, "service-iv", Scripted([6, 1])) == (3, -3, 0, 3)
    assert sheet(stats=(2, 2, 2, 2), rolled=True).stats == (2, 2, 2, 2)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"stats": (2, 2, 2, 2)}, "in any order, or else rolled"),
        ({"rolled": True}, "the dice cannot give"),
        (ANDROID | {"stats": (3, 1, 0, -3), "rolled": False}, "stats are rolled"),
        (ANDROID | {"stats": (2, 2, 2, 2)}, "the dice cannot give"),
        (ANDROID | {"purchases": ("knife",)}, "no credit"),
        (ANDROID | {"rerolls": 1}, "no credit"),
        ({"role": "pirate"}, "no class 'pirate'"),
        ({"skill": "luck"}, "no skill 'luck'"),
        ({"flaw": "none"}, "no flaw 'none'"),
        ({"free_gear": "medkit"}, "Torch or Fabricator"),
        *(({"purchases": (key,)}, "not for sale") for key in ("strange-tech", "claws", "ammo-knife", "hat")),
        ({"purchases": ("armax", "standard")}, "one suit"),
        ({"rerolls": -1}, "fewer than none"),
        ({"rerolls": 5, "purchases": ("knife", "knife", "smoke-bomb")}, "351cr of debt"),
        ({"stats": (-3, 3, 1, 0), "purchases": ("spear", "knife")}, "3 slots, and there is room for 2"),
    ],
)
def test_what_the_rules_refuse(changes, reason):
    with pytest.raises(CrewError, match=reason):
        sheet(**changes)


def test_debt_is_the_lease_the_rerolls_and_the_gear_with_one_item_at_half():
    assert sheet(purchases=("knife", "hud", "hud")).debt == 90 + 5 + 30 + 60
    assert sheet(purchases=("knife",)).debt == 93
    assert sheet(rerolls=5, purchases=("torch",)).debt == 350


def test_slots():
    assert numbers(purchases=("m52b", "ammo-m52b", "knife")).free_slots == 4
    assert numbers(purchases=("milsec", "ammo-pistol")).free_slots == 10
    assert numbers(purchases=("exo-suit",)).free_slots == 9


def test_flaws_and_skills_change_the_sheet():
    assert list(CATALOGUE.flaws) == ["squint", "squeamish", "bad-knee", "bad-back", "jumpy", "gambler"]
    assert roll_flaw(CATALOGUE, Scripted(["jumpy"])) == "jumpy"
    assert numbers(flaw="squint").effects["ranged"] == numbers(flaw="squeamish").effects["melee"] == -1
    assert (numbers(flaw="bad-knee").move, numbers(flaw="bad-back").slots) == (1, 7)
    assert (numbers(flaw="jumpy").stress_limit, numbers(skill="steady").stress_limit) == (4, 8)
    assert sheet(flaw="gambler").debt == 110
    assert sheet(**ANDROID, flaw="gambler").debt == 0
    assert numbers(skill="marksman", flaw="jumpy").effects["ranged"] == 1
    assert numbers(skill="brawler").effects["melee"] == 1
    expert = replace(of_class("expert"), skills=("engineering",) * 4)
    assert (numbers(skill="engineering").engineering, profile(CATALOGUE, expert).engineering) == (1, 5)


def test_a_hundred_names_and_none_twice():
    assert len(set(CATALOGUE.names)) == 100
    assert roll_name(CATALOGUE, CATALOGUE.names[:-1], Scripted(["Zeke"])) == "Zeke"


@pytest.mark.parametrize(
    ("roles", "reason"),
    [
        (["clo"] * 3, "has 4 members"),
        (["marine"] * 4, "needs a C.L.O."),
        (["clo", "clo", "service-iv", "service-iv"], "at most 1"),
    ],
)
def test_no_job_takes_a_crew_that_breaks_the_rules(roles, reason):
    check_crew(CATALOGUE, [of_class(role) for role in ("clo", "recruit", "recruit", "recruit")])
    with pytest.raises(CrewError, match=reason):
        new_job(CATALOGUE, 1, [of_class(role) for role in roles])


def test_the_quick_crew():
    luck = Scripted(["Ahn", "squint", "Bell", "squint", "Cato", "jumpy", "Dex", "jumpy"])
    assert [
        (s.role, s.stats, s.suit, [item.key for item in s.gear], s.skills, s.debt)
        for s in quick_crew(CATALOGUE, luck)
    ] == [
        ("engineer", (-3, 3, 0, 1), "standard", ["toolkit", "pistol"], ("hacking",), 105),
        ("corpsec", (-2, 2, 2, -1), "armax", ["grenade", "pistol"], ("marksman",), 120),
        ("med-tech", (-3, 3, 1, 0), "standard", ["scalpel", "medkit", "pistol"], ("medic",), 105),
        ("clo", (-2, 2, -1, 2), "armax", ["torch", "pistol"], ("scrounger",), 120),
    ]
