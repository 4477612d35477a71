"""The player's record of play. It is derived from the saves each time, and stored nowhere."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tui_salvage.ai.levels import level_and_style
from tui_salvage.assets import builtin_components
from tui_salvage.engine import Components, Seat
from tui_salvage.engine.state import Ending
from tui_salvage.saves.folder import MatchSummary, Summary, Unreadable
from tui_salvage.saves.match.records import HUMAN

Kind = Literal["standard", "assisted", "practice", "custom"]

RATINGS = {"rookie": 1000, "pilot": 1270, "veteran": 1370, "ace": 1490}
"""Elo, spaced as the levels' results against each other are in docs/ai.md."""
FIRST_RATING = 1100
STAKE = 32


class Game(NamedTuple):
    """A finished game of one person against a bot."""

    kind: Kind
    rival: str
    seat: Seat
    won: bool
    by: Ending


def games_played(saves: Iterable[Summary | Unreadable]) -> list[Game]:
    """In the order in which they were started. A copy of a save counts once."""
    games = {}
    for save in saves:
        if isinstance(save, MatchSummary) and save.result and save.header.players.count(HUMAN) == 1:
            header = save.header
            seat: Seat = 0 if header.players[0] == HUMAN else 1
            rival, _ = level_and_style(header.players[1 - seat])
            game = Game(_kind(save, rival), rival, seat, save.result.winner == seat, save.result.by)
            games[header.started, header.seed] = game
    return [games[key] for key in sorted(games)]


def _kind(save: MatchSummary, rival: str) -> Kind:
    if "practice" in save.marks:
        return "practice"
    if rival not in RATINGS or not _plays_as_built_in(save.header.components):
        return "custom"
    return "assisted" if "assisted" in save.marks else "standard"


def _plays_as_built_in(components: Components) -> bool:
    return components == builtin_components() or _unlettered(components) == _unlettered(builtin_components())


def _unlettered(components: Components) -> Components:
    return replace(
        components,
        mods={key: replace(mod, name="", flavour="") for key, mod in components.mods.items()},
        mobs={key: replace(mob, name="", flavour="") for key, mob in components.mobs.items()},
    )


def ratings(games: Sequence[Game]) -> list[float]:
    """The Elo rating at the start, and after each game against a built-in level."""
    history: list[float] = [FIRST_RATING]
    for game in games:
        if game.rival in RATINGS:
            expected = 1 / (1 + 10 ** ((RATINGS[game.rival] - history[-1]) / 400))
            history.append(history[-1] + STAKE * (game.won - expected))
    return history


def streaks(games: Sequence[Game]) -> list[tuple[bool, int]]:
    """Each run of wins or of losses, and its length."""
    return [(won, len(list(run))) for won, run in groupby(game.won for game in games)]
