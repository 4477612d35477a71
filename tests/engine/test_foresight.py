import pytest

from tests.engine.support import clash, fight, kinds, only
from tests.tables import play, random_game, table
from tui_salvage.engine import Load, Move
from tui_salvage.engine.events import WonClash
from tui_salvage.engine.foresight import (
    fuel_to_close,
    fuel_to_get_home,
    moves_on_fuel,
    outcomes,
    turns_left,
    wins_in_reach,
)


def test_the_actors_success_comes_first():
    hit, miss = outcomes(fight("hull-crab", dice=[4]), Load((4,)))
    assert (hit.odds, kinds(hit.step)[1], miss.odds, kinds(miss.step)[1]) == (0.25, "Hit", 0.75, "Missed")
    defending = play(clash(), "load none").state
    assert [only(step, WonClash).seat for _, step in outcomes(defending, Load())] == [1, 0]


def test_a_move_has_one_outcome():
    assert outcomes(table(), Move("G1")) == [(1, play(table(), "move G1"))]


@pytest.mark.parametrize(
    ("at", "mob", "close", "home"),
    [
        ("G1", False, 2, 1),
        ("G1", True, 3, 1),
        ("Y2", False, 1, 2),
        ("Y2", True, 1, 3),
        ("B3", False, 2, 3),
        ("G5", False, 1, 5),
    ],
)
def test_the_fuel_to_close_and_to_get_home(at, mob, close, home):
    state = table({"at": at}, nodes={at: {"mob": "wire-rat"}} if mob else {})
    assert (fuel_to_close(state, 0), fuel_to_get_home(state, 0)) == (close, home)


def test_fuel_is_counted_to_each_seats_own_goals():
    state = table({"at": "B1"}, {"at": "G1"})
    assert (fuel_to_close(state, 1), fuel_to_get_home(state, 1)) == (1, 5)


TWO_CELLS = {"at": "G2", "cells": ["blue", "yellow"]}


@pytest.mark.parametrize(
    ("west", "east", "wins"),
    [
        ({}, {}, {}),
        (TWO_CELLS, {}, {"G3": "cells"}),
        (TWO_CELLS, {"at": "Y2", "cells": ["green"]}, {"Y2": "cells"}),
        (TWO_CELLS, {"at": "Y2", "cells": ["green"], "mods": ["cell-cradle"]}, {}),
        ({"at": "G2", "cells": ["blue"]}, {"at": "G3", "cells": ["yellow"]}, {"G3": "cells"}),
        ({"at": "G5"}, {"at": "B4"}, {}),
        ({"at": "G5"}, {"at": "B4", "base_damage": 1}, {"E": "raid"}),
        ({"at": "G5", "dice": [4]}, {"base_damage": 1, "dice": [20]}, {"E": "raid"}),
        ({"at": "G5"}, {"base_damage": 1, "dice": [20]}, {}),
    ],
)
@pytest.mark.parametrize("turn", [0, 1])
def test_wins_in_reach_whoever_is_to_move(west, east, wins, turn):
    assert wins_in_reach(table(west, east, turn=turn), 0) == wins


def test_the_count_is_no_win_in_reach():
    assert wins_in_reach(table(round=24, turn=1), 1) == {}


def test_no_win_is_in_reach_once_the_game_is_over():
    assert wins_in_reach(play(table(TWO_CELLS), "move G3").state, 0) == {}


@pytest.mark.parametrize("seed", range(20))
def test_turns_left_are_the_moves_made_after_the_last_clash(seed):
    steps = random_game(seed)
    clashes = [number for number, step in enumerate(steps) if step.state.phase == "defend"]
    if steps[-1].state.result.by == "count":
        for number in range(clashes[-1] + 1 if clashes else 0, len(steps)):
            movers = [step.state.turn for step in steps[number:] if step.state.phase == "move"]
            assert [turns_left(steps[number].state, seat) for seat in (0, 1)] == [*map(movers.count, (0, 1))]


@pytest.mark.parametrize(("fuel", "mob", "moves"), [(4, None, 4), (4, "wire-rat", 3), (1, "wire-rat", 1)])
def test_breaking_off_shortens_the_reach(fuel, mob, moves):
    assert moves_on_fuel(table({"at": "G1", "fuel": fuel}, nodes={"G1": {"mob": mob}}), 0) == moves


@pytest.mark.parametrize(("die", "wins"), [(4, {}), (20, {"Y1": "cells"})])
def test_an_attack_that_cannot_beat_the_best_defence_is_no_win_in_reach(die, wins):
    rival = {"at": "Y1", "dice": [6, 8, 10, 12], "cells": ["blue"]}
    assert wins_in_reach(table({"dice": [die], "cells": ["green", "yellow"]}, rival), 0) == wins
