from tests.tables import play, table
from tui_salvage.ai.coach.review import Comment, account
from tui_salvage.ai.search import Evaluation
from tui_salvage.engine import Move, Step
from tui_salvage.engine.rules import resign
from tui_salvage.words.match.coaching import review_sheet
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.summary import game_story

CAST = Cast(("You", "Juno"), 0)


def judged(*plays):
    """A game and its comments. A play is an action, its luck, the best odds, its cost and its swing."""
    steps = [Step(None, (), table({"at": "G1", "dice": [4]}, {"at": "G3", "dice": [8], "cells": ["blue"]}))]
    said = {}
    for number, (action, luck, odds, cost, swing) in enumerate(plays):
        state = steps[-1].state
        steps.append(step := play(state, action, luck=luck))
        played, best = (
            Evaluation(step.action, odds - cost, 0, None),
            Evaluation(Move("Y1") if cost else step.action, odds, 0, None),
        )
        said[number] = Comment(number, state, played, best, cost, None, swing and ("dice", swing))
    return steps, said


UPSET = (
    ("move G2", [], 0.5, 0.2, None),
    ("move G2", [], 0.7, 0, None),
    ("load d8", [], 0.7, 0, None),
    ("load d4", [1, 4], 0.3, 0, -0.5),
)


def test_the_story_tells_the_turn_the_choice_and_the_throw():
    steps, said = judged(*UPSET)
    assert list(game_story([*steps, resign(steps[-1].state, 1)], said, CAST).values()) == [
        "In round 1 Juno moved to G2, attacked, lost a clash, lost blue cell: "
        "your chances went from 30% to 80%.",
        "In round 1, move G2 left you 30% to win; move Y1 had 50%.",
        "In all they added 50% to your chances. Round 1 counted most: you won a clash, with 31% to win.",
    ]


def test_a_game_with_no_decision_has_no_story_to_invent():
    assert list(game_story(*judged(), CAST).values()) == [
        "None yet.",
        "None of yours cost as much as 4%.",
        "On balance they favoured neither side.",
    ]


def test_the_sheet_has_no_empty_row():
    steps, said = judged(*UPSET)
    sheet = review_sheet([account(steps, said, seat) for seat in (0, 1)], CAST)
    rows = " ".join(row.split()[0] for row in sheet)
    assert rows == "You Skill Blunders Chances Luck, Dice Clashes Won Expected Normal"
