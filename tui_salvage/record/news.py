"""What a finished match has changed in the record: the rating, and who did better over a pair of games."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from tui_salvage.ai.levels import styled
from tui_salvage.engine import Result, Seat, other
from tui_salvage.record import games
from tui_salvage.record.games import Game
from tui_salvage.record.rivals import Challenge, is_ready_for_rich, ratings
from tui_salvage.saves.folder import MatchSummary, Summary, Unreadable
from tui_salvage.saves.match import Match, Standing

Ground = Literal["both", "outright", "sooner", "points"]
"""What decides a pair: winning both, winning before the count, winning in an earlier round, or the points."""


class Leg(NamedTuple):
    """A game of a pair. In both legs, a player is known by the seat that it has in this game."""

    result: Result
    round: int
    scores: tuple[int, int]


class Pair(NamedTuple):
    """One deal played from both sides."""

    this: Leg
    other_side: Leg

    def points(self, seat: Seat) -> int:
        return self.this.scores[seat] + self.other_side.scores[seat]

    @property
    def better(self) -> tuple[Seat, Ground] | None:
        """Who did better, and on what ground. None if nothing parts the players."""
        if self.this.result.winner == self.other_side.result.winner:
            return self.this.result.winner, "both"
        outright = sorted((leg for leg in self if leg.result.by != "count"), key=lambda leg: leg.round)
        if len(outright) == 1:
            return outright[0].result.winner, "outright"
        if outright and outright[0].round < outright[1].round:
            return outright[0].result.winner, "sooner"
        if self.points(0) == self.points(1):
            return None
        return (0 if self.points(0) > self.points(1) else 1), "points"


def pair_of(match: Match, matches: Sequence[MatchSummary]) -> Pair | None:
    """This finished match, and the latest of these that was its deal with the seats swapped."""
    end = match.standing
    for save in reversed(matches):
        if end.result and save.result and _is_other_side(match, save):
            swapped = Result(other(save.result.winner), save.result.by)
            return Pair(
                Leg(end.result, end.round, end.scores),
                Leg(swapped, save.round, (save.scores[1], save.scores[0])),
            )
    return None


def _is_other_side(match: Match, save: MatchSummary) -> bool:
    here, there = match.header, save.header
    if (here.seed, here.players, here.components) != (there.seed, there.players[::-1], there.components):
        return False
    # Two players of one name look the same in either seat, so a practice copy would pass for a swap.
    is_copy = here.players == there.players and "practice" in (*match.marks, *save.marks)
    return games.identity(here) != games.identity(there) and not is_copy


Unrated = Literal["known", "assisted", "practice", "custom", "contract", "players", "elsewhere", "copy"]
"""Why a game is not rated: its kind, who played it, or where its save is."""


class Rated(NamedTuple):
    before: float
    """The rating without this game."""
    after: float
    first_win: Challenge | None
    """The rival and the way, if no other game has that win."""
    is_ready_for_rich: bool = False


class News(NamedTuple):
    rating: Rated | Unrated
    pair: Pair | None = None


def news_of(match: Match, path: Path, saves: Iterable[Summary | Unreadable]) -> News:
    matches = games.distinct_matches(saves)
    return News(_rating(match, path, matches), pair_of(match, matches))


def _rating(match: Match, path: Path, matches: Sequence[MatchSummary]) -> Rated | Unrated:
    if games.persons_seat(match.header) is None:
        return "players"
    own = next((one for one in matches if games.identity(one.header) == games.identity(match.header)), None)
    if own and Standing(own.round, own.scores, own.result, own.marks) != match.standing and own.is_over:
        return "copy"
    if (kind := games.kind_of_game(match.header, match.marks, path)) != "standard":
        return kind
    if own is None or not isinstance(game := games.entry_for(own), Game):
        return "elsewhere"
    place = matches.index(own)
    earlier, later = games.read_record(matches[:place]).games, games.read_record(matches[place + 1 :]).games
    before, after = ratings([*earlier, *later])[-1], ratings([*earlier, game, *later])[-1]
    wins = {_win(one) for one in (*earlier, *later) if one.won and one.kind == "standard"}
    # A win with no way is news only against a rival that was unbeaten.
    is_first = _win(game) not in wins if game.way else all(win.rival != _win(game).rival for win in wins)
    first_win = _win(game) if game.won and is_first else None
    return Rated(before, after, first_win, game.won and is_ready_for_rich([*earlier, game, *later]))


def _win(game: Game) -> Challenge:
    return Challenge(styled(game.level, game.style), game.way)
