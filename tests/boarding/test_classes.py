"""What each class is best at, against a Recruit with the same gear."""

import pytest
from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE, deck, modifiers, play, refusal, run
from tui_salvage.boarding import crew
from tui_salvage.boarding.orders.options import options
from tui_salvage.core.chance import Seeded


def test_an_engineer_is_best_at_the_job():
    assert modifiers(deck("1R", m1={"role": "engineer"}), "1 repair b1") == {"know-how": 2}


def test_corpsec_fires_into_a_melee_and_hits_back_at_no_penalty():
    assert modifiers(deck("1..S2", m1={"role": "corpsec", "gear": ["pistol"]}), "1 fire a") == {}
    step = run(deck("1S", m1={"role": "corpsec"}), "hostile a", luck=[2, 12])
    assert step.state.figures["a"].sheet.hp == 3


def test_an_expert_loots_best_and_cracks_a_strongbox_quietly():
    state = deck("L1$", m1={"role": "expert"})
    assert modifiers(state, "1 loot a1") == modifiers(state, "1 crack c1") == {"looting": 3}
    assert play(state, "1 crack c1", luck=[9]).state.alarm == 0


def test_a_med_tech_treats_each_who_stands_once():
    medic = {"gear": ["medkit"], "skills": ["medic"]}
    assert "not Downed" in refusal(deck("12", m1=medic, m2={"hp": 1}), "1 heal 2")
    step = play(deck("12", m1={**medic, "role": "med-tech"}, m2={"hp": 1}), "1 heal 2", luck=[1])
    assert step.state.figures["2"].sheet.hp == 4
    assert "has had first aid" in refusal(run(step.state, "round").state, "1 heal 2")


def test_a_clo_hacks_androids_with_no_toolkit_but_not_computers():
    state = deck("D1..T", m1={"role": "clo"}, a={"asleep": True})
    assert modifiers(state, "1 hijack a a") == {"android": 2}
    assert modifiers(state, "1 hack a1") == {"by hand": -3}


def test_no_load_slows_a_service_iv():
    keys = {"gear": ["cargo"], "dragging": "2"}
    assert refusal(deck("21..........", m1=keys, m2={"fate": "downed"}), "1 move e1")
    assert not refusal(
        deck("21..........", m1={**keys, "role": "service-iv"}, m2={"fate": "downed"}), "1 move l1"
    )


@pytest.mark.parametrize("role", CATALOGUE.classes)
def test_each_ready_made_member_is_allowed_and_armed_and_says_what_it_is_best_at(role):
    plan = crew.usual_plan(CATALOGUE, role, "Ahn", "jumpy")
    if crew.is_android(CATALOGUE, role):
        plan = replace(plan, rolled=True, stats=crew.roll_stats(CATALOGUE, role, Seeded("stats")))
    sheet = crew.enlist(CATALOGUE, plan)
    assert any(item.key in CATALOGUE.weapons for item in sheet.gear)
    assert "est" in CATALOGUE.classes[role].text.partition(":")[0]
    state = deck("1..D", m1={"role": role, "skills": sheet.skills, "gear": sheet.gear})
    hacks = [option for option in options(state, state.figures["1"]) if option.order.verb == "hack"]
    assert (hacks[0].approach is None) == bool(sheet.item("toolkit"))
