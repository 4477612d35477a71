"""Results against the rivals: the rating and streaks, who has been beaten how, and whom to try next."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tui_salvage.ai.levels import LEVELS, RIVALS, level_and_style, styled
from tui_salvage.engine.state import WAYS, Win
from tui_salvage.record.games import Game

RATINGS = {"rookie": 1000, "pilot": 1230, "veteran": 1330, "ace": 1410}
"""Elo, spaced as the levels' results against each other are in docs/ai.md."""
FIRST_RATING = 1100
STAKE = 32
WINS_BEFORE_RICH = 3


def ratings(games: Sequence[Game]) -> list[float]:
    """The Elo rating at the start, and after each standard game."""
    history: list[float] = [FIRST_RATING]
    for game in games:
        if game.kind == "standard":
            expected = 1 / (1 + 10 ** ((RATINGS[game.level] - history[-1]) / 400))
            history.append(history[-1] + STAKE * (game.won - expected))
    return history


def streaks(games: Sequence[Game]) -> list[tuple[bool, int]]:
    """Each run of wins or of losses, and its length."""
    return [(won, len(list(run))) for won, run in groupby(game.won for game in games)]


class Tally(NamedTuple):
    """The player's results against one rival."""

    rival: str
    won: int
    lost: int
    ways: frozenset[Win]


class Challenge(NamedTuple):
    rival: str
    way: Win | None = None
    """None if the rival has yet to be beaten at all."""
    format: str = ""
    """Empty for any."""


def board_of_rivals(games: Sequence[Game]) -> list[Tally]:
    met: dict[str, list[Game]] = {rival: [] for rival in RIVALS}
    for game in games:
        if game.kind == "standard":
            met.get(styled(game.level, game.style), []).append(game)
    return [
        Tally(
            rival,
            won=sum(game.won for game in played),
            lost=sum(not game.won for game in played),
            ways=frozenset(game.way for game in played if game.way),
        )
        for rival, played in met.items()
    ]


def is_ready_for_rich(games: Sequence[Game]) -> bool:
    """Whether the player has won a few games, and has yet to finish one with a deal of cards."""
    return sum(game.won for game in games) >= WINS_BEFORE_RICH and not any(game.had_deal for game in games)


def next_challenge(games: Sequence[Game]) -> Challenge | None:
    """The rival and the way to try next. None once the board is full.

    An unbeaten rival comes first: upwards from the highest level beaten, then those passed over.
    After that comes the lowest rival with a way left.
    """
    board = board_of_rivals(games)

    def rung(tally: Tally) -> int:
        return list(LEVELS).index(level_and_style(tally.rival)[0])

    reached = max((rung(tally) for tally in board if tally.won), default=0)
    if unbeaten := [tally for tally in board if not tally.won]:
        return Challenge(
            min(unbeaten, key=lambda tally: rung(tally) < reached).rival,
            format="rich" * is_ready_for_rich(games),
        )
    left = (Challenge(tally.rival, way) for tally in board for way in WAYS if way not in tally.ways)
    return next(left, None)
