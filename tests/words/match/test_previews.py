import pytest

from tests.tables import box, random_game, table
from tui_salvage.engine import legal_actions, parse_action
from tui_salvage.engine.components import Mob
from tui_salvage.printable import printable
from tui_salvage.words.match.ending import explanation
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.prose import tell_game
from tui_salvage.words.names import percent


def told(state, notation):
    return preview(state, parse_action(notation))


def test_a_fight_gives_its_odds_and_the_dice_at_stake():
    state = table({"at": "G1", "hp": 1, "dice": [6]}, nodes={"G2": {"mob": "scrap-hound", "dice": [12]}})
    move = told(state, "move G2")
    assert move.gist == "Scrap Hound: 69% to win d12"
    assert move.detail == "With d6, 83% to hit."
    assert move.warning == "A miss collapses you, and costs 1 HP and d6."


def test_a_clash_gives_its_odds_prize_and_price():
    state = table({"at": "Y2", "dice": [6], "cells": ["green"]}, {"at": "G2", "dice": [4], "cells": ["blue"]})
    move = told(state, "move G2")
    assert move.gist == "Clash: 58% to win blue cell"
    assert move.detail == "That is with d6. Losing costs d6, a cell and a turn."


@pytest.mark.parametrize(
    ("at", "fuel", "notation", "warning"),
    [
        ("Y2", 3, "move Y1", ""),
        ("Y2", 2, "move Y1", "1 FUEL left: can get home, but not close."),
        ("Y2", 1, "move Y1", "Out of FUEL: you lose the haul."),
        ("Y2", 1, "move Y3", ""),
        ("Y1", 1, "move W", ""),
        ("Y3", 1, "press", "1 FUEL left: too little to close or get home."),
        ("Y3", 2, "press", ""),
    ],
)
def test_fuel_warnings(at, fuel, notation, warning):
    state = table({"at": at, "fuel": fuel, "haul_dice": [4]}, phase="site" if at == "Y3" else "move")
    assert told(state, notation).warning == warning


def test_a_mob_that_refuels_lifts_the_warning():
    assert not told(
        table({"at": "G1", "fuel": 1, "dice": [20]}, nodes={"G2": {"mob": "tanker-drone"}}), "move G2"
    ).warning


def test_winning_moves_say_so():
    assert told(table({"at": "Y2", "cells": ["green", "blue"]}), "move Y3").detail == "This wins by cells."
    assert told(table({"at": "Y5"}, {"at": "G1", "base_damage": 1}), "move E").detail == "This wins by raid."


@pytest.mark.parametrize("seed", range(12))
def test_every_choice_event_and_ending_of_a_game_has_words(seed):
    steps = random_game(seed)
    cast = Cast.of(("human", "pilot"))
    previews = [preview(step.state, action) for step in steps for action in legal_actions(step.state)]
    assert all(choice.label and choice.gist and (choice.detail or choice.warning) for choice in previews)
    assert all(line.text[0].isupper() for line in tell_game(steps, cast))
    assert explanation(steps[-1].state, cast).endswith(".")


def test_only_a_certainty_is_called_one():
    assert [percent(odds) for odds in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_control_codes_are_spelled_out_and_the_rest_is_kept():
    assert printable("é雨[/x]\x1b[2J\n") == "é雨[/x]\\x1b[2J\\n"


def test_a_fight_on_the_last_fuel_does_not_read_as_a_win():
    state = table({"at": "G1", "fuel": 1, "dice": [20]}, nodes={"G2": {"mob": "wire-rat"}})
    assert told(state, "move G2").gist == "Collapse, even if you win there"


def test_staying_beside_the_rival_is_pointed_out():
    state = table({"at": "G3", "cells": ["green"]}, {"at": "G4"}, phase="site")
    assert told(state, "press").detail.endswith("The rival can attack you there.")
    state = table({"at": "G3", "cells": ["green"]}, {"at": "G4", "cells": ["blue", "yellow"]}, phase="site")
    assert told(state, "press").warning == "The rival can then win at G3."


def test_a_long_name_leaves_room_for_the_odds():
    mobs = {"rat": Mob(rank="weak", threat=3, name="Great Crested Wire Rat of the Looms")}
    state = table({"at": "G1", "dice": [6]}, nodes={"G2": {"mob": "rat"}}, components=box(mobs=mobs))
    assert told(state, "move G2").gist == "Looms: 100% to win"
