import pytest

from tests.tables import play, random_game, table
from tui_salvage.assets import builtin_components
from tui_salvage.engine import decisions
from tui_salvage.engine.foresight import best_load, load_odds
from tui_salvage.words.match.stakes import attack_now, clash_outlook


@pytest.mark.parametrize("format", ["classic", "rich"])
def test_the_odds_in_sight_are_those_of_the_clash_that_follows(format):
    games = (random_game(seed, builtin_components(format)) for seed in range(6))
    attacks = [
        (state, step.state)
        for game in games
        for state, _, step in decisions(game)
        if step.state.phase == "attack"
    ]
    assert attacks
    for before, met in attacks:
        assert attack_now(before, before.turn).odds == load_odds(met, best_load(met))


def test_the_risk_is_what_a_loss_then_takes():
    west = {
        "at": "G1",
        "cells": ["green", "yellow"],
        "dice": [4, 6],
        "haul_scrap": ["wood"],
        "scrap": ["resin"],
    }
    state = table(west, {"at": "G2", "cells": ["blue"], "dice": [8]})
    assert attack_now(state, 0).risks == ["◆Y, d4 d6, $3", "◆Y, 2 dice, $3", "◆Y, 2 dice", "◆Y"]
    left = play(state, "move G2", "load d4 d6", "load d8", luck=[1, 1, 8]).state.mechs[0]
    assert (left.cells, left.ammo, left.haul_scrap, left.scrap) == (("green",), (), (), ("resin",))
    assert attack_now(state, 1).risks == ["the game"]


def test_a_sure_attack_risks_nothing_and_a_reboot_allows_none():
    assert clash_outlook(table({"dice": [4]}), 0).endswith("100% of clashes, and risks nothing.")
    assert attack_now(table({}, {"reboot": 1}), 0) is None
