import pytest

from tests.engine.support import clash, every, kinds, only
from tests.tables import play, table
from tui_salvage.engine import Result, legal_actions
from tui_salvage.engine.events import Threw, TurnCame, WonClash
from tui_salvage.engine.state import Contents

NO_DICE = ("load none", "load none")
DRAW = ["twin-feed", "drop-tank"]


def test_the_attacker_loads_any_number_of_dice_in_the_open_and_then_the_defender():
    state = table({"at": "G1", "dice": [4, 6], "haul_dice": [20]}, {"at": "G2", "dice": [8, 10]})
    state = play(state, "move G2").state
    assert (state.phase, state.actor, len(legal_actions(state))) == ("attack", 0, 8)
    state = play(state, "load d4 d6 d20").state
    assert (state.phase, state.actor, state.attack) == ("defend", 1, (4, 6, 20))
    assert list(map(str, legal_actions(state))) == ["load none", "load d8", "load d10", "load d8 d10"]


@pytest.mark.parametrize(("faces", "winner"), [([4, 3], 0), ([3, 3], 1), ([2, 3], 1)])
def test_the_higher_total_wins_and_a_tie_goes_to_the_defender(faces, winner):
    step = play(clash({"dice": [6]}, {"dice": [8]}), "load d6", "load d8", luck=faces)
    assert only(step, WonClash).seat == winner


def test_a_tie_goes_to_seat_0_when_it_defends():
    step = play(clash({"dice": [6]}, {"dice": [8]}, turn=1), "load d8", "load d6", luck=[3, 3])
    assert only(step, WonClash).seat == 0


def test_a_side_that_loads_nothing_still_adds_strength_and_bonuses():
    step = play(clash({"dice": [6]}, {"mods": ["blast-shield"]}), "load d6", "load none", luck=[3])
    assert ([threw.total for threw in every(step, Threw)], only(step, WonClash).seat) == ([5, 5], 1)
    step = play(clash({"mods": ["ram-prow"]}, {"dice": [8]}), "load none", "load d8", luck=[2])
    assert ([threw.total for threw in every(step, Threw)], only(step, WonClash).seat) == ([5, 4], 0)


@pytest.mark.parametrize(("circle", "winner"), [(True, 0), (False, 1)])
@pytest.mark.parametrize("mods", [([], ["blast-shield"]), (["ram-prow"], [])])
def test_with_no_dice_one_flip_decides_and_bonuses_do_not_count(circle, winner, mods):
    step = play(clash({"mods": mods[0]}, {"mods": mods[1]}), *NO_DICE, luck=[circle])
    assert only(step, WonClash).seat == winner


def test_a_winning_attacker_takes_the_last_cell_and_the_dropped_haul():
    east = {"fuel": 1, "hp": 1, "dice": [4, 8], "haul_dice": [10, 12], "haul_scrap": ["wood"]}
    state = clash({"hp": 2, "dice": [20]}, {**east, "cells": ["blue", "green"]})
    state = play(state, "load d20", "load d8 d10", luck=[20, 1, 1]).state
    west = {"at": "G2", "hp": 2, "dice": [20], "haul_dice": [12], "haul_scrap": ["wood"], "cells": ["green"]}
    assert state == table(west, {"dice": [4], "cells": ["blue"], "reboot": 1}, round=2)


def test_a_winning_defender_takes_even_a_lone_cell_but_picks_up_nothing():
    state = clash({"fuel": 0, "dice": [6], "haul_dice": [4], "cells": ["blue"]}, {"dice": [8]})
    state = play(state, "load d6", "load d8", luck=[1, 8]).state
    east = {"at": "G2", "dice": [8], "cells": ["blue"]}
    assert state == table({"reboot": 2}, east, {"G2": {"dice": [4]}}, turn=1)


@pytest.mark.parametrize(("circle", "site_cells"), [(True, ()), (False, ("green",))])
def test_only_a_winning_attacker_takes_the_cell_of_the_site(circle, site_cells):
    state = clash({"cells": ["blue"]}, {"cells": ["yellow"], "mods": ["cell-cradle"]}, at="G3")
    assert play(state, *NO_DICE, luck=[circle]).state.site_cells == site_cells


@pytest.mark.parametrize(("circle", "winner"), [(True, 0), (False, 1)])
def test_a_third_cell_from_a_clash_wins_at_once_for_either_side(circle, winner):
    state = clash({"cells": ["blue", "green"]}, {"cells": ["yellow"]}, nodes={"G2": {"mob": "rust-mite"}})
    if winner:
        state = clash({"cells": ["yellow"]}, {"cells": ["blue", "green"]})
    assert play(state, *NO_DICE, luck=[circle]).state.result == Result(winner, "cells")


def test_the_clash_comes_first_and_a_mob_then_guards_the_dropped_haul():
    state = table({"at": "G1"}, {"at": "G2", "haul_dice": [4]}, {"G2": {"mob": "hull-crab"}})
    state = play(state, "move G2", *NO_DICE, luck=[True]).state
    assert (state.phase, state.came_from, state.thrown) == ("fight", "G1", False)
    assert state.nodes == {"G2": Contents("hull-crab", dice=(4,))}


def test_a_winner_on_its_last_fuel_collapses_after_the_clash():
    assert "Collapsed" in kinds(play(clash({"fuel": 0}), *NO_DICE, luck=[True]))


def test_a_raider_that_beats_the_owner_takes_its_haul_and_strikes():
    state = table({"at": "G5"}, {"haul_scrap": ["wood"]})
    state = play(state, "move E", *NO_DICE, luck=[True, *DRAW]).state
    assert (state.mechs[1].base_damage, state.mechs[0].scrap) == (1, ("wood",))


def test_a_raider_that_loses_drops_its_haul_on_the_camp():
    state = play(table({"at": "G5", "haul_dice": [4]}), "move E", *NO_DICE, luck=[False]).state
    assert (state.mechs[1].base_damage, state.nodes) == (0, {"E": Contents(dice=(4,))})
    assert play(state, "move G5", "move E").state.mechs[1].haul_dice == (4,)


@pytest.mark.parametrize(
    ("circle", "moves", "turns"),
    [
        (True, ["move G1"], [(1, 1, 1), (0, 2, 0), (1, 2, 0)]),
        (False, ["move Y2", "move B2"], [(1, 1, 0), (0, 2, 1), (1, 2, 0), (0, 3, 0)]),
    ],
)
def test_the_loser_loses_exactly_one_turn(circle, moves, turns):
    step = play(clash(), *NO_DICE, *moves, luck=[circle])
    assert [(turn.seat, turn.round, turn.reboot) for turn in every(step, TurnCame)] == turns


@pytest.mark.parametrize("reboot", [1, 2])
def test_a_rebooting_mecha_cannot_defend(reboot):
    step = play(table({"at": "G5"}, {"reboot": reboot}), "move E", luck=DRAW)
    assert kinds(step) == ["Moved", "Struck", "Closed", "Drew"]
