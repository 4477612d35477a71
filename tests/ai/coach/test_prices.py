import pytest

from tests.tables import table
from tui_salvage.ai.coach.goals import RoutesAfter
from tui_salvage.ai.coach.prices import Prices
from tui_salvage.engine import Close, Move
from tui_salvage.engine.lookahead import Lookahead


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("gain", [{"dice": (20,)}, {"cells": ("green",)}, {"scrap": ("metal",)}])
def test_a_thing_is_worth_having_and_worth_denying(seat, gain):
    state = table({"dice": [6]}, {"dice": [8]}, turn=seat, round=12)
    prices = Prices(state)
    assert prices.worth(state.with_mech(seat, **gain)) > prices.worth(state)
    assert prices.worth(state.with_mech(1 - seat, **gain)) < prices.worth(state)


def test_a_raid_is_worth_less_than_the_game_and_a_turn_less_than_a_rout():
    state = table({"dice": [6]}, {"dice": [8]}, round=6)
    prices = Prices(state)
    assert 0 < prices.worth(state.with_mech(1, base_damage=1)) - prices.worth(state) < 3
    assert 0 < prices.turn < 2


def way(state, action, goal):
    return RoutesAfter(state, action, Lookahead(state, 1)).to([goal], is_a_race=True)


def test_a_way_begins_with_its_action_and_may_go_home_by_a_close():
    state = table({"at": "Y2", "fuel": 1}, nodes={"G1": {"dice": [20]}})
    assert way(state, Move("Y3"), "G1")[:3] == (("move Y3", "close", "move G1"), "G1", 2)
    assert way(state, Move("G2"), "G1") is None
    at_site = table({"at": "Y3", "fuel": 2}, phase="site", site_cells=["green", "blue"])
    assert way(at_site, Close(), "G1")[:3] == (("close", "move G1"), "G1", 2)


@pytest.mark.parametrize(("rival_at", "is_too_late"), [("G5", False), ("G4", True)])
def test_the_mover_wins_a_race_of_equal_length(rival_at, is_too_late):
    assert way(table({"at": "G1"}, {"at": rival_at}), Move("G2"), "G3").is_too_late == is_too_late
