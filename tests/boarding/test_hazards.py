"""Air, darkness and fire, and first aid."""

import pytest

from tests.boarding.decks import (
    CATALOGUE,
    cell,
    deck,
    gear,
    happened,
    modifiers,
    play,
    refusal,
    rolls,
    run,
    where,
)
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.generation import Layout
from tui_salvage.boarding.rules import set_up
from tui_salvage.core.chance import Scripted

DOWNED = {"fate": "downed"}


def member(step, who="1"):
    return step.state.figures[who]


def test_a_critical_breaches_a_suit_which_then_leaks_each_round():
    step = run(deck("1.S", m1={"suit": "standard", "TGH": 3}), "hostile a", luck=[20, 12])
    assert (member(step).breached, member(step).sheet.stress, member(step).sheet.hp) == (True, 1, 3)
    assert member(run(step.state, "effects")).oxygen == 3


def test_a_sound_suit_uses_no_oxygen_in_vacuum():
    step = run(deck("1", condition="vacuum", m1={"suit": "standard"}), "effects")
    assert (member(step).oxygen, rolls(step)) == (4, [])


def test_an_armax_seals_its_first_breach():
    first = run(deck("1.S", m1={"suit": "armax", "TGH": 5}), "hostile a", luck=[20, 12])
    assert not member(first).breached
    assert member(run(first.state, "hostile a", luck=[20, 12])).breached


@pytest.mark.parametrize(("face", "breached"), [(1, True), (2, False)])
def test_a_secondhand_suit_may_start_breached(face, breached):
    state = deck("1", m1={"suit": "secondhand"})
    layout = Layout(state.wreck, (), (), (), ())
    step = set_up(CATALOGUE, state.contract, layout, [state.figures["1"].sheet], Scripted([face]))
    assert member(step).breached == breached


@pytest.mark.parametrize("keys", [{}, {"suit": "standard", "oxygen": 0}])
@pytest.mark.parametrize(("face", "fate"), [(12, "standing"), (11, "downed")])
def test_without_oxygen_each_activation_tests_toughness(keys, face, fate):
    state = deck("12", condition="vacuum", m1=keys, m2={"role": "service-iv"})
    assert member(run(state, "muster", luck=[face])).fate == fate


@pytest.mark.parametrize(("face", "fate"), [(6, "downed"), (5, "dead")])
def test_the_downed_and_suffocating_save_each_round(face, fate):
    state = deck("12", condition="vacuum", m1=DOWNED, m2={"suit": "standard"})
    assert member(run(state, "round", luck=[face])).fate == fate


@pytest.mark.parametrize(
    ("tool", "face", "breached", "oxygen", "kept"),
    [("duc-tape", 12, False, 1, False), ("duc-tape", 1, True, 1, True), ("breach-kit", 12, False, 4, True)],
)
def test_patching_a_suit(tool, face, breached, oxygen, kept):
    state = deck("1", m1={"suit": "standard", "breached": True, "oxygen": 1, "gear": [tool]})
    step = play(state, "1 patch 1", luck=[face])
    assert (member(step).breached, member(step).oxygen, tool in gear(step, "1")) == (breached, oxygen, kept)


@pytest.mark.parametrize(("suffocated", "hp"), [(True, 1), (False, 0)])
def test_a_patch_gets_up_only_one_who_suffocated(suffocated, hp):
    friend = {**DOWNED, "suit": "standard", "breached": True, "suffocated": suffocated}
    step = play(deck("12", m1={"gear": ["duc-tape"]}, m2=friend), "1 patch 2", luck=[12])
    assert (member(step, "2").sheet.hp, member(step, "2").is_up) == (hp, suffocated)


def test_a_breach_kit_refills_a_sound_suit_once_it_is_empty():
    def state(tool, oxygen):
        return deck("1", m1={"suit": "bootleg", "oxygen": oxygen, "gear": [tool]})

    assert member(play(state("breach-kit", 0), "1 patch 1", luck=[12])).oxygen == 2
    assert refusal(state("breach-kit", 1), "1 patch 1")
    assert refusal(state("duc-tape", 0), "1 patch 1")


def stray(*luck):
    state = deck("........... 1....2.3.4. ...........", m1={"gear": ["grenade"]})
    return play(state, "1 lob e2 grenade", luck=[2, *luck])


def test_a_missed_grenade_holes_the_hull_on_5_or_more():
    assert stray(4).state.has_air
    step = stray(5, 12, 12)
    assert (step.state.has_air, rolls(step)[2:]) == (False, [("2", "hold on"), ("3", "hold on")])


def test_a_hole_pulls_the_weak_and_swallows_the_clumsy():
    caught = stray(5, 11, 12, 11)
    assert (where(caught, "2"), where(caught, "3")) == ("f2", "g2")
    lost = member(stray(5, 11, 11, 12), "2")
    assert (lost.fate, lost.exit) == ("downed", "spaced")


@pytest.mark.parametrize(("condition", "penalty"), [("darkness", -6), ("partial darkness", -3)])
def test_the_dark_weighs_on_tests_without_a_torch(condition, penalty):
    assert modifiers(deck("1S", condition=condition), "1 hit a") == {"darkness": penalty}
    assert modifiers(deck("2.1S", condition=condition, m2={"gear": ["torch"]}), "1 hit a") == {}


def test_in_darkness_nobody_fires_beyond_a_torchs_12_cells():
    def state(cells, *things):
        return deck(f"1{'.' * (cells - 1)}S", condition="darkness", m1={"gear": ["t-98xml", *things]})

    assert refusal(state(2), "1 fire a t-98xml")
    assert not refusal(state(12, "torch"), "1 fire a t-98xml")
    assert refusal(state(13, "torch"), "1 fire a t-98xml")
    assert not happened(run(state(2), "hostile a"), ev.Attacked)


@pytest.mark.parametrize(("cells", "expected"), [(9, {}), (10, {"darkness": -3})])
def test_in_partial_darkness_a_torch_lights_9_cells(cells, expected):
    state = deck(f"1{'.' * (cells - 1)}S", condition="partial darkness", m1={"gear": ["pistol", "torch"]})
    assert modifiers(state, "1 fire a") == expected


def test_monsters_ignore_darkness():
    step = run(deck("1...B", condition="darkness"), "hostile a", luck=[12, 2, 3])
    assert member(step).sheet.hp == 2


@pytest.mark.parametrize(
    ("suit", "luck", "statuses"), [(None, [12], ()), (None, [11], ("burning",)), ("omni", [], ())]
)
def test_crossing_a_fire(suit, luck, statuses):
    assert member(play(deck("1*.", m1={"suit": suit}), "1 move c1", luck=luck)).statuses == statuses


def test_a_walk_goes_round_a_fire_if_it_can():
    assert rolls(play(deck("1*. ..."), "1 move c1")) == []


def test_staying_in_a_fire_tests_again():
    step = run(deck("1*", m1={"at": "b1"}), "muster", luck=[11])
    assert (member(step).statuses, member(step).sheet.hp) == (("burning",), 4)


def test_burning_costs_1_hp_an_activation_until_doused():
    step = run(deck("12", m1={"statuses": ["burning"], "suit": "milsec"}), "muster")
    assert member(step).sheet.hp == 4
    assert member(play(step.state, "1 douse 1")).statuses == ()
    assert member(play(step.state, "2 douse 1")).statuses == ()


def test_foam_puts_out_a_cell_for_one_of_ten_uses():
    state = deck("1**", m1={"gear": ["foam-gun"]})
    step = play(state, "1 foam b1")
    assert (step.state.fires, member(step).sheet.gear) == ((cell("c1"),), (Item("foam-gun", 9),))
    assert refusal(state, "1 foam c1")


@pytest.mark.parametrize(("face", "hp", "statuses"), [(11, 4, ("poisoned",)), (12, 5, ())])
def test_poison_costs_1_hp_an_activation_until_passing_toughness(face, hp, statuses):
    step = run(deck("1", m1={"statuses": ["poisoned"]}), "muster", luck=[face])
    assert (member(step).sheet.hp, member(step).statuses) == (hp, statuses)


@pytest.mark.parametrize(("skills", "face", "hp"), [([], 2, 2), (["medic"], 2, 4), (["medic"], 4, 5)])
def test_a_medkit_gets_up_the_downed_who_may_then_act(skills, face, hp):
    step = play(deck("12", m1={"gear": ["medkit"], "skills": skills}, m2=DOWNED), "1 heal 2", luck=[face])
    assert [(ready.id, ready.sheet.hp) for ready in step.state.ready] == [("2", hp)]


@pytest.mark.parametrize(
    ("picture", "things", "friend"),
    [
        ("12", [], DOWNED),
        ("1.2", ["medkit"], DOWNED),
        ("12", ["medkit"], {"hp": 1}),
        ("12", ["medkit"], {"fate": "dead"}),
        ("12", ["medkit"], {**DOWNED, "role": "service-iv"}),
    ],
)
def test_healing_that_is_refused(picture, things, friend):
    assert refusal(deck(picture, m1={"gear": things}, m2=friend), "1 heal 2")


def test_a_medkit_cures_one_ill_at_a_time():
    ill = {"gear": ["medkit"], "statuses": ["bleeding", "poisoned"], "injuries": ["space-flu"]}
    step = play(deck("213", m1=ill, m2={"gear": ["medkit"]}, m3={"gear": ["medkit"]}), "2 cure 1")
    assert member(step).statuses == ("poisoned",)
    step = play(step.state, "3 cure 1", "1 cure 1")
    assert (member(step).statuses, member(step).sheet.injuries) == ((), ())


def test_a_hacker_with_a_toolkit_reboots_an_android():
    android = {**DOWNED, "role": "service-iv"}
    state = deck("12", m1={"gear": ["toolkit"], "skills": ["hacking"]}, m2=android)
    assert member(play(state, "1 reboot 2", luck=[12, 3]), "2").sheet.hp == 3
    assert refusal(deck("12", m1={"gear": ["toolkit"]}, m2=android), "1 reboot 2")


def test_fire_foam_puts_out_a_cell_and_whoever_is_on_it():
    state = deck("1*. 2..", m1={"gear": ["foam-gun"]}, m2={"statuses": ["burning"], "at": "b1"})
    step = play(state, "1 foam b1")
    assert (step.state.fires, step.state.figures["2"].statuses) == ((), ())
    alight = deck("1", m1={"gear": ["foam-gun"], "statuses": ["burning"]})
    assert member(play(alight, "1 foam a1")).statuses == ()


def test_a_planet_has_no_hull_to_breach_and_never_loses_its_air():
    state = deck("1.... ..... ....O", condition="planet surface", m1={"gear": ["grenade"]})
    assert play(state, "1 lob d2 grenade", luck=[2]).state.fixtures == state.fixtures
    assert state.has_air
