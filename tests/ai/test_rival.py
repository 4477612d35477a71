"""The misjudgements and habits that make a level or a style."""

import pytest

from tests.tables import table
from tui_salvage.ai import rival
from tui_salvage.ai.levels import Level, Style
from tui_salvage.ai.search import Evaluation
from tui_salvage.engine import Move, Press, Seeded

TWO_CELLS = ["green", "blue"]


def judged(state, to, style=None, **level):
    """What a rival makes of a move that is worth 50%."""
    player = rival.Rival(Level(about="", budget=0, **level), style or Style(about=""))
    with pytest.MonkeyPatch.context() as patch:
        choices = [Evaluation(Move(node), 0.5, 0.5, None) for node in to]
        patch.setattr(rival, "search", lambda *_, **__: choices)
        return player(state, Seeded("test")).to


@pytest.mark.parametrize(
    ("habit", "west", "east", "moves"),
    [
        ("raid", {"at": "Y4", "fuel": 2}, {"at": "G1"}, ["Y5"]),
        ("raid", {"at": "Y4", "fuel": 1}, {"at": "G1"}, []),
        ("hunt", {"at": "G2"}, {"at": "G4"}, ["G3"]),
        ("hunt", {"at": "G1"}, {"at": "G5"}, []),
        ("", {"at": "Y4"}, {"at": "Y5"}, []),
    ],
)
def test_a_habit_favours_the_moves_towards_a_goal_that_is_in_reach(habit, west, east, moves):
    assert rival.habitual(habit, table(west, east)) == list(map(Move, moves))


def test_a_raider_presses_on_from_a_site():
    assert rival.habitual("raid", table({"at": "Y3", "fuel": 3}, phase="site", site_cells=[])) == [Press()]


@pytest.mark.parametrize(
    ("west", "east", "more", "expected"),
    [
        ({}, {}, {}, False),
        ({}, {}, {"round": 24}, True),
        ({"at": "G4", "base_damage": 1}, {"at": "B2"}, {}, True),
        ({"at": "G4"}, {"at": "B2"}, {}, False),
        ({}, {"at": "Y5", "cells": TWO_CELLS}, {}, True),
        ({}, {"cells": TWO_CELLS}, {}, False),
    ],
)
def test_danger_is_a_loss_within_two_moves_or_the_last_round(west, east, more, expected):
    assert rival._is_in_danger(table(west, east, **more)) == expected


def test_greed_goes_for_the_most_loot_but_not_into_a_fight_with_no_dice():
    nodes = {"B1": {"scrap": ["cardboard"]}, "G1": {"scrap": ["cardboard"], "dice": [20]}}
    assert judged(table({"dice": [6]}, nodes=nodes), ["Y1", "B1", "G1"], greed=0.3) == "G1"
    nodes["G1"] |= {"mob": "hull-crab"}
    assert judged(table(nodes=nodes), ["Y1", "G1", "B1"], greed=0.3) == "B1"


def test_focus_takes_away_greed_in_the_last_round():
    nodes = {"G1": {"scrap": ["resin"]}}
    assert judged(table(nodes=nodes, round=23), ["Y1", "G1"], greed=1, focus=1) == "G1"
    assert judged(table(nodes=nodes, round=24), ["Y1", "G1"], greed=1, focus=1) == "Y1"


def test_of_equal_moves_it_avoids_an_aimless_one():
    assert judged(table({"at": "Y2", "fuel": 4}), ["Y1", "G2"]) == "G2"
    assert judged(table({"at": "G2", "fuel": 3}), ["Y2", "G3"]) == "G3"
    assert judged(table({"at": "Y2", "fuel": 4}, nodes={"Y1": {"scrap": ["wood"]}}), ["Y1", "G2"]) == "Y1"
