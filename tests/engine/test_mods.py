import pytest

from tests.engine.support import FULL_WEST, clash, every, fight, kinds, only, west_after, with_mods
from tests.tables import box, play, table
from tui_salvage.engine import legal_actions
from tui_salvage.engine.combat import throw_now
from tui_salvage.engine.events import Roll, Spent, Threw
from tui_salvage.engine.score import score

# points, POWER, FUEL, HP, then the bonus against a mob, attacking and defending
MODS = {
    "twin-feed":        (2, 2, 6, 4, 2, 2, 2),
    "autoloader":       (1, 2, 6, 5, 2, 2, 2),
    "siege-rack":       (0, 3, 6, 4, 2, 2, 2),
    "drop-tank":        (5, 1, 7, 4, 2, 2, 2),
    "fuel-bladder":     (4, 1, 8, 4, 2, 2, 2),
    "long-haul-core":   (2, 2, 9, 4, 2, 2, 2),
    "hull-patch":       (5, 1, 6, 5, 2, 2, 2),
    "ablative-plate":   (4, 1, 6, 7, 2, 2, 2),
    "bulkhead-frame":   (4, 1, 7, 5, 2, 2, 2),
    "cell-cradle":      (3, 1, 6, 4, 2, 2, 2),
    "targeting-optics": (2, 1, 6, 4, 4, 2, 2),
    "ram-prow":         (3, 1, 6, 4, 2, 5, 2),
    "blast-shield":     (3, 1, 6, 4, 2, 2, 5),
    "servo-fists":      (2, 1, 6, 4, 3, 3, 3),
    "gyro-stabiliser":  (0, 1, 6, 4, 2, 2, 2),
    "wing-drone":       (0, 1, 6, 4, 2, 2, 2),
    "echo-trigger":     (2, 1, 6, 4, 2, 2, 2),
    "brass-catcher":    (1, 1, 6, 4, 2, 2, 2),
}  # fmt: skip


def wyrm(*mods, dice=(6,), components=None):
    """A fight that needs a total of 8."""
    return fight("reactor-wyrm", mods=mods, dice=dice, components=components)


def test_every_mod_is_listed_here():
    assert MODS.keys() == box().mods.keys()


@pytest.mark.parametrize("mod", MODS)
def test_each_mod_gives_its_printed_numbers(mod):
    home = play(table(nodes=FULL_WEST, phase="install", offer=[mod]), f"install {mod}").state
    most_dice = max(len(load.dice) for load in legal_actions(wyrm(mod, dice=[4, 6, 8, 10])))
    luck = [6, 4] if mod == "wing-drone" else [6]
    steps = [
        play(wyrm(mod), "load d6", luck=luck),
        play(clash({"mods": [mod], "dice": [6]}), "load d6", "load none", luck=luck),
        play(clash(east={"mods": [mod], "dice": [6]}), "load none", "load d6", luck=luck),
    ]
    bonuses = [threw.bonus for step in steps for threw in every(step, Threw) if threw.rolls]
    assert (score(home, 0).mods, most_dice, home.mechs[0].fuel, home.mechs[0].hp, *bonuses) == MODS[mod]


@pytest.mark.parametrize(("faces", "total"), [([3], 5), ([2, 6], 8), ([1, 5], 7), ([2, 1], 3)])
def test_a_low_die_is_rerolled_once_and_the_new_face_stands(faces, total):
    assert only(play(wyrm("gyro-stabiliser"), "load d6", luck=faces), Threw).total == total


def test_each_side_of_a_clash_rerolls_by_its_own_mods():
    state = clash({"dice": [6]}, {"dice": [8], "mods": ["gyro-stabiliser"]})
    step = play(state, "load d6", "load d8", luck=[1, 1, 7])
    assert [threw.total for threw in every(step, Threw)] == [3, 9]


def test_an_extra_die_is_rerolled_too():
    step = play(wyrm("gyro-stabiliser", "wing-drone"), "load d6", luck=[3, 1, 4])
    assert only(step, Threw).rolls == (Roll(6, (3,)), Roll(4, (1, 4), extra=True))


def test_an_extra_die_counts_and_is_never_spent():
    assert "Hit" in kinds(play(wyrm("wing-drone"), "load d6", luck=[3, 3]))
    assert west_after(wyrm("wing-drone", dice=[4, 6]), "load d6", luck=[3, 2]).dice == (4,)


def test_an_extra_die_needs_a_loaded_die():
    assert kinds(play(fight("reactor-wyrm", mods=["wing-drone"]), "load none", luck=[True, True])) == [
        "Flipped",
        "Hit",
    ]
    step = play(clash({"dice": [6]}, {"mods": ["wing-drone"]}), "load d6", "load none", luck=[1])
    assert every(step, Threw)[1].rolls == ()


def test_a_miss_is_rethrown_whole_before_it_counts():
    state = wyrm("echo-trigger", "twin-feed", "wing-drone", dice=[6, 8])
    step = play(state, "load d6 d8", luck=[1, 1, 3, 2, 2, 2])
    assert [(threw.total, threw.again) for threw in every(step, Threw)] == [(7, False), (8, True)]
    assert (step.state.mover, step.state.hits_left("G2")) == (state.mover, 2)


def test_a_rethrow_that_misses_counts_as_one_miss():
    step = play(wyrm("echo-trigger"), "load d6", luck=[1, 1])
    assert kinds(step) == ["Threw", "Threw", "Missed", "Spent", "MobActed"]


def test_a_rethrow_is_rerolled_afresh():
    assert "Hit" in kinds(play(wyrm("echo-trigger", "gyro-stabiliser"), "load d6", luck=[1, 1, 2, 6]))


def test_there_is_no_rethrow_of_a_hit_the_coin_or_a_clash():
    assert kinds(play(wyrm("echo-trigger"), "load d6", luck=[6])) == ["Threw", "Hit"]
    assert kinds(play(fight("reactor-wyrm", mods=["echo-trigger"]), "load none", luck=[False, False]))[
        :2
    ] == ["Flipped", "Missed"]
    state = clash({"dice": [6], "mods": ["echo-trigger"]}, {"dice": [8]})
    assert len(every(play(state, "load d6", "load d8", luck=[1, 8]), Threw)) == 2


def test_the_smallest_losing_die_is_kept_in_a_fight():
    state = wyrm("brass-catcher", "twin-feed", dice=[4, 6, 8])
    assert only(play(state, "load d6 d8", luck=[1, 1]), Spent) == Spent(0, (8,), kept=(6,))
    assert west_after(state, "load d8", luck=[1]).dice == (4, 6, 8)


def test_a_die_kept_in_a_clash_stays_if_banked_and_drops_if_haul():
    for place, kept, dropped in (("dice", (4,), ()), ("haul_dice", (), (4,))):
        state = clash({place: [4, 6], "mods": ["brass-catcher"]}, {"dice": [8]})
        state = play(state, "load d4 d6", "load d8", luck=[1, 1, 8]).state
        assert (state.mechs[0].ammo, state.contents("G2").dice) == (kept, dropped)


def test_the_cradle_holds_cells_in_a_clash_and_does_not_stop_its_owner_taking_one():
    state = clash({"cells": ["green"]}, {"cells": ["blue"], "mods": ["cell-cradle"]})
    lost = play(state, "load none", "load none", luck=[True])
    assert ("CradleHeld" in kinds(lost), lost.state.mechs[1].cells) == (True, ("blue",))
    assert play(state, "load none", "load none", luck=[False]).state.mechs[1].cells == ("blue", "green")


def test_the_cradle_does_not_hold_in_a_collapse():
    state = table({"at": "G1", "fuel": 1, "cells": ["blue"], "mods": ["cell-cradle"]})
    assert west_after(state, "move G2").cells == ()


# Cards that users write


def pair(first, second, **keys):
    return wyrm("a", "b", components=with_mods(a=first, b=second), **keys)


@pytest.mark.parametrize(
    ("key", "field", "total"),
    [
        ("points", "points", 5),
        ("power", "power", 6),
        ("fuel", "max_fuel", 11),
        ("hp", "max_hp", 9),
        ("strength", "strength", 7),
    ],
)
def test_numbers_add_up(key, field, total):
    assert getattr(pair({key: 2}, {key: 3}).mover.rig, field) == total


@pytest.mark.parametrize(("key", "kind"), [("vs_mob", "fight"), ("attack", "attack"), ("defend", "defend")])
def test_bonuses_add_up(key, kind):
    assert throw_now(pair({key: 2}, {key: 3}), 0, kind, ()).bonus == 7


def test_power_and_the_maximums_never_fall_below_1_once_summed():
    rig = pair({"power": -9, "fuel": -9, "hp": -9}, {"power": 2, "fuel": 2, "hp": 2}).mover.rig
    assert (rig.power, rig.max_fuel, rig.max_hp) == (1, 1, 1)


def test_every_extra_die_joins():
    step = play(pair({"extra_die": 3}, {"extra_die": 3}), "load d6", luck=[1, 2, 3])
    assert only(step, Threw).total == 8


def test_the_highest_reroll_counts():
    state = pair({"reroll_up_to": 3}, {"reroll_up_to": 1})
    assert only(play(state, "load d6", luck=[3, 1]), Threw).total == 3
    assert only(play(state, "load d6", luck=[4]), Threw).total == 6


def test_a_second_rethrow_keep_die_or_cradle_adds_nothing():
    tricks = {"rethrow": True, "keep_die": True, "cradle": True}
    step = play(pair(tricks, {**tricks, "power": 1}, dice=[4, 6]), "load d4 d6", luck=[1, 1, 1, 1])
    assert step.state.mover.dice == (4,)
