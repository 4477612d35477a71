import pytest

from tests.engine.support import FULL_WEST, SIX_MODS, kinds, only, west_after
from tests.tables import blank_seeding, box, play, table
from tui_salvage.engine import Result, legal_actions
from tui_salvage.engine.events import Collapsed
from tui_salvage.engine.state import Contents

DRAW = ["twin-feed", "drop-tank"]


def test_a_move_costs_1_fuel_and_the_round_advances_after_both_turns():
    state = play(table(), "move Y1").state
    assert (state.mechs[0].at, state.mechs[0].fuel, state.turn, state.round) == ("Y1", 5, 1, 1)
    state = play(state, "move B5").state
    assert (state.mechs[1].at, state.mechs[1].fuel, state.turn, state.round) == ("B5", 5, 0, 2)


def test_fuel_stops_at_0_when_breaking_off():
    state = table({"at": "G2", "fuel": 1}, nodes={"G2": {"mob": "wire-rat"}})
    assert play(state, "move G3", luck=DRAW).events[0].fuel == 1


def test_loot_is_picked_up_as_haul():
    state = play(table(nodes={"G1": {"dice": [4, 20], "scrap": ["wood"]}}), "move G1").state
    mech = state.mechs[0]
    assert (mech.haul_dice, mech.haul_scrap, mech.dice, mech.scrap) == ((4, 20), ("wood",), (), ())
    assert not state.nodes


def test_a_mecha_does_not_pick_up_what_lies_under_it():
    step = play(table({"at": "G1"}, nodes={"G1": {"dice": [4]}}), "move G2")
    assert step.state.nodes == {"G1": Contents(dice=(4,))}


def test_a_site_gives_its_cell_and_a_choice():
    state = play(table({"at": "Y2", "cells": ["blue"]}), "move Y3").state
    assert (state.mechs[0].cells, state.site_cells) == (("blue", "yellow"), ("green",))
    assert [str(action) for action in legal_actions(state)] == ["close", "press"]


def test_an_emptied_site_can_still_close_a_run():
    state = play(table({"at": "Y2"}, {"cells": ["yellow"]}), "move Y3").state
    assert (state.phase, state.mechs[0].cells) == ("site", ())


def test_pressing_on_ends_the_turn_and_changes_nothing_else():
    west = {"at": "Y3", "fuel": 2, "hp": 1, "haul_dice": [4]}
    assert play(table(west, phase="site"), "press").state == table(west, turn=1)


def test_the_third_cell_wins_at_once_even_on_the_last_fuel():
    step = play(table({"at": "G2", "fuel": 1, "cells": ["blue", "yellow"]}), "move G3")
    assert kinds(step) == ["Moved", "FoundCell", "Ended"]
    assert (step.state.result, legal_actions(step.state)) == (Result(0, "cells"), ())


def test_the_last_fuel_closes_the_run_on_a_site():
    state = play(table({"at": "G2", "fuel": 1, "haul_scrap": ["wood"]}), "move G3", luck=DRAW).state
    assert (state.phase, state.mover.scrap, state.mover.cells) == ("install", ("wood",), ("green",))


def test_walking_home_refills_even_from_0_fuel_and_banks_nothing():
    mech = west_after(table({"at": "G1", "fuel": 1, "hp": 1, "haul_scrap": ["wood"]}), "move W")
    assert (mech.fuel, mech.hp, mech.haul_scrap, mech.scrap) == (6, 4, ("wood",), ())


def test_the_last_fuel_resolves_a_field_node_and_then_collapses():
    west = {"at": "G1", "fuel": 1, "hp": 2, "dice": [6], "haul_dice": [4], "scrap": ["resin"]}
    step = play(table(west, nodes={"G2": {"scrap": ["wood"]}}), "move G2")
    assert kinds(step) == ["Moved", "PickedUp", "Collapsed", "Dropped", "Restarted", "TurnCame"]
    assert only(step, Collapsed) == Collapsed(0, "G2", "fuel")
    dropped = {"G2": {"dice": [4], "scrap": ["wood"]}}
    assert step.state == table({"dice": [6], "scrap": ["resin"]}, nodes=dropped, turn=1)


@pytest.mark.parametrize("cells", [["blue"], ["blue", "green"], ["green", "blue"]])
def test_a_collapse_sends_the_cell_gained_last_back_to_its_site(cells):
    state = play(table({"at": "G1", "fuel": 1, "cells": cells}), "move G2").state
    assert state == table({"cells": cells[:-1]}, turn=1)


@pytest.mark.parametrize("fuel", [1, 3])
def test_a_raid_strikes_for_1_and_closes_the_run(fuel):
    state = table({"at": "G5", "fuel": fuel, "haul_dice": [4]}, {"at": "B4"})
    step = play(state, "move E", luck=DRAW)
    assert kinds(step) == ["Moved", "Struck", "Closed", "Drew"]
    assert [mech.base_damage for mech in step.state.mechs] == [0, 1]
    assert (step.state.mover.at, step.state.mover.dice) == ("W", (4,))


def test_a_full_base_track_wins():
    state = table({"at": "B2", "base_damage": 1}, {"at": "G1"}, turn=1)
    assert play(state, "move W").state.result == Result(1, "raid")


def test_the_base_track_comes_from_the_components():
    state = table({"at": "G5"}, {"at": "B4", "base_damage": 1}, components=box(base_track=3))
    assert play(state, "move E", luck=DRAW).state.result is None


# Closing a run


def test_closing_banks_refills_and_draws_two_cards():
    west = {"at": "G3", "fuel": 2, "hp": 1, "dice": [8], "haul_dice": [4], "haul_scrap": ["metal"]}
    state = play(table(west, phase="site"), "close", luck=DRAW).state
    assert state == table({"dice": [4, 8], "scrap": ["metal"]}, phase="install", offer=DRAW)
    assert {str(action) for action in legal_actions(state)} == {"install twin-feed", "install drop-tank"}


def test_installing_puts_the_other_card_under_then_rearms_then_reseeds():
    state = table({"dice": [4]}, phase="install", offer=DRAW, under=["ram-prow"])
    state = play(state, "install drop-tank", luck=["G1", 3, *blank_seeding(0)[2:]]).state
    west = {"dice": [4, 6], "mods": ["drop-tank"], "fuel": 7}
    assert state == table(west, nodes={"G1": {"dice": [8]}}, under=["ram-prow", "twin-feed"], turn=1)


def test_an_empty_supply_gives_no_die():
    state = table(east={"dice": [4, 6, 8, 10, 12, 20]}, nodes=FULL_WEST, phase="install", offer=DRAW)
    assert west_after(state, "install twin-feed").ammo == ()


def test_a_seventh_mod_replaces_one_which_leaves_the_game():
    state = table({"mods": SIX_MODS}, nodes=FULL_WEST, phase="install", offer=["siege-rack", "wing-drone"])
    assert len(legal_actions(state)) == 12
    after = play(state, "install siege-rack over drop-tank").state
    assert ("drop-tank" in after.box_in_play.mods, after.under) == (False, ("wing-drone",))
    assert (len(after.mechs[0].mods), after.mechs[0].fuel) == (6, 6)
    assert after.mechs[0].rig.points == state.mechs[0].rig.points - 5


def test_a_sixth_mod_replaces_nothing():
    state = table({"mods": SIX_MODS[:5]}, phase="install", offer=["siege-rack"])
    assert [str(action) for action in legal_actions(state)] == ["install siege-rack"]


@pytest.mark.parametrize(
    ("unseen", "under", "offer", "left"),
    [
        (DRAW, ["ram-prow"], {*DRAW}, ("ram-prow",)),
        (["twin-feed"], ["wing-drone", "ram-prow"], {"twin-feed", "wing-drone"}, ("ram-prow",)),
        ([], ["wing-drone", "ram-prow", "drop-tank"], {"wing-drone", "ram-prow"}, ("drop-tank",)),
        (["twin-feed"], [], {"twin-feed"}, ()),
        ([], ["ram-prow"], {"ram-prow"}, ()),
    ],
)
def test_unseen_cards_come_first_and_then_those_under_the_deck_in_order(unseen, under, offer, left):
    state = play(table({"at": "G3"}, phase="site", unseen=unseen, under=under), "close", luck=unseen).state
    assert (set(state.offer), state.under, state.unseen) == (offer, left, ())


def test_an_empty_deck_skips_the_install():
    step = play(table({"at": "G3"}, nodes=FULL_WEST, phase="site", unseen=[]), "close")
    assert kinds(step) == ["Closed", "Rearmed", "TurnCame"]
