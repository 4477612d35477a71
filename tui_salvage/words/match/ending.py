"""Who won and how, the score sheet, and what is said when either side would give up."""

from tui_salvage.engine import State, other
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.score import haul_points, score
from tui_salvage.engine.state import Ending
from tui_salvage.words.match.names import Cast
from tui_salvage.words.names import sentence

WINS: dict[Ending, str] = {
    "cells": "by cells",
    "raid": "by raid",
    "count": "on points",
    "resignation": "by resignation",
}

RESIGNING = "Resigning ends the game as a loss, and cannot be undone."
EITHER_WAY = "Accept, and you win now. Play on, and you may win another way: by cells or by a raid."


def verdict(state: State, cast: Cast) -> str:
    if state.result is None:
        return f"The game is unfinished, in round {state.round}."
    winner = state.result.winner
    text = f"{cast.does(winner, 'win')} {WINS[state.result.by]}"
    if state.result.by == "count":
        return f"{text}, {score(state, winner).total} to {score(state, other(winner)).total}."
    return f"{text} in round {state.round}."


def explanation(state: State, cast: Cast) -> str:
    """Why the game ended as it did."""
    assert state.result is not None
    winner, loser = state.result.winner, other(state.result.winner)
    name = cast.names[winner]
    if state.result.by == "resignation":
        return f"{cast.names[loser]} gave up the race."
    if state.result.by == "cells":
        return f"{name} carried all three fusion cells at once, which wins whatever the score."
    if state.result.by == "raid":
        return f"{name} filled {cast.whose(loser)} base track, which wins whatever the score."

    totals = [score(state, seat).total for seat in SEATS]
    if totals[0] == totals[1]:
        more_cells = len(state.mechs[winner].cells) > len(state.mechs[loser].cells)
        text = "The points are level, so " + (
            "more cells decide." if more_cells else "the second player wins."
        )
    else:
        row, *points = max(score_sheet(state)[:-1], key=lambda row: row[1:][winner] - row[1:][loser])
        text = f"The countdown ran out. The widest gap was {row}: {points[winner]} to {points[loser]}."
    if unbanked := haul_points(state, loser):
        text += " " + sentence(f"{cast.whose(loser)} unbanked haul, worth {unbanked}, did not count.")
    return text


def score_sheet(state: State) -> list[tuple[str, int, int]]:
    """Rows of a heading and each seat's points. The last is the total."""
    first, second = (score(state, seat) for seat in SEATS)
    return [
        ("Mods", first.mods, second.mods),
        ("Scrap", first.scrap, second.scrap),
        ("Dice", first.dice, second.dice),
        ("Cells", first.cells, second.cells),
        ("POWER", first.power, second.power),
        ("Total", first.total, second.total),
    ]


def offer_to_concede(state: State, cast: Cast) -> str:
    return f"{cast.names[other(state.actor)]} offers to concede"
