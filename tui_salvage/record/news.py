"""What a finished match has changed in the record."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from tui_salvage.ai.levels import styled
from tui_salvage.record.games import (
    Game,
    distinct_matches,
    entry_for,
    identity,
    kind_of_game,
    persons_seat,
    read_record,
)
from tui_salvage.record.pairs import Pair, pair_of
from tui_salvage.record.rating import ratings
from tui_salvage.record.rivals import Challenge
from tui_salvage.saves.folder import MatchSummary, Summary, Unreadable
from tui_salvage.saves.match import Match, Standing

Unrated = Literal["known", "assisted", "practice", "custom", "contract", "players", "elsewhere", "copy"]
"""Why a game is not rated: its kind, who played it, or where its save is."""


class Rated(NamedTuple):
    before: float
    """The rating without this game."""
    after: float
    first_win: Challenge | None
    """The rival and the way, if no other game has that win."""


class News(NamedTuple):
    rating: Rated | Unrated
    pair: Pair | None = None


def news_of(match: Match, path: Path, saves: Iterable[Summary | Unreadable]) -> News:
    matches = distinct_matches(saves)
    return News(_rating(match, path, matches), pair_of(match, matches))


def _rating(match: Match, path: Path, matches: Sequence[MatchSummary]) -> Rated | Unrated:
    if persons_seat(match.header) is None:
        return "players"
    own = next((save for save in matches if identity(save.header) == identity(match.header)), None)
    if own and Standing(own.round, own.scores, own.result, own.marks) != match.standing and own.is_over:
        return "copy"
    if (kind := kind_of_game(match.header, match.marks, path)) != "standard":
        return kind
    if own is None or not isinstance(game := entry_for(own), Game):
        return "elsewhere"
    place = matches.index(own)
    earlier, later = read_record(matches[:place]).games, read_record(matches[place + 1 :]).games
    before, after = ratings([*earlier, *later])[-1], ratings([*earlier, game, *later])[-1]
    wins = {_win(one) for one in (*earlier, *later) if one.won and one.kind == "standard"}
    # A win with no way is news only against a rival that was unbeaten.
    is_first = _win(game) not in wins if game.way else all(win.rival != _win(game).rival for win in wins)
    return Rated(before, after, _win(game) if game.won and is_first else None)


def _win(game: Game) -> Challenge:
    return Challenge(styled(game.level, game.style), game.way)
