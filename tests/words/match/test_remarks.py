from typing import get_args

import pytest

from tests.tables import random_game, table
from tui_salvage.ai.levels import RIVALS
from tui_salvage.core.chance import Favouring, Seeded
from tui_salvage.engine import Step, decide, parse_action
from tui_salvage.engine.score import score
from tui_salvage.words.match.characters import Moment, character, lines_for
from tui_salvage.words.match.names import Cast, player_name
from tui_salvage.words.match.remarks import concession, fresh_remark, remarks, standing_remark

CAST = Cast.of(("human", "pilot:hunter"))


def played(state, *actions, lucky=1):
    steps = [Step(None, (), state)]
    for action in actions:
        steps.append(decide(steps[-1].state, parse_action(action), Favouring(lucky, Seeded("test"))))
    return steps


def test_each_rival_has_a_short_call_sign_of_its_own():
    names = {character(rival).name for rival in RIVALS}
    assert len(names) == len(RIVALS)
    assert max(map(len, names)) <= 7


@pytest.mark.parametrize("rival", RIVALS)
def test_a_rival_has_short_lines_for_every_moment_and_none_twice(rival):
    by_moment = {moment: lines_for(rival, moment) for moment in get_args(Moment)}
    silent = {moment for moment, lines in by_moment.items() if len(lines) < 2}
    assert silent <= {"banked", "won_by_cells", "won_by_raid", "won_by_count"}
    lines = [line for lines in by_moment.values() for line in lines]
    assert len(set(lines)) == len(lines)
    assert [line for line in lines if len(line) > 38 or not line.isascii()] == []


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (("human", "pilot:hoarder"), ["You", "Magpie, pilot hoarder"]),
        (("ace", "ace"), ["West, ace", "East, ace"]),
        (("human", "human"), ["West", "East"]),
        (("outside", "random"), ["Bot", "Random"]),
    ],
)
def test_who_is_at_the_table(players, names):
    assert [Cast.of(players).in_full(seat) for seat in (0, 1)] == names


def test_lists_name_the_level_and_style():
    assert [player_name(player) for player in ("pilot", "ace:raider")] == ["Pilot", "Ace raider"]


@pytest.mark.parametrize("seed", range(16))
def test_a_game_has_a_few_remarks_that_later_moves_never_change(seed):
    steps, cast = random_game(seed), Cast.of(("human", RIVALS[seed]))
    said = remarks(steps, cast)
    assert 2 <= len({remark.text for remark in said}) == len(said) <= 6
    assert said[0].moment == "start"
    assert (said[-1].moment == "lost") == (steps[-1].state.result.winner == 0)
    assert [fresh_remark(steps[: remark.step + 1], cast) for remark in said] == said
    for remark in said:
        state = steps[remark.step].state
        if remark.moment in ("took_cell", "found_cell"):
            assert state.mechs[1].cells
        if remark.moment == "hunt":
            assert state.mechs[0].cells
            assert score(state, 0).total > score(state, 1).total


@pytest.mark.parametrize("players", [("human", "human"), ("human", "outside"), ("random", "human")])
def test_only_the_rivals_speak(players):
    assert remarks(random_game(1), Cast.of(players)) == []
    assert concession(random_game(1), Cast.of(players), 1) is None


def test_the_deal_chooses_among_the_lines():
    openings = {fresh_remark(random_game(seed)[:1], CAST).text for seed in range(8)}
    assert openings == set(lines_for("pilot:hunter", "start"))


@pytest.mark.parametrize(
    ("mine", "its", "lucky", "moment"),
    [
        (["green"], [], 1, "took_cell"),
        ([], ["blue"], 1, "won_clash"),
        ([], ["blue"], 0, "lost_cell"),
        (["green"], [], 0, "lost_clash"),
    ],
)
def test_a_cell_is_spoken_of_only_if_it_changed_hands(mine, its, lucky, moment):
    state = table({"at": "Y1", "cells": mine}, {"at": "Y2", "cells": its}, round=5)
    steps = played(state, "move Y2", "load none", "load none", lucky=lucky)
    assert fresh_remark(steps, CAST).moment == moment


@pytest.mark.parametrize(
    ("mine", "round", "moments"),
    [
        ({"cells": ["green"]}, 15, ["hunt"]),
        ({"cells": ["green"]}, 5, []),
        ({"scrap": ["metal"]}, 15, []),
    ],
)
def test_the_hunt_is_late_and_for_a_cell(mine, round, moments):
    steps = played(table({"at": "G1", **mine}, {"at": "Y2"}, round=round, turn=1), "move G2")
    assert [remark.moment for remark in remarks(steps, CAST)] == moments


def test_a_remark_stands_until_the_listener_has_had_a_turn():
    state = table({"at": "G1", "cells": ["green"]}, {"at": "Y2"}, round=15, turn=1)
    steps = played(state, "move G2", "move Y1")
    standing = [standing_remark(steps[:length], CAST) for length in (1, 2, 3)]
    assert [remark and remark.moment for remark in standing] == [None, "hunt", None]


def test_a_rival_concedes_in_its_own_voice():
    assert concession(random_game(1)[:9], CAST, 1).text in lines_for("pilot", "concede")
