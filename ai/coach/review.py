"""A game gone over by the coach, decision by decision."""

from collections.abc import Iterator, Sequence
from threading import Event
from typing import get_args

from msgspec import Struct

from tui_salvage.ai.coach import luck
from tui_salvage.ai.coach import ranking as coach
from tui_salvage.ai.coach.luck import Source, ThrowLuck
from tui_salvage.ai.coach.ranking import GRADES, Grade
from tui_salvage.ai.search import Verdict
from tui_salvage.engine import Seat, State, Step, decisions


class Comment(Struct, frozen=True):
    """On one decision. `number` is how many came before it."""

    number: int
    state: State
    played: Verdict
    best: Verdict
    cost: float
    grade: Grade | None
    swing: tuple[Source, float] | None

    @property
    def first_players_odds(self) -> float:
        return 1 - self.best.odds if self.state.actor else self.best.odds


class Account(Struct, frozen=True):
    """One seat's skill and luck. `cost` and `luck` are sums of chances of winning."""

    decisions: int
    grades: dict[Grade, int]
    cost: float
    luck: dict[Source, float]
    hits: ThrowLuck
    clashes: ThrowLuck


def comments(steps: Sequence[Step], stop: Event | None = None) -> Iterator[Comment]:
    for number, (state, action, step) in enumerate(decisions(steps)):
        ranking = coach.examine(state, action, stop)
        if stop and stop.is_set():
            return
        played = Verdict(action, dict(ranking)[action])
        cost, grade = coach.cost(ranking, action), coach.grade(ranking, action)
        yield Comment(number, state, played, ranking[0], cost, grade, luck.swing(state, step))


def winning_chances(steps: Sequence[Step], said: Sequence[Comment]) -> list[float]:
    """The first player's, before each decision so far, and at the end if the game and the review reach it."""
    result = steps[len(said)].state.result
    return [comment.first_players_odds for comment in said] + ([float(result.winner == 0)] if result else [])


def account(steps: Sequence[Step], said: Sequence[Comment], seat: Seat) -> Account:
    own = [comment for comment in said if comment.state.actor == seat]
    swings = [comment.swing for comment in said if comment.swing and comment.state.turn == seat]
    return Account(
        decisions=len(own),
        grades={grade: sum(comment.grade == grade for comment in own) for grade in GRADES},
        cost=sum(comment.cost for comment in own),
        luck={source: sum(by for of, by in swings if of == source) for source in get_args(Source)},
        hits=luck.tally(list(luck.throws(steps, seat, "fight"))),
        clashes=luck.tally(list(luck.throws(steps, seat, "defend"))),
    )
