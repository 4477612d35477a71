import pytest

from tests.tables import random_game, table
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Close, Install, Load, Move, legal_actions
from tui_salvage.engine.foresight import load_odds


@pytest.mark.parametrize(
    ("seat", "at", "to"),
    [(0, "W", "Y1"), (0, "G1", "G2"), (0, "B3", "B4"), (0, "G5", "E"), (1, "E", "Y5"), (1, "B2", "B1")],
)
def test_straight_on_whatever_lies_there(seat, at, to):
    mechs = [None, None]
    mechs[seat] = {"at": at}
    nodes = {} if to == "E" else {to: {"mob": "reactor-wyrm"}}
    assert habit(table(*mechs, nodes, turn=seat)) == Move(to)


def test_close_and_the_first_card():
    assert habit(table({"at": "G3", "cells": ["green"]}, phase="site")) == Close()
    mods = sorted(table().unseen)
    assert habit(table(phase="install", offer=mods[:2])) == Install(mods[0])
    assert habit(table({"mods": mods[2:8]}, phase="install", offer=mods[:2])) == Install(mods[0], mods[2])


@pytest.mark.parametrize("seed", range(10))
def test_habit_is_legal_and_throws_a_load_that_can_hit(seed):
    for step in random_game(seed)[:-1]:
        state, action = step.state, habit(step.state)
        assert action in legal_actions(state)
        if state.phase in ("fight", "attack", "defend"):
            odds = [load_odds(state, load.dice) for load in legal_actions(state) if isinstance(load, Load)]
            assert load_odds(state, action.dice) > 0 or not any(odds)
