import pytest
from msgspec.structs import replace

from tests.tables import table
from tui_salvage.ai.coach.judgements import is_hopeless
from tui_salvage.choices.match.interruptions import rival_concedes
from tui_salvage.engine import Step
from tui_salvage.session.match import Session

RICH = {"scrap": ["resin", "resin", "metal", "metal", "acrylic"], "dice": [12, 20]}
RICH |= {"mods": ["twin-feed", "drop-tank", "hull-patch"]}
FAR_AHEAD = table(RICH, round=22)


def concedes(state, players=("human", "pilot")):
    with Session.new(players, 1) as session:
        session.steps[0] = Step(None, (), state)
        return rival_concedes(session)


def test_a_rival_concedes_from_either_seat_but_only_a_lost_game():
    assert concedes(FAR_AHEAD)
    assert concedes(table({}, RICH, round=22, turn=1), ("ace:raider", "human"))
    assert not concedes(table(round=22))
    assert not concedes(table({}, RICH, round=22))


@pytest.mark.parametrize("players", [("human", "human"), ("pilot", "pilot"), ("human", "random")])
def test_only_a_level_concedes_and_only_to_a_person(players):
    assert not concedes(FAR_AHEAD, players)


def test_no_offer_comes_between_the_player_and_a_win_at_hand():
    assert not concedes(replace(FAR_AHEAD, round=24))
    assert not concedes(table(RICH | {"at": "Y2", "cells": ["green", "blue"]}, round=22))


def test_an_offer_waits_for_the_first_third_of_the_game():
    rounds = [round for round in (8, 9) if is_hopeless(replace(FAR_AHEAD, round=round), under=1)]
    assert rounds == [9]
