"""What every level sees, and where rookie and pilot differ."""

import os
import subprocess
import sys

import pytest

from tests.tables import box, table
from tui_salvage.ai.levels import LEVELS, player_for
from tui_salvage.engine import Seeded
from tui_salvage.engine.components import Mod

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
    loot = {"G2": {"scrap": ["resin"]}}
    east = {"at": "G1", "cells": TWO_CELLS, "dice": [20]}
    assert choice("pilot", table(west, east | {"at": "E"}, loot)) == "move G2", "the loot should tempt"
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


def test_only_rookie_spends_turns_on_a_detour_for_one_chip():
    state = table(
        west={"at": "Y2", "fuel": 4},
        nodes={"Y1": {"scrap": ["chipboard"]}, "G1": {"scrap": ["cardboard"]}},
        east={"cells": ["yellow"]},
    )
    assert choice("pilot", state) != "move Y1"
    assert choice("rookie", state) == "move Y1"


def test_mods_are_judged_by_their_effects_and_only_pilot_reads_the_points():
    mods = {"trophy": Mod(points=5), "scope": Mod(vs_mob=1)}
    state = table(components=box(mods=mods), phase="install", offer=list(mods))
    assert choice("pilot", state) == "install trophy"
    assert choice("rookie", state) == "install scope"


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


def test_only_rookie_finds_its_d20_too_good_to_use():
    state = table(
        west={"at": "G1", "hp": 2, "dice": [20]},
        nodes={"G1": {"mob": "wire-rat", "scrap": ["resin"]}},
        phase="fight",
        came_from="W",
    )
    assert choice("pilot", state) == "load d20"
    assert choice("rookie", state) == "load none"
