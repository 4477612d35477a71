from itertools import product
from math import prod

import pytest

from tests.tables import play, table
from tui_salvage.ai.coach import luck
from tui_salvage.ai.coach import ranking as coach
from tui_salvage.ai.coach.review import account, comments, winning_chances
from tui_salvage.engine import Move, Step, legal_actions, parse_action
from tui_salvage.words.match.reasons import reason

ONE_FROM_LAUNCH = table(
    {"at": "Y2", "cells": ["green", "blue"]}, {"at": "Y4", "scrap": ["resin"] * 2}, round=20
)
FIGHT = table(
    {"at": "G2", "dice": [4, 6, 12]},
    {"at": "G4", "dice": [8]},
    {"G2": {"mob": "hull-crab", "wounds": 2, "dice": [20], "scrap": ["resin"]}},
    phase="fight",
    came_from="G1",
    thrown=True,
)


def test_a_hint_ranks_every_legal_action():
    ranking = coach.rank(FIGHT)
    assert {action for action, _ in ranking} == set(legal_actions(FIGHT))
    assert all(0 < odds < 1 for _, odds in ranking)
    assert ranking == coach.rank(FIGHT)


def test_walking_past_a_win_is_a_blunder():
    ranking = coach.rank(ONE_FROM_LAUNCH)
    assert ranking[0] == (Move("Y3"), 1)
    assert coach.grade(ranking, Move("Y3")) is None
    assert coach.grade(ranking, Move("Y1")) == "blunder"


@pytest.mark.parametrize(
    ("state", "notation", "said"),
    [
        (FIGHT, "load d6", "50% to hit; keeps the d12 for the clash; the rival is 2 moves away"),
        (FIGHT, "retreat", "saves 4 HP and d4 d6 d12; the guarded loot at G2 is next"),
        (ONE_FROM_LAUNCH, "move Y3", "wins the game"),
        (
            table({"at": "Y2", "mods": ["cell-cradle"]}, {"at": "Y4", "cells": ["green", "blue"]}),
            "move Y3",
            "stops the rival's win",
        ),
        (
            table({"at": "Y2"}, {"at": "Y4", "cells": ["green", "blue"]}),
            "move Y1",
            "lets the rival win at Y3",
        ),
        (table({"at": "Y1"}), "move Y2", "the yellow cell is next"),
    ],
)
def test_reasons_are_in_the_games_words(state, notation, said):
    assert reason(state, parse_action(notation)).startswith(said)


def test_the_normal_range_is_that_of_counting_every_way():
    odds = [0.25, 0.5, 0.9, 0.75, 0.25, 0.6, 0.8, 0.5]
    ways = [0.0] * (len(odds) + 1)
    for hits in product((0, 1), repeat=len(odds)):
        ways[sum(hits)] += prod(p if hit else 1 - p for p, hit in zip(odds, hits, strict=True))
    tally = luck.tally([(p, p > 0.5) for p in odds])
    low, high = tally.normal
    assert (tally.throws, tally.won, tally.expected) == (8, 4, pytest.approx(4.55))
    assert sum(ways[:low]) <= 0.025 < sum(ways[: low + 1])
    assert sum(ways[high + 1 :]) <= 0.025 < sum(ways[high:])


def test_the_luck_of_a_throw_averages_zero_over_its_faces():
    swings = [luck.swing(FIGHT, play(FIGHT, "load d6", luck=[face])) for face in range(1, 7)]
    assert {source for source, _ in swings} == {"dice"}
    assert swings[0][1] < 0 < swings[5][1]
    assert sum(by for _, by in swings) == pytest.approx(0, abs=1e-6)


def test_a_review_tells_skill_from_luck():
    steps = [Step(None, (), ONE_FROM_LAUNCH)]
    for notation in ("move Y1", "move Y5", "move Y2", "move Y4", "move Y3"):
        steps.append(play(steps[-1].state, notation))
    said = list(comments(steps))
    west = account(steps, said, 0)
    assert (said[0].grade, said[0].best.action, said[-1].grade) == ("blunder", Move("Y3"), None)
    assert (west.decisions, west.luck, west.hits.throws) == (3, {"dice": 0, "cards": 0, "field": 0}, 0)
    assert winning_chances(steps, said)[::5] == [1, 1]


def test_a_clash_counts_for_both_seats():
    state = table(
        {"at": "Y2", "dice": [6]}, {"at": "Y2", "dice": [4]}, phase="defend", came_from="Y1", attack=[6]
    )
    steps = [Step(None, (), state), play(state, "load d4", luck=[3, 3])]
    assert list(luck.throws(steps, 0, "defend")) == [(pytest.approx(14 / 24), False)]
    assert list(luck.throws(steps, 1, "defend")) == [(pytest.approx(10 / 24), True)]


def test_a_second_look_confirms_a_real_fault_and_spares_the_best_action():
    second_look = coach.examine(ONE_FROM_LAUNCH, Move("Y1"))
    assert [action for action, _ in second_look] == [Move("Y3"), Move("Y1")]
    assert coach.grade(second_look, Move("Y1"))
    assert coach.examine(ONE_FROM_LAUNCH, Move("Y3")) == coach.rank(ONE_FROM_LAUNCH)
