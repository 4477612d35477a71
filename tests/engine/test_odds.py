"""Each figure is checked by playing every way that the dice can fall through the rules themselves."""

from collections import Counter
from math import comb

import pytest
from msgspec.structs import replace
from pytest import approx

from tests.engine.support import clash, every_way, fight, kinds, only, with_mods
from tests.tables import box, play
from tui_salvage.engine import Load, legal_actions, odds
from tui_salvage.engine.components import Chassis, Mob, Mod
from tui_salvage.engine.events import WonClash
from tui_salvage.engine.foresight import load_odds, outcomes, whole_fight_odds
from tui_salvage.engine.position import to_position
from tui_salvage.engine.prospects import usual_load

ODD_CARDS = with_mods(
    a={"reroll_up_to": 5, "extra_die": 2}, b={"extra_die": 1, "vs_mob": -3, "attack": -2, "defend": -1}
)


def loads(state):
    return [action for action in legal_actions(state) if isinstance(action, Load)]


def defence_wins(state, load):
    return sum(odds for odds, step in every_way(state, load) if only(step, WonClash).seat == state.actor)


def fight_wins(state, load, known):
    """The chance to beat the mob with this load, and then with the best of all loads each round."""
    wins = 0
    for chance, step in every_way(state, load):
        if "Beat" in kinds(step):
            wins += chance * ("Collapsed" not in kinds(step))
        elif (after := step.state).phase == "fight":
            key = (after.mover, after.hits_left("G2"))
            if key not in known:
                known[key] = max(fight_wins(after, later, known) for later in loads(after))
            wins += chance * known[key]
    return wins


@pytest.mark.parametrize(
    "state",
    [
        fight("rust-mite", dice=[4]),
        fight("reactor-wyrm", dice=[4, 6, 10], mods=["siege-rack"]),
        fight("reactor-wyrm", dice=[4, 6], mods=["twin-feed", "gyro-stabiliser"]),
        fight("reactor-wyrm", dice=[4], mods=["wing-drone", "gyro-stabiliser", "echo-trigger"]),
        fight("medbay-golem", dice=[4, 20], mods=["echo-trigger", "servo-fists"]),
        fight("scrap-hound", dice=[6], mods=["targeting-optics"]),
        fight("tanker-drone", dice=[4], mods=["a", "b"], components=ODD_CARDS),
    ],
)
def test_the_odds_of_a_throw(state):
    for load in loads(state):
        hits = sum(chance for chance, step in every_way(state, load) if "Hit" in kinds(step))
        assert load_odds(state, load.dice) == approx(hits)


@pytest.mark.parametrize(
    "state",
    [
        clash({"dice": [4, 6]}, {"dice": [8]}),
        # In the next two, the coin serves the weaker side better than its die.
        clash({"mods": ["ram-prow", "servo-fists"]}, {"dice": [4]}),
        clash({"dice": [4]}, {"mods": ["blast-shield", "servo-fists"]}),
        clash({"dice": [8], "mods": ["blast-shield"]}, {"dice": [4, 6], "mods": ["servo-fists"]}, turn=1),
        clash({"dice": [4], "mods": ["ram-prow"]}, {"dice": [6], "mods": ["gyro-stabiliser"]}),
        clash({"dice": [6], "mods": ["wing-drone", "echo-trigger"]}, {"dice": [4], "mods": ["blast-shield"]}),
        clash({"dice": [6], "mods": ["b"]}, {"dice": [4], "mods": ["a"]}, components=ODD_CARDS),
    ],
)
def test_the_odds_of_a_clash(state):
    attacks = []
    for attack in loads(state):
        waiting = play(state, str(attack)).state
        defences = {load.dice: defence_wins(waiting, load) for load in loads(waiting)}
        assert {dice: load_odds(waiting, dice) for dice in defences} == approx(defences)
        attacks.append(1 - max(defences.values()))
        assert load_odds(state, attack.dice) == approx(attacks[-1])
    assert odds.best_attack_odds(state, state.turn) == approx(max(attacks))


@pytest.mark.parametrize(
    "state",
    [
        fight("hull-crab"),
        fight("hull-crab", hp=3, dice=[4], haul_dice=[8]),
        fight("reactor-wyrm", wounds=1, hp=3, dice=[4, 6], mods=["twin-feed"]),
        fight("medbay-golem", hp=2, dice=[4, 6], mods=["twin-feed", "brass-catcher"]),
        fight("fuel-leech", fuel=1, dice=[4], mods=["echo-trigger"]),
        # The d4 cannot hit. It is spent to get at the coin, unless a mod keeps it.
        fight("reactor-wyrm", wounds=2, dice=[4]),
        fight("reactor-wyrm", wounds=2, dice=[4], mods=["brass-catcher"]),
    ],
)
@pytest.mark.parametrize("coin_any_time", [False, True])
def test_the_odds_of_a_whole_fight(state, coin_any_time):
    state = replace(state, components=box(coin_any_time=coin_any_time))
    known = {}
    wins = {load.dice: fight_wins(state, load, known) for load in loads(state)}
    assert {dice: whole_fight_odds(state, dice) for dice in wins} == approx(wins)
    assert whole_fight_odds(state) == approx(max(wins.values()))
    assert wins[usual_load(state)] == max(wins.values())


def test_a_sure_fight_needs_no_die():
    state = fight("rust-mite", dice=[20])
    assert (whole_fight_odds(state), usual_load(state)) == (1, ())


@pytest.mark.parametrize(
    "state",
    [
        fight("wire-rat", dice=[4]),
        fight("reactor-wyrm", hp=2, dice=[4, 8], mods=["gyro-stabiliser"], cells=["blue"]),
        play(clash({"dice": [6], "cells": ["blue"]}, {"dice": [8], "haul_scrap": ["wood"]}), "load d6").state,
        play(clash({"dice": [6]}, turn=1), "load none").state,
    ],
)
def test_outcomes_are_the_states_that_the_dice_can_lead_to(state):
    for load in loads(state):
        reached = Counter()
        for chance, step in every_way(state, load):
            reached[str(to_position(step.state))] += chance
        foreseen = {str(to_position(step.state)): chance for chance, step in outcomes(state, load)}
        assert foreseen == approx(dict(reached))


def test_a_fight_on_the_coin_alone_follows_the_binomial_law_at_any_hp():
    mobs = {"beast": Mob(rank="strong", threat=99)}
    components = box(
        mobs=mobs,
        coin_any_time=True,
        start=Chassis(hp=20),
        mods={k: Mod(hp=10) for k in "abcdefgh"},
        mod_slots=8,
    )
    for hp in (1, 10, 11, 100):
        wins = sum(comb(misses + 2, 2) * 0.25**3 * 0.75**misses for misses in range(hp))
        state = fight("beast", components=components, mods=[*"abcdefgh"], dice=[4, 20], hp=hp)
        assert whole_fight_odds(state) == approx(wins)
