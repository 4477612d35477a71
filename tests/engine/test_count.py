import pytest

from tests.engine.support import clash
from tests.tables import box, play, table
from tui_salvage.engine import Result
from tui_salvage.engine.score import Score, haul_points, score


def test_the_score_sheet_counts_only_what_is_banked():
    banked = {"mods": ["twin-feed", "drop-tank"], "scrap": ["wood", "resin"], "dice": [4, 12]}
    state = table({**banked, "cells": ["blue", "green"], "haul_dice": [20], "haul_scrap": ["metal"]})
    assert score(state, 0) == Score(mods=7, scrap=9, dice=3, cells=10, power=2)
    assert (score(state, 0).total, haul_points(state, 0)) == (31, 9)


def test_points_for_dice_and_scrap():
    assert [score(table({"dice": [die]}), 0).dice for die in (4, 6, 8, 10, 12, 20)] == [1, 1, 1, 2, 2, 4]
    chips = ("cardboard", "chipboard", "wood", "acrylic", "metal", "resin")
    assert [score(table({"scrap": [chip]}), 0).scrap for chip in chips] == [1, 2, 3, 4, 5, 6]


def test_the_rate_for_power_comes_from_the_components():
    assert score(table({"mods": ["siege-rack"]}, components=box(power_points=4)), 0).power == 12


@pytest.mark.parametrize(
    ("west", "east", "winner"),
    [
        ({"dice": [4]}, {"haul_dice": [20]}, 0),
        ({"scrap": ["resin"]}, {"cells": ["blue"]}, 0),
        ({"cells": ["blue"]}, {"scrap": ["resin"]}, 1),
        ({"cells": ["blue"]}, {"scrap": ["metal"]}, 0),
        ({"scrap": ["metal"]}, {"cells": ["blue"]}, 1),
        ({"cells": ["green"]}, {"cells": ["blue"]}, 1),
        ({}, {}, 1),
    ],
)
def test_both_play_the_last_round_then_points_cells_and_the_second_seat_decide(west, east, winner):
    assert play(table(west, east, round=24), "move G1", "move G5").state.result == Result(winner, "count")


def test_round_23_is_not_the_last():
    assert play(table(round=23, turn=1), "move G5").state.result is None


def test_a_lost_last_turn_counts_as_taken():
    state = play(clash({"dice": [4]}, round=24), "load none", "load none", luck=[True]).state
    assert (state.result, state.round) == (Result(0, "count"), 24)


def test_a_run_closed_on_the_last_turn_counts_with_its_mod_and_die():
    state = table({"dice": [6]}, {"at": "G3", "haul_scrap": ["wood"]}, round=24, turn=1, phase="site")
    luck = ["drop-tank", "twin-feed", "G4", 1, "G5", 1, "Y4", 1, "Y5", 1, "B4", 1, "B5", 1]
    state = play(state, "close", "install drop-tank", luck=luck).state
    assert (state.result, score(state, 1).total) == (Result(1, "count"), 10)
