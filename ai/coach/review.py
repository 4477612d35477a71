"""A game gone over by the coach, decision by decision."""

from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec import Struct

from tui_salvage.ai.coach import luck
from tui_salvage.ai.coach.analysis import Analysis, analyse
from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.ai.coach.grades import GRADES, Grade, grade_of
from tui_salvage.ai.coach.luck import Source, ThrowLuck
from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.network import current_network
from tui_salvage.ai.one_ply import best_of, candidate, candidates
from tui_salvage.ai.search import Evaluation
from tui_salvage.engine import Seat, State, Step, decisions


class Comment(Struct, frozen=True):
    """On one decision. `number` is how many came before it."""

    number: int
    state: State
    played: Evaluation
    best: Evaluation
    cost: float
    contrast: Contrast | None
    """Why the best action is better, if the one that was played earned a grade."""
    swing: tuple[Source, float] | None

    @property
    def grade(self) -> Grade | None:
        return grade_of(self.cost)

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


def comment_on(steps: Sequence[Step], number: int, analysis: Analysis | None = None) -> Comment:
    """The comment on the decision after so many others, from its analysis if that is at hand."""
    state, step = steps[number].state, steps[number + 1]
    assert step.action is not None
    analysis = analysis or analyse(state)
    cost = analysis.cost(step.action)
    why = analysis.contrast(step.action) if grade_of(cost) else None
    played = analysis.verdict(step.action)
    return Comment(number, state, played, analysis.best, cost, why, luck.swing(state, step))


def worst_first(steps: Sequence[Step], seat: Seat | None) -> list[int]:
    """Every decision's number: this seat's first, and the worst by one ply before the rest."""
    made, encoder = [(state, action) for state, action, _ in decisions(steps)], Encoder()
    best = best_of(current_network(), [(state, candidates(state, "order")) for state, _ in made], encoder)
    played = best_of(
        current_network(), [(state, [candidate(state, action, "order")]) for state, action in made], encoder
    )
    is_rivals = [seat not in (None, state.actor) for state, _ in made]
    return sorted(range(len(made)), key=lambda n: (is_rivals[n], -abs(best[n].odds - played[n].odds)))


def winning_chances(steps: Sequence[Step], said: Mapping[int, Comment]) -> dict[int, float]:
    """The first player's, by the number of decisions made: where there is a comment, and at the end."""
    chances = {number: comment.first_players_odds for number, comment in sorted(said.items())}
    if result := steps[-1].state.result:
        chances[sum(step.action is not None for step in steps)] = float(result.winner == 0)
    return chances


def account(steps: Sequence[Step], said: Mapping[int, Comment], seat: Seat) -> Account:
    """`said` must hold every decision's comment."""
    own = [comment for comment in said.values() if comment.state.actor == seat]
    swings = [comment.swing for comment in said.values() if comment.swing and comment.state.turn == seat]
    if said:
        swings.append(("deal", (said[0].first_players_odds - 0.5) * (-1 if seat else 1)))
    return Account(
        decisions=len(own),
        grades={grade: sum(comment.grade == grade for comment in own) for grade in GRADES},
        cost=sum(comment.cost for comment in own),
        luck={source: sum(by for of, by in swings if of == source) for source in get_args(Source)},
        hits=luck.tally(list(luck.throws(steps, seat, "fight"))),
        clashes=luck.tally(list(luck.throws(steps, seat, "defend"))),
    )
