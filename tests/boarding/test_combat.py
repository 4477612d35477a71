"""Melee, gunfire, sight and the keywords."""

import pytest

from tests.boarding.decks import cell, deck, gear, happened, modifiers, play, refusal, rolls, run, where
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.wreck import CELLS, between

PISTOL = {"gear": ["pistol"]}


def hp(step, who):
    return step.state.figures[who].sheet.hp


def statuses(step, who):
    return step.state.figures[who].statuses


def armed(picture, *things, **more):
    return deck(picture, m1={"gear": things}, **more)


# Melee


@pytest.mark.parametrize(("luck", "left"), [([12, 14, 2], 5), ([12, 15, 2, 3], 2)])
def test_the_target_counters_at_minus_3(luck, left):
    step = play(armed("1S", "spanner"), "1 hit a", luck=luck)
    assert (hp(step, "a"), hp(step, "1")) == (2, left)


def test_both_blows_land_at_once():
    step = play(deck("1S", m1={"gear": ["spanner"], "hp": 1}), "1 hit a", luck=[12, 15, 4, 1])
    assert [figure.fate for figure in step.state.figures.values()] == ["downed", "downed"]


@pytest.mark.parametrize(("picture", "modifier"), [("S1S", 0), ("1SS", -3), ("21S", -3), ("S1C", -3)])
def test_the_targets_friend_beside_the_attacker_lifts_the_counters_penalty(picture, modifier):
    step = play(deck(picture), "1 hit a fists", luck=[2, 2])
    assert happened(step, ev.Rolled)[-1].roll.modifier == modifier


def test_a_member_counters_with_their_deadliest_weapon():
    step = run(armed("1C", "scalpel", "boarding-pick"), "hostile a", luck=[2, 15, 3])
    assert happened(step, ev.Harmed) == [ev.Harmed("a", 3, "boarding-pick")]


def test_a_weapon_uses_its_own_stat_with_skill_and_flaw():
    member = {"STR": 1, "AGI": 2, "gear": ["knife", "spanner"]}
    brawler, squeamish = {**member, "skills": ["brawler"]}, {**member, "flaw": "squeamish"}
    assert modifiers(deck("1S", m1=brawler), "1 hit a knife") == {"AGI": 2, "skill": 1}
    assert modifiers(deck("1S", m1=squeamish), "1 hit a spanner") == {"STR": 1, "skill": -1}


def test_a_fumble_drops_a_weapon_but_not_claws():
    step = play(armed("1C", "knife"), "1 hit a", luck=[1, 1])
    assert (gear(step, "1"), gear(step, "a")) == ([], ["claws"])
    assert step.state.floor == {cell("a1"): (Item("knife"),)}


def test_a_gun_in_melee_is_a_makeshift_weapon():
    state = armed("1B", "t-98xml")
    assert "melee" in refusal(state, "1 fire a")
    step = play(state, "1 hit a t-98xml", luck=[12, 2, 4])
    assert (hp(step, "a"), step.state.figures["1"].sheet.gear[0].left) == (9, 8)


@pytest.mark.parametrize(
    ("weapon", "damage", "left"), [("spanner", [1], 12), ("knife", [1], 11), ("fists", [], 11)]
)
def test_armour_stops_a_weak_blow_unless_it_is_cruel_or_a_fist(weapon, damage, left):
    state = armed("1B", "spanner", "knife")
    assert hp(play(state, f"1 hit a {weapon}", luck=[12, 2, *damage]), "a") == left


def test_reach_strikes_from_2_cells_with_no_counter():
    assert rolls(play(armed("1.S", "spear"), "1 hit a", luck=[2])) == [("1", "strike")]
    assert len(rolls(play(armed("1S", "spear"), "1 hit a", luck=[2, 2]))) == 2
    assert refusal(armed("1..S", "spear"), "1 hit a")
    assert refusal(armed("1.S", "knife"), "1 hit a")


def test_a_critical_deals_the_most_less_armour():
    assert hp(play(armed("1.B", "pistol"), "1 fire a", luck=[20, 1, 1]), "a") == 5


def test_devastating_kills_on_a_20():
    assert play(armed("1.B", "ripper"), "1 hit a", luck=[20]).state.figures["a"].fate == "dead"


@pytest.mark.parametrize(("strength", "expected"), [(2, {"STR": 2, "bulky": -6}), (3, {"STR": 3})])
def test_bulky_needs_strength_3(strength, expected):
    state = deck("1S", m1={"STR": strength, "gear": ["bulky-ripper"]})
    assert modifiers(state, "1 hit a bulky-ripper") == expected


def test_bleeding_costs_1_hp_an_activation_through_armour():
    step = play(armed("1.B", "eviscerator"), "1 hit a", luck=[12, 1])
    assert hp(run(step.state, "hostile a", luck=[2, 2]), "a") == 11


@pytest.mark.parametrize(("luck", "expected"), [([19, 2, 3], ()), ([20, 2, 1, 1], ("bleeding",))])
def test_a_scalpel_draws_blood_only_on_a_critical(luck, expected):
    assert statuses(play(armed("1B", "scalpel"), "1 hit a scalpel", luck=luck), "a") == expected


def test_a_stun_baton_does_no_damage_and_costs_one_activation():
    state = armed("1S", "stun-baton")
    assert statuses(play(state, "1 hit a stun-baton", luck=[12, 2, 12]), "a") == ()
    stunned = play(state, "1 hit a stun-baton", luck=[12, 2, 11])
    assert (hp(stunned, "a"), statuses(stunned, "a")) == (4, ("stunned",))
    lost = run(stunned.state, "hostile a")
    assert (happened(lost, ev.Attacked), statuses(lost, "a")) == ([], ())


def test_the_stunned_do_not_counter():
    assert len(rolls(play(deck("1S", a={"statuses": ["stunned"]}), "1 hit a", luck=[2]))) == 1


# Gunfire


@pytest.mark.parametrize(("weapon", "cells"), [("pistol", 12), ("t-98xml", 18), ("blast-rig", 6)])
def test_range(weapon, cells):
    assert not refusal(armed(f"1{'.' * (cells - 1)}S", weapon), "1 fire a")
    assert "range" in refusal(armed(f"1{'.' * cells}S", weapon), "1 fire a")


@pytest.mark.parametrize(("middle", "blocks"), [("#", 1), ("+", 1), ("/", 0), ("_", 0), ("c", 0), ("2", 0)])
def test_walls_and_closed_doors_block_sight(middle, blocks):
    assert bool(refusal(armed(f"1.{middle}.S", "pistol"), "1 fire a pistol")) == blocks


def test_a_line_is_the_same_from_either_end():
    assert all(set(between(a, b)) == set(between(b, a)) for a in CELLS[::13] for b in CELLS[::7])


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("1..cS", {"cover": -3}),
        ("1c..S", {}),
        ("1...Sc", {}),
        ("1...S2", {"into melee": -3}),
        ("1..cSC", {"cover": -3, "into melee": -3}),
    ],
)
def test_cover_and_firing_into_melee(picture, expected):
    assert modifiers(armed(picture, "pistol"), "1 fire a") == expected


def test_a_hud_helps_only_guns_that_take_it():
    assert modifiers(armed("1.S", "pistol", "hud"), "1 fire a") == {}


def test_a_burst_keeps_the_best_die_for_one_shot_and_ap_ignores_armour():
    step = play(armed("1.B", "t-98xml"), "1 fire a", luck=[2, 12, 3, 5])
    assert (hp(step, "a"), step.state.figures["1"].sheet.gear[0].left) == (7, 7)


def test_a_miss_spends_the_last_shot():
    step = play(armed("1.S", Item("pistol", 1)), "1 fire a", luck=[2])
    assert "empty" in refusal(run(step.state, "round").state, "1 fire a")


def test_a_biocleaner_needs_no_ammunition():
    state = armed("1.S", "biocleaner")
    assert hp(play(state, "1 fire a", luck=[12, 1]), "a") == 3
    assert "no ammunition" in refusal(state, "1 reload biocleaner")


def test_reloading_takes_a_reload_the_move_and_the_action():
    state = armed("1.", Item("pistol", 0), "ammo-pistol")
    step = play(state, "1 reload pistol")
    assert (step.state.figures["1"].sheet.gear, step.state.ready) == ((Item("pistol", 5),), [])
    assert "move" in refusal(play(state, "1 move b1").state, "1 reload pistol")
    assert "no reload" in refusal(armed("1.", Item("pistol", 0)), "1 reload pistol")


def test_an_empty_gun_is_reloaded_though_its_twin_is_jammed():
    jammed = Item("pistol", 5, jammed=True)
    step = play(armed("1", jammed, Item("pistol", 0), "ammo-pistol"), "1 reload pistol")
    assert step.state.figures["1"].sheet.gear == (jammed, Item("pistol", 5))


def test_a_fumble_jams_or_drops_or_explodes():
    jammed = play(armed("1.S", "pistol"), "1 fire a", luck=[1])
    assert jammed.state.figures["1"].sheet.gear == (Item("pistol", 4, jammed=True),)
    dropped = play(armed("1.S", "auto-10"), "1 fire a", luck=[20, 1])
    assert dropped.state.floor == {cell("a1"): (Item("auto-10", 2),)}
    burst = play(deck("1.S", m1={"gear": ["shotgun"], "TGH": 5, "suit": "armax"}), "1 fire a", luck=[1])
    assert (hp(burst, "1"), gear(burst, "1"), burst.state.floor) == (2, [], {})


@pytest.mark.parametrize(("face", "jams"), [(12, [False]), (11, [True]), (1, [])])
def test_clearing_a_jam(face, jams):
    state = armed("1.S", Item("pistol", 4, jammed=True))
    assert "jammed" in refusal(state, "1 fire a")
    step = play(state, "1 unjam pistol", luck=[face])
    assert [item.jammed for item in step.state.figures["1"].sheet.gear] == jams


def test_the_m52bs_modes_load_apart_and_explode_together():
    state = armed("1.B", "m52b")
    step = play(state, "1 fire a m52b-shotgun", luck=[2])
    assert [item.left for item in step.state.figures["1"].sheet.gear] == [8, 4]
    assert gear(play(state, "1 fire a m52b-shotgun", luck=[1]), "1") == []


def test_a_harpoon_adds_3():
    assert hp(play(armed("1.B", "harpoon"), "1 fire a", luck=[12, 2]), "a") == 8


@pytest.mark.parametrize(("face", "expected"), [(12, ()), (11, ("burning",))])
def test_burn_tests_toughness(face, expected):
    assert statuses(play(armed("1.B", "big"), "1 fire a", luck=[12, 2, face]), "a") == expected


# Throwing


@pytest.mark.parametrize(("luck", "left", "lands"), [([15, 2], 2, "g1"), ([14], 4, "g1"), ([1], 4, "a1")])
def test_a_weapon_is_thrown_6_cells_at_minus_3(luck, left, lands):
    step = play(armed("1.....S", "knife"), "1 throw a", luck=luck)
    assert (hp(step, "a"), list(step.state.floor)) == (left, [cell(lands)])
    assert "range" in refusal(armed("1......S", "knife"), "1 throw a")


def test_a_grenade_hits_everyone_in_3_by_3():
    step = play(armed("1...S.S ...2.S.", "grenade"), "1 lob e1 grenade", luck=[18, 1, 2, 3])
    assert ([hp(step, who) for who in "2abc"], gear(step, "1")) == ([4, 2, 4, 1], [])


def test_a_fumbled_grenade_goes_off_in_the_hand():
    state = deck("1...S", m1={"gear": ["grenade"], "TGH": 3})
    step = play(state, "1 lob e1 grenade", luck=[1])
    assert (hp(step, "1"), hp(step, "a")) == (2, 4)


def test_a_molotov_burns_and_a_miss_spares_the_hull():
    state = armed("1...S", "molotov")
    assert statuses(play(state, "1 lob e1 molotov", luck=[15, 1, 11]), "a") == ("burning",)
    assert len(rolls(play(state, "1 lob e1 molotov", luck=[14]))) == 1


def test_smoke_blocks_sight_for_two_rounds():
    state = deck("2.....S 1...... .......", m1={"gear": ["smoke-bomb"]}, m2=PISTOL)
    step = play(state, "1 lob d2 smoke-bomb", luck=[15])
    assert len(step.state.smoke) == 9
    for _ in range(2):
        assert refusal(step.state, "2 fire a pistol")
        step = run(step.state, "round")
    assert not refusal(step.state, "2 fire a pistol")


def test_glue_sticks_those_within_3_who_fail_agility():
    step = play(armed("1....SS.SS", "glue-bomb"), "1 lob f1 glue-bomb", luck=[15, 11, 12, 11])
    assert [statuses(step, who) for who in "abcd"] == [("stuck",), (), ("stuck",), ()]


def test_a_breach_charge_goes_off_two_rounds_later_and_opens_doors():
    step = play(armed("1..B+", "breach-charge", doors={"e1": "welded"}), "1 lob d1 breach-charge", luck=[15])
    step = run(step.state, "round")
    assert hp(step, "a") == 12
    step = run(step.state, "round", luck=[10])
    assert (hp(step, "a"), step.state.doors[cell("e1")], step.state.charges) == (3, "open", ())


# Zero-G


@pytest.mark.parametrize(
    ("picture", "skills", "at"), [("S.1.", [], "d1"), ("S.1.", ["zero-g"], "c1"), ("S.1c", [], "c1")]
)
def test_a_hit_in_zero_g_pushes_the_unskilled_back_if_there_is_room(picture, skills, at):
    step = run(deck(picture, condition="zero-G", m1={"skills": skills}), "hostile a", luck=[12, 1])
    assert where(step, "1") == at


def test_a_blast_that_catches_the_downed_does_not_test_the_throwers_morale():
    state = deck("1...S", a={"fate": "downed"}, m1={"gear": ["grenade"]})
    step = play(state, "1 lob d1 grenade", luck=[15, 3])
    assert (step.state.figures["a"].fate, rolls(step)) == ("dead", [("1", "throw"), ("1", "damage")])


@pytest.mark.parametrize(("fate", "penalty"), [("standing", -3), ("downed", None)])
def test_the_downed_are_not_in_melee_with_whoever_stands_over_them(fate, penalty):
    state = deck("1..S2", a={"fate": fate}, m1={"gear": ["pistol"]})
    assert modifiers(state, "1 fire a pistol").get("into melee") == penalty


def test_a_bomb_is_harder_to_lob_into_cover_or_a_melee():
    assert modifiers(armed("1..cS", "grenade"), "1 lob e1 grenade") == {"throw": -3, "cover": -3}
    assert modifiers(armed("1...S2", "grenade"), "1 lob e1 grenade") == {"throw": -3, "into melee": -3}


def test_what_helps_a_gun_does_not_help_a_throw():
    state = deck("1..S", m1={"skills": ["marksman"], "gear": ["pistol", "knife", "grenade", "goggles"]})
    assert modifiers(state, "1 fire a pistol") == {"aim": 2}
    assert modifiers(state, "1 throw a knife") == modifiers(state, "1 lob d1 grenade") == {"throw": -3}


@pytest.mark.parametrize(
    ("shooter", "is_covered"), [("a3", True), ("a1", True), ("c1", False), ("e1", False)]
)
def test_a_crate_covers_a_quarter_of_the_compass(shooter, is_covered):
    state = deck("..... .1... ...cS", m1={"gear": ["pistol"], "at": shooter})
    assert ("cover" in modifiers(state, "1 fire a")) == is_covered


def test_a_breach_charge_is_placed_by_hand_with_no_test_and_opens_a_welded_door():
    state = armed("....1+.", "breach-charge", doors={"f1": "welded"})
    assert "not within reach" in refusal(state, "1 place a1 breach-charge")
    step = play(run(play(state, "1 place f1").state, "round").state, "1 move a1")
    assert (run(step.state, "round").state.doors[cell("f1")], gear(step, "1")) == ("open", [])


def test_a_member_may_choose_not_to_hit_back():
    state = play(deck("1S"), "1 counters").state
    assert state.ready
    assert rolls(run(state, "hostile a", luck=[2])) == [("a", "strike")]
    assert rolls(run(play(state, "1 counters").state, "hostile a", luck=[2, 2]))[-1] == ("1", "counter")


def test_a_pack_for_the_auto_10_holds_five_shots():
    state = deck("1", m1={"gear": [Item("auto-10", 0), "ammo-auto-10"]})
    first = play(state, "1 reload auto-10").state.figures["1"].sheet.gear
    assert first == (Item("auto-10", 3), Item("ammo-auto-10", 2))
    state = deck("1", m1={"gear": [Item("auto-10", 0), first[1]]})
    assert play(state, "1 reload auto-10").state.figures["1"].sheet.gear == (Item("auto-10", 2),)


@pytest.mark.parametrize(
    ("keys", "weapon", "lost"),
    [
        ({"m1": {"injuries": ["concussed"]}}, "power-tool", 7),
        ({"m1": {"injuries": ["space-flu"]}}, "power-tool", 8),
        ({"condition": "partial darkness"}, "power-tool", 5),
        ({}, "bulky-ripper", 2),
    ],
)
def test_what_weighs_on_all_rolls_weighs_on_damage(keys, weapon, lost):
    member = {**keys.get("m1", {}), "gear": [weapon], "skills": ["brawler"]}
    state = deck("1B", **{**keys, "m1": member}, a={"counters": False})
    assert hp(play(state, f"1 hit a {weapon}", luck=[19, 8]), "a") == 12 - (lost - 1)


def test_a_cruel_weapon_deals_1_however_bad_the_roll():
    state = deck("1S", m1={"gear": ["knife"]}, a={"counters": False}, condition="darkness")
    assert hp(play(state, "1 hit a knife", luck=[19, 1]), "a") == 3


def test_a_missing_eye_shortens_shots_but_not_throws():
    state = deck("1.........S", m1={"gear": ["pistol", "grenade"], "injuries": ["missing-eye"]})
    assert (refusal(state, "1 fire a"), refusal(state, "1 lob g1 grenade")) == (
        "it is beyond the range of 9",
        None,
    )
