import pytest

from tests.tables import box, play, random_game, table
from tui_salvage.engine import legal_actions, parse_action
from tui_salvage.engine.components import Mob, Toll
from tui_salvage.printable import printable
from tui_salvage.words.match.catalogue import catalogue
from tui_salvage.words.match.ending import explanation
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.prose import tell_events, tell_game
from tui_salvage.words.match.stakes import alerts
from tui_salvage.words.names import nickname, percent


def told(state, notation):
    return preview(state, parse_action(notation))


def test_a_fight_gives_its_odds_and_the_dice_at_stake():
    state = table({"at": "G1", "hp": 1, "dice": [6]}, nodes={"G2": {"mob": "scrap-hound", "dice": [12]}})
    move = told(state, "move G2")
    assert move.gist == "Scrap Hound: 69% to win d12; 31% to lose a die"
    assert move.shorter.gist == "Hound: 69% to win d12"
    assert move.shorter.detail == "With d6, 83% to hit. In all, 31% to lose a die."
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
    assert told(state, "move G2").gist == "Wire Rat: a win collapses you"


def test_staying_beside_the_rival_is_pointed_out():
    state = table({"at": "G3", "cells": ["green"]}, {"at": "G4"}, phase="site")
    assert told(state, "press").detail.endswith("The rival can attack you there.")
    state = table({"at": "G3", "cells": ["green"]}, {"at": "G4", "cells": ["blue", "yellow"]}, phase="site")
    assert told(state, "press").warning == "The rival can then win at G3."


def test_a_long_name_leaves_room_for_the_odds():
    mobs = {"rat": Mob(rank="weak", threat=3, name="Great Crested Wire Rat of the Looms")}
    state = table({"at": "G1", "dice": [6]}, nodes={"G2": {"mob": "rat"}}, components=box(mobs=mobs))
    assert told(state, "move G2").gist == "Rat: 100% to win; it guards nothing"


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Scrap Hound", "Hound"),
        ("Quartermaster Automaton Mk II", "Automaton"),
        ("Drone Mk.3", "Drone"),
        ("Sentry Gun X-9", "Gun"),
        ("Grok the Mighty", "Grok"),
        ("The Big Ox", "Ox"),
        ("Twin Feed V2 (broken)", "Feed (broken)"),
        ("R2", "R2"),
        ("光の 剣", "剣"),
    ],
)
def test_a_nickname_is_the_noun(name, short):
    assert nickname(name) == short


@pytest.mark.parametrize(
    ("mob", "effect"),
    [
        ("rust-mite", "-1 HP at once"),
        ("fuel-leech", "a miss -1 FUEL"),
        ("reactor-wyrm", "a miss -2 HP"),
        ("medbay-golem", "a win +3 HP"),
    ],
)
def test_a_moves_row_gives_the_mobs_effect_at_any_length(mob, effect):
    move = told(table({"dice": [20]}, nodes={"G1": {"mob": mob}}), "move G1")
    assert effect in move.gist and move.shorter.gist.endswith(effect)


CAST = Cast.of(("human", "pilot"))
LEECH = {"mob": "fuel-leech", "dice": [12]}


def test_a_miss_that_takes_the_last_fuel_counts_as_a_lost_fight():
    move = told(table({"at": "G1", "fuel": 2, "dice": [6]}, nodes={"G2": LEECH}), "move G2")
    assert move.gist == "Fuel Leech: 69% to win d12; a miss -1 FUEL; 31% to lose a die"
    assert move.warning == "A miss makes a collapse certain."
    move = told(table({"fuel": 2, "dice": [6]}, nodes={"G1": LEECH}), "move G1")
    assert move.warning == "After a miss, pull back or collapse."


def test_a_certain_hit_with_no_fuel_warns_of_the_collapse():
    state = table({"at": "G1", "fuel": 1, "dice": [6]}, nodes={"G2": {"mob": "wire-rat", "dice": [4]}})
    throw = told(play(state, "move G2").state, "load d6")
    assert throw.gist == "100% to hit, but a win collapses you"
    assert (throw.detail, throw.warning) == ("", "Out of FUEL: you lose the haul.")


def test_a_mob_that_gives_fuel_for_a_miss_can_be_beaten_only_after_one():
    mobs = {"cow": Mob(rank="weak", threat=6, on_miss=Toll(fuel=1))}
    west = {"at": "G1", "fuel": 1, "hp": 2, "dice": [4]}
    state = table(west, nodes={"G2": {"mob": "cow"}}, components=box(mobs=mobs))
    assert (
        told(state, "move G2").gist
        == f"Cow: {percent(3 / 4 * 1 / 4)} to win; it guards nothing; a miss +1 FUEL; 75% to lose a die"
    )
    assert told(play(state, "move G2").state, "load d4").warning == "A hit now collapses you."


def test_a_clash_on_a_mobs_node_counts_the_mob():
    state = table({"at": "G1", "fuel": 2, "dice": [6]}, {"at": "G2", "dice": [4]}, {"G2": LEECH})
    chance = percent(14 / 24 * 25 / 36)
    assert told(state, "move G2").gist == f"Clash and Leech: {chance} to win d12; a miss -1 FUEL"
    assert told(play(state, "move G2").state, "load d6").detail.endswith("Then 69% to beat the Fuel Leech.")


def test_pulling_back_into_camp_mentions_the_refill():
    state = play(table({"dice": [6]}, nodes={"G1": LEECH}), "move G1", "load d6", luck=[1]).state
    assert told(state, "retreat").gist == "Return to W, refill at home"


TWO_CELLS = {"at": "G2", "cells": ["blue", "yellow"]}
LAST_CELL = {"at": "G1", "cells": ["green"]}


@pytest.mark.parametrize(
    ("state", "said"),
    [
        (table(TWO_CELLS, round=24), ["You can win at G3"]),
        (table(TWO_CELLS, round=24, turn=1), ["Last round: You lead"]),
        (table(TWO_CELLS, round=23, turn=1), ["You can win at G3"]),
        (table(TWO_CELLS, LAST_CELL | {"at": "G3"}), ["You can win at G3"]),
        (table(TWO_CELLS, LAST_CELL | {"at": "G3"}, turn=1), []),
        (table(TWO_CELLS, LAST_CELL | {"at": "G3"}, turn=1, phase="site"), ["You can win at G3"]),
        (play(table(TWO_CELLS, LAST_CELL, turn=1), "move G2").state, ["You can win at G2"]),
    ],
)
def test_an_alert_needs_a_turn_left_and_a_rival_that_can_still_be_there(state, said):
    assert [line.text for line in alerts(state, CAST)] == said


@pytest.mark.parametrize(("haul", "is_free"), [([], True), ([4], False)])
def test_the_log_says_when_a_collapse_is_free(haul, is_free):
    state = table({"at": "G1", "fuel": 1, "haul_dice": haul})
    lines = tell_events(state, play(state, "move G2").events, CAST)
    assert any("nothing to drop" in line.text for line in lines) == is_free


@pytest.mark.parametrize("is_on", [True, False])
def test_the_catalogue_follows_the_house_rules(is_on):
    coin = {entry.key: entry.rule for entry in catalogue(box(coin_any_time=is_on))}["coin"]
    wood = {entry.key: entry.rule for entry in catalogue(box(chips_return=is_on))}["wood"]
    assert ("only for a mecha with no dice" in coin) == ("never seeded again" in wood) == (not is_on)


def test_a_move_to_a_site_and_a_close_are_marked_if_the_rival_can_then_win():
    state = table({"at": "G2", "base_damage": 1}, {"at": "B1", "dice": [20]})
    at_the_site = play(state, "move G3").state
    warnings = [
        preview(one, parse_action(text)).warning for one, text in ((state, "move G3"), (at_the_site, "close"))
    ]
    assert warnings == ["The rival can then win at W."] * 2


def test_a_mods_score_is_a_sum_that_names_its_parts():
    state = table({"scrap": ["resin"]}, phase="install", offer=["twin-feed"])
    assert told(state, "install twin-feed").detail == "Score 7 + 2 + 1 for POWER = 10."
