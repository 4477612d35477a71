"""The player's rating and streaks."""

from collections.abc import Sequence
from itertools import groupby

from tui_salvage.record.games import Game

RATINGS = {"rookie": 1000, "pilot": 1265, "veteran": 1375, "ace": 1440}
"""Elo, spaced as the levels' results against each other are in docs/ai.md."""
FIRST_RATING = 1100
STAKE = 32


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
