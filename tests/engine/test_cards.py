"""The language of cards: what each kind of card does, and that the stated odds follow any card."""

from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest import approx

from tests.engine import support
from tests.engine.support import every, every_way, kinds, only
from tests.tables import box, play, table
from tui_salvage.ai.training.variety import invented_effect
from tui_salvage.components import load_components
from tui_salvage.engine import Load, Seeded, decide, legal_actions, parse_action, set_up
from tui_salvage.engine.components import Deal, DiePoints, Find, Mob, Mod, ScrapPoints, StartingDice
from tui_salvage.engine.effects import THROWS, When
from tui_salvage.engine.events import Threw, WonClash
from tui_salvage.engine.foresight import load_odds, outcomes, whole_fight_odds
from tui_salvage.engine.position import to_position
from tui_salvage.engine.score import score

CARDS = load_components(Path(__file__).parents[1] / "samples" / "printed-cards.toml")
CARDS = replace(CARDS, start=replace(CARDS.start, power=3))


def fight(mob="tar", *mods, **keys):
    return support.fight(mob, mods=mods, components=CARDS, **keys)


def clash(west, east, **keys):
    return support.clash(west, east, components=CARDS, **keys)


def total(state, load, *faces):
    return only(play(state, f"load {load}", luck=faces), Threw).total


def totals(state, attack, defence, *faces):
    return [
        threw.total for threw in every(play(state, f"load {attack}", f"load {defence}", luck=faces), Threw)
    ]


def move(state, to):
    return decide(state, parse_action(f"move {to}"), Seeded("cards")).state


def test_a_bonus_with_the_d10():
    state = fight("tar", "rail-tuner", dice=[8, 10])
    assert (total(state, "d8 d10", 1, 1), total(state, "d8", 1)) == (6, 3)


def test_a_bonus_for_each_small_die():
    assert total(fight("tar", "scatter", dice=[4, 8, 10]), "d4 d8 d10", 1, 1, 1) == 7


def test_a_bonus_for_loading_exactly_one_die():
    state = fight("tar", "scope", dice=[4, 6])
    assert (total(state, "d4", 1), total(state, "d4 d6", 1, 1)) == (7, 4)


@pytest.mark.parametrize(("again", "attack"), [(6, 12), (1, 8)])
def test_the_lowest_die_is_thrown_again_and_the_better_face_kept(again, attack):
    state = clash({"dice": [4, 6], "mods": ["lucky-bolt"]}, {})
    assert totals(state, "d4 d6", "none", 4, 2, again) == [attack, 2]


def test_a_free_die_against_mobs_only():
    assert total(fight("tar", "hunting-drone", dice=[4]), "d4", 1, 6) == 9
    assert totals(clash({"dice": [4], "mods": ["hunting-drone"]}, {}), "d4", "none", 1) == [3, 2]


def test_a_floor_for_each_die():
    assert total(fight("tar", "gyro", dice=[4, 6]), "d4 d6", 1, 5) == 10


def test_a_cap_on_the_rivals_dice_alone():
    state = clash({"dice": [12], "mods": ["flak"]}, {"dice": [20]})
    assert totals(state, "d12", "d20", 12, 19) == [14, 12]


@pytest.mark.parametrize(("mods", "winner"), [([], 1), (["first-strike"], 0)])
def test_winning_ties(mods, winner):
    state = clash({"dice": [4], "mods": mods}, {"dice": [6]})
    assert only(play(state, "load d4", "load d6", luck=[3, 3]), WonClash).seat == winner


@pytest.mark.parametrize(("at", "attack"), [("G2", 3), ("G4", 6)])
def test_a_bonus_attacking_in_the_enemy_half(at, attack):
    state = support.clash({"dice": [4], "mods": ["pathfinder"]}, {}, at, components=CARDS)
    assert totals(state, "d4", "none", 1) == [attack, 2]


def test_a_bonus_defending_for_each_cell():
    state = clash({"dice": [4]}, {"cells": ["blue", "green"], "mods": ["cell-lock"]})
    assert totals(state, "d4", "none", 1) == [3, 6]


@pytest.mark.parametrize(("mob", "thrown"), [("tar", 3), ("glass", 6)])
def test_a_bonus_against_strong_mobs(mob, thrown):
    assert total(fight(mob, "harpoon", dice=[8]), "d8", 1) == thrown


@pytest.mark.parametrize(("die", "left"), [(12, 2), (20, 1)])
def test_a_hit_with_the_d20_counts_as_two(die, left):
    assert (
        play(fight("glass", "warhead", dice=[die]), f"load d{die}", luck=[12]).state.hits_left("G2") == left
    )


def test_only_the_first_throws_miss_is_free():
    first = play(fight("tar", "reactive-plate", dice=[4, 6]), "load d4", luck=[1]).state
    assert (first.mover.hp, play(first, "load d6", luck=[1]).state.mover.hp) == (4, 3)


@pytest.mark.parametrize(("mods", "fuel"), [([], 4), (["smoke"], 5)])
def test_breaking_off_for_less(mods, fuel):
    state = table({"at": "G2", "mods": mods}, nodes={"G2": {"mob": "tar"}}, components=CARDS)
    assert move(state, "G1").mechs[0].fuel == fuel


def test_fuel_for_beating_a_mob():
    state = fight("tar", "siphon", wounds=1, dice=[8], fuel=2)
    assert play(state, "load d8", luck=[8]).state.mechs[0].fuel == 3


def test_drawing_three_mods():
    state = table({"at": "G3", "mods": ["scanner"]}, phase="site", components=CARDS)
    assert len(decide(state, parse_action("close"), Seeded("cards")).state.offer) == 3


def test_a_raid_takes_the_rivals_best_chip():
    state = table({"at": "G5", "mods": ["claw"]}, {"at": "B4", "scrap": ["wood", "metal"]}, components=CARDS)
    assert [mech.scrap for mech in move(state, "E").mechs] == [("metal",), ("wood",)]


def test_points_for_each_banked_die():
    state = table({"mods": ["bandolier"], "dice": [4, 6], "haul_dice": [8]}, components=CARDS)
    assert score(state, 0).mods == 4


def test_strength_for_hp():
    state = fight("tar", "overclock", dice=[4])
    assert (total(state, "d4", 1), state.mover.rig.max_hp) == (4, 3)


@pytest.mark.parametrize(("hp", "thrown"), [(3, 3), (2, 5)])
def test_a_bonus_while_hurt(hp, thrown):
    assert total(fight("tar", "last-stand", dice=[4], hp=hp), "d4", 1) == thrown


def test_a_mob_takes_the_best_unbanked_chip_and_guards_it():
    west = {"at": "G1", "haul_scrap": ["wood", "metal"], "scrap": ["resin"]}
    state = move(table(west, nodes={"G2": {"mob": "magpie"}}, components=CARDS), "G2")
    assert (state.mover.haul_scrap, state.nodes["G2"].scrap) == (("wood",), ("metal",))


def test_dice_that_miss_stay_on_the_node():
    state = play(fight("tar", dice=[4, 6]), "load d4 d6", luck=[1, 1]).state
    assert (state.nodes["G2"].dice, state.mover.ammo, state.supply) == ((4, 6), (), (8, 10, 12, 20))


def test_a_collapse_costs_the_smallest_banked_die():
    step = play(fight("crusher", dice=[4, 6, 8], hp=1), "load d6", luck=[1])
    assert step.state.mechs[0].dice == (8,)


def test_a_fallen_mob_gives_the_smallest_die_in_the_supply():
    assert play(fight("mule", dice=[4]), "load d4", luck=[4]).state.mechs[0].haul_dice == (6,)


def test_small_dice_count_for_nothing():
    assert total(fight("beetle", dice=[4, 6, 8]), "d4 d6 d8", 4, 6, 1) == 3


@pytest.mark.parametrize(("wounds", "result"), [(1, "Missed"), (2, "Hit")])
def test_a_threat_that_falls_with_each_wound(wounds, result):
    assert result in kinds(play(fight("glass", wounds=wounds, dice=[6]), "load d6", luck=[5]))


def test_a_fallen_mob_mends_the_base():
    assert play(fight("spider", dice=[4], base_damage=1), "load d4", luck=[4]).state.mechs[0].base_damage == 0


def test_a_file_sets_the_points_the_slots_the_starting_dice_and_the_node_die():
    components = box(
        scrap_points=ScrapPoints(wood=9),
        die_points=DiePoints(d20=0),
        cell_points=2,
        mod_slots=1,
        starting_dice=StartingDice(first=(4, 20), second=()),
        node_die=(Find(mob="weak"),) * 6,
    )
    state = set_up(components, Seeded("numbers")).state
    assert [mech.dice for mech in state.mechs] == [(4, 20), ()]
    assert sorted(here.mob for here in state.nodes.values()) == ["rust-mite", "wire-rat"]
    west = {"scrap": ["wood"], "dice": [4, 20], "cells": ["blue"], "mods": ["ram-prow"]}
    full = table(west, components=components, phase="install", offer=["twin-feed"])
    sheet = score(full, 0)
    assert (sheet.scrap, sheet.dice, sheet.cells) == (9, 1, 2)
    assert support.choices(full) == {"install twin-feed over ram-prow"}


def test_a_deal_takes_so_many_cards_and_the_draft_alternates_before_the_first_move():
    components = box(deal=Deal(mods=9, weak=1, medium=2, strong=0), draft=2)
    state, picks = set_up(components, Seeded("deal")).state, []
    dealt = state.box_in_play
    assert (len(dealt.mods), Counter(mob.rank for mob in dealt.mobs.values())) == (
        9,
        {"weak": 1, "medium": 2},
    )
    while state.phase == "install":
        picks.append(state.actor)
        state = decide(state, legal_actions(state)[0], Seeded("deal")).state
    assert (picks, state.round, state.turn, state.phase) == ([0, 1, 0, 1], 1, 0, "move")
    assert [len(mech.mods) for mech in state.mechs] == [2, 2]


# Random cards. The stated odds are compared with every way that the dice can fall.

_IN_BATTLE = (*THROWS, "throw", "clash", "hit", "miss", "win", "setback")


def random_table(seed, phase):
    luck = Random(seed)

    def effects(moments):
        drawn = (invented_effect(luck, moments) for _ in range(99))
        # Free dice multiply the ways to count, and have tests of their own.
        return tuple(islice((one for one in drawn if not one.extra_die or luck.random() < 0.2), 1))

    mods = {key: Mod(effects=effects(get_args(When) if key == "c" else _IN_BATTLE)) for key in "abcde"}
    mob = Mob(rank="medium", threat=luck.randint(4, 9), effects=effects(("fight", "hit", "miss", "win")))
    components = box(mods=mods, mobs={"beast": mob}, start=replace(box().start, power=2, hp=3))
    west = {"mods": [*"abc"], "dice": [4], "hp": luck.randint(1, 3), "fuel": luck.randint(0, 3)}
    west |= {"cells": ["blue"][: luck.randint(0, 1)], "haul_scrap": ["wood"], "scrap": ["metal"]}
    if phase == "fight":
        return support.fight("beast", components=components, haul_dice=[6], **west)
    east = {"mods": [*"de"], "dice": [6], "cells": ["green"]}
    return support.clash(west, east, luck.choice(("G2", "G4")), components=components)


def loads(state):
    return [action for action in legal_actions(state) if isinstance(action, Load)]


def counted(state, load):
    """Each position that the load can lead to, with its chance and one step that gets there."""
    chances, steps = Counter(), {}
    for chance, step in every_way(state, load):
        chances[position := str(to_position(step.state))] += chance
        steps[position] = step
    foreseen = {str(to_position(step.state)): chance for chance, step in outcomes(state, load, support.FIRST)}
    assert foreseen == approx(dict(chances))
    return [(chances[position], step) for position, step in steps.items()]


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_the_odds_of_a_clash_follow_any_cards(seed):
    state = random_table(seed, "attack")
    for attack in loads(state):
        waiting, defences = play(state, str(attack)).state, []
        for defence in loads(waiting):
            defences.append(
                sum(odds for odds, step in counted(waiting, defence) if only(step, WonClash).seat)
            )
            assert load_odds(waiting, defence.dice) == approx(defences[-1])
        assert load_odds(state, attack.dice) == approx(1 - max(defences))


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_the_odds_of_a_fight_follow_any_cards(seed):
    known = {}

    def standing(state):
        if (key := str(to_position(state))) not in known:
            wins = {}
            for load in loads(state):
                ends = counted(state, load)
                hits = sum(chance for chance, step in ends if "Hit" in kinds(step))
                assert load_odds(state, load.dice) == approx(hits)
                wins[load.dice] = sum(
                    chance
                    * (
                        standing(step.state)
                        if step.state.phase == "fight"
                        else "Collapsed" not in kinds(step)
                    )
                    for chance, step in ends
                )
            assert {dice: whole_fight_odds(state, dice) for dice in wins} == approx(wins)
            known[key] = max(wins.values())
        return known[key]

    state = random_table(seed, "fight")
    assert standing(state) == approx(whole_fight_odds(state))
