"""What every level sees, and what each style prefers."""

import os
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from tests.tables import box, random_game, table
from tui_salvage.ai.arena.games import play_game
from tui_salvage.ai.coach.ranking import rank
from tui_salvage.ai.levels import LEVELS, RIVALS, player_for, styled
from tui_salvage.engine import Seeded, decisions
from tui_salvage.engine.board import DISTANCE, FIELD
from tui_salvage.engine.events import Clashed, Closed, Struck

pytestmark = pytest.mark.usefixtures("shipped_weights")

TWO_CELLS = ["green", "blue"]
each_level = pytest.mark.parametrize("level", LEVELS)


def choice(level, state):
    return str(player_for(level)(state, Seeded("test")))


@each_level
def test_takes_the_third_cell_over_rich_loot(level):
    state = table(west={"at": "Y2", "cells": TWO_CELLS}, nodes={"G2": {"scrap": ["resin", "resin"]}})
    assert choice(level, state) == "move Y3"


@each_level
def test_attacks_a_weaker_rival_for_the_third_cell(level):
    state = table(west={"at": "Y2", "cells": TWO_CELLS, "dice": [20]}, east={"at": "B2", "cells": ["yellow"]})
    assert choice(level, state) == "move B2"


@each_level
def test_makes_the_last_strike_over_rich_loot(level):
    state = table(
        west={"at": "Y5", "fuel": 4},
        east={"at": "G2", "base_damage": 1},
        nodes={"Y4": {"scrap": ["resin", "resin"]}},
    )
    assert choice(level, state) == "move E"


@each_level
def test_banks_on_the_last_turn_to_win_the_count(level):
    state = table(
        west={"scrap": ["resin", "resin"]},
        east={"at": "Y4", "haul_scrap": ["metal", "metal", "acrylic"]},
        nodes={"G4": {"dice": [20]}},
        round=24,
        turn=1,
    )
    assert choice(level, state) == "move Y3"


@each_level
def test_takes_the_cell_that_the_rival_needs(level):
    state = table(
        west={"at": "Y2"}, east={"at": "Y4", "cells": TWO_CELLS}, nodes={"G2": {"scrap": ["resin", "resin"]}}
    )
    assert choice(level, state) == "move Y3"


@each_level
def test_keeps_its_cell_away_from_a_stronger_rival_with_two(level):
    west = {"at": "Y2", "cells": ["yellow"]}
    loot = {"G2": {"scrap": ["resin", "resin"]}}
    east = {"at": "G1", "cells": TWO_CELLS, "dice": [20]}
    assert choice(level, table(west, east, loot)) not in ("move G2", "move Y1", "move G1")


@each_level
def test_stops_a_raider_that_is_one_move_from_the_last_strike(level):
    state = table(
        west={"at": "Y1", "dice": [8], "base_damage": 1},
        east={"at": "G1", "dice": [6], "fuel": 1},
        nodes={"Y2": {"scrap": ["resin", "resin"]}},
    )
    assert choice(level, state) in ("move W", "move G1")


@each_level
def test_attacks_a_haul_that_would_win_the_count_for_the_rival(level):
    state = table(
        west={"at": "G4", "dice": [8], "scrap": ["wood"]},
        east={"at": "Y4", "dice": [6], "haul_scrap": ["resin", "resin", "metal", "metal"]},
        round=24,
    )
    assert choice(level, state) == "move Y4"


@each_level
def test_defends_the_last_strike_with_every_die(level):
    state = table(
        west={"dice": [4, 8], "base_damage": 1},
        east={"at": "W", "dice": [10]},
        turn=1,
        phase="defend",
        came_from="Y1",
        attack=[10],
    )
    assert choice(level, state) == "load d4 d8"


@each_level
def test_spends_its_last_fuel_on_reaching_a_site(level):
    state = table(west={"at": "Y2", "fuel": 1, "haul_scrap": ["wood"]}, nodes={"G2": {"scrap": ["resin"]}})
    assert choice(level, state) == "move Y3"


@each_level
def test_pulls_back_on_its_last_hp_with_a_haul(level):
    state = table(
        west={"at": "G2", "hp": 1, "fuel": 3, "dice": [6], "haul_scrap": ["resin"]},
        nodes={"G2": {"mob": "reactor-wyrm", "scrap": ["wood"]}},
        phase="fight",
        came_from="Y2",
        thrown=True,
    )
    assert choice(level, state) == "retreat"


def test_pilot_risks_no_die_on_a_sure_hit():
    state = table(
        west={"at": "G1", "dice": [6]}, nodes={"G1": {"mob": "rust-mite"}}, phase="fight", came_from="W"
    )
    assert choice("pilot", state) == "load none"


def test_the_lower_the_level_the_more_often_it_strays_from_the_best_way():
    states = [
        step.state for seed in range(3) for step in random_game(seed)[:40] if step.state.phase == "move"
    ]
    best = [str(rank(state, budget=0)[0].action) for state in states]
    kept = {
        level: sum(choice(level, state) == move for state, move in zip(states, best, strict=True))
        for level in ("rookie", "pilot")
    }
    assert kept["rookie"] < kept["pilot"] < len(states)


@cache
def games_of(name):
    return [play_game(box(), (name, "pilot"), seed) for seed in range(14)]


@pytest.mark.parametrize("name", ["rookie", "pilot:hoarder"])
def test_a_weak_rival_keeps_to_its_plan_and_seldom_steps_idly_back(name):
    idle = 0
    for steps in games_of(name):
        moves = [
            (state.mover.at, action.to, action.to in FIELD and action.to not in state.nodes)
            for state, action, _ in decisions(steps)
            if state.turn == 0 and state.phase == "move" and DISTANCE[state.mover.at][state.mechs[1].at] > 2
        ]
        idle += sum(one[2] and then[2] and one[:2] == then[1::-1] for one, then in pairwise(moves))
    assert idle <= 3


@pytest.mark.parametrize("name", RIVALS)
def test_no_style_or_error_passes_up_a_sure_win(name):
    cell = table(west={"at": "Y2", "cells": TWO_CELLS}, nodes={"G2": {"scrap": ["resin", "resin"]}})
    strike = table(west={"at": "Y5"}, east={"at": "G2", "base_damage": 1}, nodes={"Y4": {"scrap": ["resin"]}})
    for luck in map(Seeded, "abc"):
        assert [str(player_for(name)(state, luck)) for state in (cell, strike)] == ["move Y3", "move E"]


def tally(style):
    """What pilot does in this style, over some games against the all-rounder."""
    done = Counter()
    for steps in games_of(styled("pilot", style)):
        for step in steps:
            done.update(type(event) for event in step.events if getattr(event, "seat", None) == 0)
    return done


def test_each_style_does_most_what_it_is_named_for():
    assert tally("raider")[Struck] > tally("hunter")[Struck] + tally("hoarder")[Struck]
    assert tally("hunter")[Clashed] > tally("hoarder")[Clashed]
    assert tally("hoarder")[Closed] > max(tally("hunter")[Closed], tally("raider")[Closed])


def test_pilot_goes_for_the_base_when_the_count_is_lost():
    rich = {"dice": [4], "scrap": ["resin", "resin", "metal", "metal"], "base_damage": 1, "at": "G2"}
    state = table({"at": "Y3", "fuel": 3, "dice": [20]}, rich, phase="site", round=20)
    assert choice("pilot", state) == "press"


def test_the_same_seed_gives_the_same_game_in_any_process():
    script = (
        "from tui_salvage.ai.arena.games import play_game\n"
        "from tui_salvage.assets import builtin_components\n"
        "for step in play_game(builtin_components(), ('rookie', 'pilot'), 5): print(step.action, step.events)"
    )
    games = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in ("1", "2")
    ]
    assert b"Ended" in games[0]
    assert games[0] == games[1]
