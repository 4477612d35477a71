from tests.tables import play, random_game, table
from tui_salvage.words.match.digest import digests, latest_turns, open_throw
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell_events, tell_game

CAST = Cast.of(("human", "pilot"))


def digests_of(state, *actions, luck):
    lines = list(tell_events(state, play(state, *actions, luck=luck).events, CAST))
    return {turn.seat: digests(told) for turn, told in latest_turns(lines)}


def test_a_digest_gives_up_its_details_first():
    state = table({"dice": [4, 6]}, nodes={"Y1": {"mob": "scrap-hound", "dice": [12]}})
    assert digests_of(state, "move Y1", "load d4", "load d6", "load d6", luck=[1, 6, 6])[0] == [
        "to Y1, missed, beat Scrap Hound, took d12",
        "to Y1, beat Scrap Hound, took d12",
        "to Y1, took d12",
    ]


def test_a_mobs_effect_outlasts_the_loot():
    state = table({"dice": [4]}, nodes={"Y1": {"mob": "rust-mite", "scrap": ["wood"]}})
    assert digests_of(state, "move Y1", "load none", luck=[])[0][-3:] == [
        "to Y1, -1 HP, took 3 scrap",
        "to Y1, -1 HP",
        "to Y1",
    ]


def test_a_mobs_effect_on_a_miss_leaves_the_throw_open():
    state = table({"dice": [4]}, nodes={"Y1": {"mob": "reactor-wyrm"}})
    lines = list(tell_events(state, play(state, "move Y1", "load d4", luck=[1]).events, CAST))
    [(_, told)] = latest_turns(lines)
    assert digests(told)[0] == "to Y1, missed, -1 HP extra on a miss"
    assert open_throw(told)[-1].text == "You miss: -1 HP."


def test_a_raid_says_whose_base():
    state = table({"at": "B1"}, {"at": "Y1"}, turn=1)
    assert "raided your base" in digests_of(state, "move W", luck=["drop-tank", "ram-prow"])[1][-1]


def test_a_clash_is_told_from_the_movers_side():
    state = table({"at": "Y1", "dice": [4], "cells": ["blue"]}, {"at": "Y2", "dice": [8]})
    told = digests_of(state, "move Y2", "load d4", "load d8", luck=[1, 8])
    assert told[0][-1] == "to Y2, lost a clash, lost blue cell"


def test_every_turn_of_a_game_has_one_digest():
    turns = [turn for turn, _ in latest_turns(list(tell_game(random_game(3), CAST)))][::-1]
    assert turns == [(1 + number // 2, number % 2) for number in range(len(turns))]
    assert len(turns) > 10
