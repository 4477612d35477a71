"""Patrols, flanking and noise, and the hostiles that each call for a tactic of their own."""

import pytest
from msgspec.structs import replace

from tests.ai.boarding.jobs import start
from tests.boarding.decks import carry_on, cell, deck, modifiers, play, run, where
from tui_salvage.boarding.hostiles import intent
from tui_salvage.boarding.sight import has_cover

PISTOL = {"gear": ["pistol"]}
TWO_DOORS = "2..1/....S ....#....S ..../....."


def deed(state, who):
    return intent(state, state.figures[who]).deed


def test_a_patrol_goes_round_the_eastern_rooms_and_wakes_nobody():
    state = next(s for seed in range(40) if "howler" in (s := start(seed).state).contract.foes)
    howler = next(hostile for hostile in state.hostiles if hostile.sheet.role == "howler")
    state = replace(state, contract=replace(state.contract, condition="normal"), fires=())
    state, visited = (
        carry_on(replace(state, figures={"1": state.figures["1"], howler.id: howler})).state,
        set(),
    )
    for _ in range(8):
        state = carry_on(play(state, "1 end").state).state
        visited.add(state.wreck.rooms.index(state.wreck.room_near(state.figures[howler.id].at)))
    assert (visited, state.figures[howler.id].is_alert) == ({1, 2, 4, 5}, False)


def test_while_one_of_a_pack_fires_at_a_held_door_the_other_goes_round():
    state = deck(TWO_DOORS, a={"at": "h1"})
    assert (deed(state, "a"), deed(state, "b")) == ("fire", "flank")
    assert where(run(state, "hostile b"), "b") == "e3"


def test_nobody_goes_round_if_there_is_no_other_door():
    assert deed(deck(TWO_DOORS, a={"at": "h1"}, doors={"e3": "welded"}), "b") != "flank"


def test_a_scavenger_moves_to_where_the_crate_is_no_cover():
    state = deck("..... ..... 1c..S ..... .....")
    plan = intent(state, state.figures["a"])
    assert plan.deed == "fire" and not has_cover(state, plan.path[-1], cell("a3"))


def test_one_that_is_awake_and_sees_nobody_comes_to_gunfire():
    state = deck("1.B#. ...+. ####C", m1=PISTOL, a={"fate": "downed"})
    assert deed(state, "b") == "wait"
    assert play(state, "1 fire a", luck=[2]).state.figures["b"].last_sighting == cell("a1")


def test_a_howler_that_sees_the_crew_raises_the_alarm_and_wakes_those_far_off():
    step = run(deck("1..Y+.........S", b={"asleep": True}), "hostile a")
    assert (step.state.alarm, step.state.figures["b"].is_alert) == (3, True)


def test_a_spitter_aims_for_a_crowd_and_hits_all_of_it():
    state = deck("12...P ...... ....3.")
    step = run(state, "hostile a", luck=[12, 2, 3])
    assert [member.sheet.hp for member in step.state.crew] == [2, 3, 5]


@pytest.mark.parametrize(("at", "is_shielded"), [("a3", True), ("a2", True), ("c1", False), ("f1", False)])
def test_a_wardens_shield_is_only_in_front(at, is_shielded):
    state = deck("...... .1.... ....W.", m1={**PISTOL, "at": at}, a={"last_sighting": cell("a3")})
    assert ("shield" in modifiers(state, "1 fire a")) == is_shielded


def test_a_bomb_a_stun_or_surprise_gets_past_the_shield():
    keys, facing = {"m1": {"gear": ["pistol", "grenade"]}}, {"last_sighting": cell("a1")}
    assert modifiers(deck("1..W", **keys, a=facing), "1 fire a") == {"shield": -6}
    assert "shield" not in modifiers(deck("1..W", **keys, a=facing), "1 lob d1 grenade")
    assert not modifiers(deck("1..W", **keys, a={**facing, "statuses": ["stunned"]}), "1 fire a")
    assert not modifiers(deck("1..W", **keys, a={"asleep": True}), "1 fire a")
