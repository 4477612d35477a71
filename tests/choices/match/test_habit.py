import pytest

from tests.tables import box, random_game, table
from tui_salvage.choices.match.habit import habit
from tui_salvage.engine import Close, Install, Load, Move, legal_actions
from tui_salvage.engine.foresight import load_odds
from tui_salvage.words.match.previews import preview


@pytest.mark.parametrize(
    ("seat", "at", "to"),
    [(0, "W", "Y1"), (0, "G1", "G2"), (0, "B3", "B4"), (0, "G5", "E"), (1, "E", "Y5"), (1, "B2", "B1")],
)
def test_straight_on_even_into_a_mob(seat, at, to):
    mechs = [None, None]
    mechs[seat] = {"at": at}
    mechs[1 - seat] = {"at": "G3"}
    nodes = {} if to == "E" else {to: {"mob": "hull-crab"}}
    assert habit(table(*mechs, nodes, turn=seat)) == Move(to)


def test_it_leaves_a_move_that_lets_the_rival_win():
    state = table({"at": "G1", "cells": ["green"]}, {"at": "Y2", "cells": ["blue", "yellow"]})
    assert preview(state, Move("G2")).warning == "The rival can then win at G2."
    assert habit(state) == Move("W")


@pytest.mark.parametrize(("die", "attacks"), [(4, False), (20, True)])
def test_it_attacks_only_at_even_odds_or_better(die, attacks):
    state = table({"at": "Y1", "dice": [die]}, {"at": "Y2", "dice": [8]})
    assert (habit(state) == Move("Y2")) == attacks


def test_a_poor_attack_comes_before_a_lost_game():
    state = table({"at": "G1", "dice": [4]}, {"at": "Y1", "dice": [8]}, components=box(base_track=1))
    assert habit(state) == Move("Y1")


@pytest.mark.parametrize("seed", range(5))
def test_it_rests_on_no_marked_move_while_a_quiet_one_is_left(seed):
    for state in (step.state for step in random_game(seed) if step.state.phase == "move"):
        told = {move: preview(state, move) for move in legal_actions(state)}
        if any(not (one.warning or "Clash" in one.gist) for one in told.values()):
            assert not told[habit(state)].warning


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


def test_it_rests_on_a_likely_win_even_off_the_straight_way():
    state = table({"at": "G2", "dice": [20], "cells": ["green", "blue"]}, {"at": "Y2", "cells": ["yellow"]})
    assert habit(state) == Move("Y2")
