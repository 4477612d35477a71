import pytest

from tests.engine.support import fight
from tests.tables import box, random_game, table
from tui_salvage.engine.position import PositionError, from_position, to_position


def test_a_position_has_the_documented_shape():
    state = fight("scrap-hound", wounds=1, loot={"dice": [20]}, fuel=4, dice=[6], haul_scrap=["wood"])
    position = to_position(state)
    assert position.pop("unseen") == sorted(box().mods)
    assert position.pop("mechs")[0] == {
        "at": "G2", "fuel": 4, "hp": 4, "dice": [6], "haul_dice": [], "scrap": [], "haul_scrap": ["wood"],
        "mods": [], "cells": [], "base_damage": 0, "reboot": 0,
    }  # fmt: skip
    assert position == {
        "round": 1, "turn": 0, "phase": "fight", "came_from": "G1", "thrown": False, "attack": [],
        "offer": [], "nodes": {"G2": {"mob": "scrap-hound", "wounds": 1, "dice": [20], "scrap": []}},
        "site_cells": ["green", "yellow", "blue"], "under": [], "result": None,
    }  # fmt: skip


@pytest.mark.parametrize("seed", range(5))
def test_every_position_of_a_game_reads_back_as_the_same_state(seed):
    for step in random_game(seed):
        assert from_position(to_position(step.state), box()) == step.state


def test_only_cells_and_the_cards_under_the_deck_are_ordered():
    pieces = {"dice": [4, 6], "scrap": ["wood", "metal"], "mods": ["drop-tank", "twin-feed"]}
    assert table(pieces) == table({key: listed[::-1] for key, listed in pieces.items()})
    assert table({"cells": ["blue", "green"]}) != table({"cells": ["green", "blue"]})
    assert table(under=["ram-prow", "twin-feed"]) != table(under=["twin-feed", "ram-prow"])


@pytest.mark.parametrize("data", [None, [], {}, "move"])
def test_other_data_is_refused(data):
    with pytest.raises(PositionError, match="not a position"):
        from_position(data, box())


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"west": {"at": "Z9"}}, "Z9"),
        ({"west": {"dice": [7]}}, "dice"),
        ({"west": {"fuel": -1}}, "fuel"),
        ({"west": {"hp": 0}}, "hp"),
        ({"west": {"reboot": -1}}, "reboot"),
        ({"west": {"base_damage": -1}}, "base_damage"),
        ({"round": 0}, "round"),
        ({"round": 25}, "round 25"),
        ({"west": {"dice": [6]}, "east": {"haul_dice": [6]}}, "die 6"),
        ({"west": {"scrap": ["wood"] * 3}}, "chip 'wood'"),
        ({"west": {"cells": ["blue"]}, "east": {"cells": ["blue"]}}, "cell 'blue'"),
        ({"west": {"cells": ["blue"]}, "site_cells": ["blue"]}, "cell 'blue'"),
        ({"under": ["moon-boots"]}, "mod 'moon-boots'"),
        ({"nodes": {"G1": {"mob": "dragon"}}}, "mob 'dragon'"),
        ({"nodes": {"G1": {"mob": "wire-rat", "wounds": 1}}}, "G1 cannot have 1 wound"),
        ({"nodes": {"G1": {"mob": "wire-rat", "wounds": -1}}}, "G1 cannot have -1 wound"),
        ({"nodes": {"G3": {"mob": "wire-rat"}}}, "no mob can stand on G3"),
        ({"phase": "fight", "came_from": "G1"}, "a fight needs"),
        ({"west": {"at": "G1"}, "nodes": {"G1": {"mob": "wire-rat"}}, "phase": "fight"}, "a fight needs"),
        ({"phase": "attack", "came_from": "G1"}, "a clash needs"),
        ({"attack": [6]}, "the attacker does not hold"),
        ({"phase": "site"}, "wreck site"),
        ({"phase": "install"}, "offer"),
        ({"phase": "over"}, "result"),
        ({"result": {"winner": 0, "by": "raid"}}, "result"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(keys, why):
    with pytest.raises(PositionError, match=why):
        table(**keys)
