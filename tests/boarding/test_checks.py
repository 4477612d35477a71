"""Tests at 12, their odds, Stress and Morale."""

from itertools import product

import pytest

from tests.boarding.decks import CATALOGUE, carry_on, deck, happened, modifiers, play, rolls, run, where
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.checks import ranged_check
from tui_salvage.boarding.dice import Check, judge


@pytest.mark.parametrize(
    ("faces", "modifier", "outcome"),
    [
        ([11], 0, "fail"),
        ([12], 0, "pass"),
        ([9], 3, "pass"),
        ([14], -3, "fail"),
        ([1], 30, "fumble"),
        ([20], -30, "critical"),
        ([2, 12, 5], 0, "pass"),
        ([6, 6], 0, "fail"),
        ([20, 19, 1], 0, "fumble"),
    ],
)
def test_the_best_d20_must_reach_12_and_any_1_fumbles(faces, modifier, outcome):
    assert judge(20, faces, modifier, 12) == outcome


@pytest.mark.parametrize(("dice", "target"), [(1, 12), (1, 6), (2, 12), (3, 12)])
def test_odds_on_d20s_match_a_count_of_every_throw(dice, target):
    clean = [max(throw) for throw in product(range(1, 21), repeat=dice) if 1 not in throw]
    for modifier in range(-16, 13):
        wins = sum(best == 20 or best + modifier >= target for best in clean)
        assert Check("", (("", modifier),), target, dice).odds == pytest.approx(wins / 20**dice)


@pytest.mark.parametrize(("modifier", "wins"), [(-6, 0), (-5, 1), (0, 21), (3, 33), (5, 36)])
def test_odds_on_2d6(modifier, wins):
    assert Check("", (("", modifier),), 7, 2, 6).odds == pytest.approx(wins / 36)


def test_modifiers_stack():
    member = {"PRE": 2, "gear": ["t-98xml", "hud", "goggles"], "skills": ["marksman"], "flaw": "squint"}
    state = deck("1..cS", m1={**member, "stress": 9, "injuries": ["concussed"]})
    expected = {"PRE": 2, "aim": 1, "HUD": 1, "cover": -3, "Stress": -2, "injury": -1}
    assert modifiers(state, "1 fire a") == expected


@pytest.mark.parametrize(
    ("member", "penalty"),
    [
        ({"stress": 5}, 0),
        ({"stress": 6}, -1),
        ({"stress": 8, "skills": ["steady"]}, -1),
        ({"stress": 5, "flaw": "jumpy"}, -2),
    ],
)
def test_each_point_of_stress_over_the_limit_costs_one(member, penalty):
    assert modifiers(deck("1S", m1=member), "1 hit a").get("Stress", 0) == penalty


@pytest.mark.parametrize(("role", "stress"), [("recruit", 1), ("clo", 1), ("service-iv", 0)])
def test_a_fumble_stresses_all_but_a_service_iv(role, stress):
    step = play(deck("1..S", m1={"gear": ["pistol"], "role": role}), "1 fire a", luck=[1])
    assert step.state.figures["1"].sheet.stress == stress


def test_only_the_first_monster_stresses():
    step = play(deck("1+..B #...B"), "1 move b1", "1 move c1")
    assert happened(step, ev.Stressed) == [ev.Stressed("1", 1, "monster")]


def test_a_friend_downed_within_6_cells_stresses():
    step = run(deck("S.1.....23", m1={"hp": 1}), "hostile a", luck=[12, 1])
    assert happened(step, ev.Stressed) == [ev.Stressed("2", 1, "friend down")]


@pytest.mark.parametrize(("face", "stress", "statuses"), [(12, 0, ()), (11, 2, ()), (1, 3, ("fleeing",))])
def test_a_critical_tests_a_members_morale(face, stress, statuses):
    member = run(deck("1..S", m1={"TGH": 3}), "hostile a", luck=[20, face]).state.figures["1"]
    assert (member.sheet.stress, member.statuses) == (stress, statuses)


def test_striking_the_downed_kills_and_tests_morale():
    step = play(deck("1S", a={"fate": "downed"}), "1 hit a fists", luck=[12, 11])
    assert step.state.figures["a"].fate == "dead"
    assert happened(step, ev.Stressed) == [ev.Stressed("1", 2, "morale")]


def test_a_fleeing_member_runs_for_an_airlock_until_passing():
    state = deck("E......1 .......2", m1={"statuses": ["fleeing"]})
    ran = run(state, "ready 1", luck=[11])
    assert where(ran, "1") == "c1"
    assert [member.id for member in ran.state.ready] == ["2"]
    assert run(ran.state, "ready 1", luck=[11]).state.figures["1"].exit == "extracted"
    assert run(state, "ready 1", luck=[12]).state.ready[0].statuses == ()


@pytest.mark.parametrize(("dice", "statuses"), [([3, 3], ()), ([3, 4], ("fleeing",))])
def test_a_critical_routs_a_hostile_on_2d6_over_its_morale(dice, statuses):
    step = play(deck("1S"), "1 hit a fists", luck=[20, 2, *dice])
    assert step.state.figures["a"].statuses == statuses


def test_the_crew_acts_before_any_hostile():
    step = run(deck("1...S ....S"), "round")
    assert (rolls(step), len(step.state.ready)) == ([], 1)


def test_of_the_crews_modifiers_only_cover_weighs_on_a_hostiles_shot():
    state = deck("1c..S C....", condition="partial darkness")
    check = ranged_check(state, state.figures["a"], CATALOGUE.weapons["zip-gun"], state.figures["1"].at)
    assert check.modifiers == (("cover", -3),)


def test_hostiles_act_in_random_order_and_then_effects_resolve():
    state = deck("1...S ....S", m1={"suit": "standard", "breached": True})
    step = carry_on(play(state, "1 end").state, luck=[2, 3, 3])
    facts = happened(step, ev.Attacked | ev.Breathed)
    assert [fact.who for fact in facts] == ["b", "a", "1"]
