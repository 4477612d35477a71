"""Downed and Dead, Death Saves and the twenty Injuries."""

import pytest

from tests.boarding.decks import CATALOGUE, carry_on, deck, modifiers, play, refusal, rolls, run
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.generation import Layout
from tui_salvage.boarding.rules import set_up
from tui_salvage.core.chance import Scripted

DOWNED = {"fate": "downed"}


def after_the_job(luck, **keys):
    return run(deck("1", m1={"exit": "extracted", **DOWNED, **keys}), "shuttle", luck=luck).state.figures["1"]


def injured(face, *luck, **keys):
    return after_the_job([10, 4, face, *luck], **keys)


def next_job(injury):
    state = deck("12", m1={"injuries": [injury]})
    sheets = [member.sheet for member in state.crew]
    return set_up(CATALOGUE, state.contract, Layout(state.wreck, (), (), (), ()), sheets, Scripted()).state


def test_any_excess_only_downs_and_further_damage_kills():
    state = deck("1.S#2", m1={"hp": 1, "suit": "standard"})
    downed = run(state, "hostile a", luck=[12, 6]).state
    assert (downed.figures["1"].fate, downed.figures["1"].sheet.hp) == ("downed", 0)
    assert run(downed, "hostile a", luck=[12, 1]).state.figures["1"].fate == "downed"
    assert run(downed, "hostile a", luck=[12, 2]).state.figures["1"].fate == "dead"


def test_being_downed_ends_bleeding_and_burning():
    step = run(deck("12", m1={"hp": 1, "statuses": ["bleeding", "burning"]}), "muster")
    assert (step.state.figures["1"].fate, step.state.figures["1"].statuses) == ("downed", ())


def test_a_death_save_is_toughness_at_6():
    assert after_the_job([3], TGH=2).fate == "dead"
    saved = after_the_job([4, 3, 7], TGH=2)
    assert (saved.fate, saved.sheet.hp, saved.sheet.injuries) == ("standing", 3, ("weak",))


def test_a_critical_death_save_teaches_a_new_skill_and_spares_the_injury():
    sheet = after_the_job([20, 2, 1], skills=["hacking"]).sheet
    assert (sheet.hp, sheet.skills, sheet.injuries) == (2, ("hacking", "zero-g"), ())


def test_whoever_is_aboard_after_round_10_counts_as_downed():
    step = carry_on(play(deck("1", round=10), "1 end").state, luck=[5])
    assert (step.state.figures["1"].exit, step.state.figures["1"].fate) == ("stranded", "dead")


@pytest.mark.parametrize(
    ("face", "stat", "passes"),
    [(3, "TGH", False), (5, "AGI", False), (6, "PRE", False), (7, "STR", False)]
    + [(face, stat, True) for face, stat in [(13, "AGI"), (14, "PRE"), (15, "TGH")]],
)
def test_injuries_to_a_stat_last_for_good_or_for_the_next_job(face, stat, passes):
    member = injured(face)
    assert {name: value for name, value in member.profile.stats.items() if value} == {stat: -1}
    later = after_the_job([], fate="standing", injuries=member.sheet.injuries)
    assert later.profile.stats[stat] == (0 if passes else -1)


def test_space_sickness_weighs_on_agility_tests_but_not_move():
    state = deck("1_.", m1={"injuries": injured(1).sheet.injuries})
    assert (modifiers(state, "1 jump c1"), state.figures["1"].profile.move) == ({"sickness": -1}, 5)


@pytest.mark.parametrize(("face", "fate"), [(5, "dead"), (6, "standing")])
def test_phage_needs_a_death_save_after_every_job(face, fate):
    member = after_the_job([face], fate="standing", injuries=injured(2).sheet.injuries)
    assert (member.fate, member.sheet.injuries) == (fate, ("phage",))


def test_internal_bleeding_dooms_one_downed_in_the_next_job():
    injuries = injured(4).sheet.injuries
    assert after_the_job([], injuries=injuries).fate == "dead"
    assert after_the_job([], fate="standing", injuries=injuries).sheet.injuries == ()


def test_maimed_lowers_max_hp_and_hp_with_it():
    member = injured(8, TGH=-1)
    assert (member.profile.max_hp, member.sheet.hp) == (3, 3)


def test_a_lost_limb_bars_two_hands_and_costs_a_slot():
    state = deck("1.S", m1={"injuries": injured(9).sheet.injuries, "gear": ["shotgun", "pistol"]})
    assert "two hands" in refusal(state, "1 fire a shotgun")
    assert (refusal(state, "1 fire a pistol"), state.figures["1"].profile.slots) == (None, 4)


def test_a_missing_eye_costs_3_range():
    state = deck("1.........S", m1={"injuries": injured(10).sheet.injuries, "gear": ["pistol"]})
    assert "range of 9" in refusal(state, "1 fire a")


def test_the_stress_injury_adds_1_as_each_job_starts():
    assert next_job(*injured(11).sheet.injuries).figures["1"].sheet.stress == 1


@pytest.mark.parametrize(("face", "afterwards"), [(12, ()), (20, ("space-flu",))])
def test_concussion_and_flu_weigh_on_every_test(face, afterwards):
    injuries = injured(face).sheet.injuries
    assert modifiers(deck("1S", m1={"injuries": injuries}), "1 hit a") == {"injury": -1}
    assert after_the_job([], fate="standing", injuries=injuries).sheet.injuries == afterwards


def test_discombobulated_swaps_two_stats():
    sheet = injured(16, 1, 3, STR=3, PRE=1, AGI=-3).sheet
    assert (sheet.stats, sheet.injuries) == ((-3, 1, 0, 3), ())


def test_forgetful_loses_one_piece_of_gear():
    assert injured(17, 2, gear=["knife", "torch"]).sheet.gear == (Item("knife"),)


def test_forgetful_never_loses_the_job():
    state = deck("1", objective="cargo", m1={"exit": "extracted", **DOWNED, "gear": ["cargo"]})
    assert run(state, "shuttle", luck=[10, 4, 17]).state.success


def test_a_flesh_wound_is_no_injury():
    assert injured(18).sheet.injuries == ()


def test_host_disease_misses_one_job():
    state = next_job(*injured(19).sheet.injuries)
    assert state.figures["1"].exit == "quarantined"
    step = run(state, "debrief")
    assert (step.state.figures["1"].sheet.injuries, rolls(step)) == ((), [])
