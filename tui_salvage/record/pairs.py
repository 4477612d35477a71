"""One deal played from both sides, and who did better over the two games."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tui_salvage.engine import Result, Seat, other
from tui_salvage.record.games import identity
from tui_salvage.saves.folder import MatchSummary
from tui_salvage.saves.match import Match

Ground = Literal["both", "outright", "sooner", "points"]
"""What decides a pair: winning both, winning before the count, winning in an earlier round, or the points."""


class Leg(NamedTuple):
    """A game of a pair. In both legs, a player is known by the seat that it has in this game."""

    result: Result
    round: int
    scores: tuple[int, int]


class Pair(NamedTuple):
    this: Leg
    other_side: Leg

    def points(self, seat: Seat) -> int:
        return self.this.scores[seat] + self.other_side.scores[seat]

    @property
    def better(self) -> tuple[Seat, Ground] | None:
        """None if nothing parts the players."""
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
    return identity(here) != identity(there) and not is_copy
