"""The coach: ranks the actions in a position, and grades the one that was played."""

from threading import Event
from typing import Literal

from tui_salvage.ai import ace
from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import Verdict, search
from tui_salvage.engine import Action, Seeded, State

Grade = Literal["doubtful", "mistake", "blunder"]

GRADES: dict[Grade, float] = {"blunder": 0.16, "mistake": 0.08, "doubtful": 0.04}
"""The chance of winning that a decision must throw away to earn each grade."""


def rank(state: State, stop: Event | None = None, work: int = ace.WORK) -> list[Verdict]:
    """Every legal action, best first. It depends on the position alone, and touches no dice."""
    ranking = search(shipped("ace"), state, work, Seeded("coach"), stop, every=True)
    # Search also weighs the margin, which here only orders actions that show the same percentage.
    return sorted(ranking, key=lambda verdict: -round(verdict.odds, 2))


def cost(ranking: list[Verdict], action: Action) -> float:
    """The chance of winning that this action gives up against the best."""
    return max(0, ranking[0].odds - dict(ranking)[action])


def grade(ranking: list[Verdict], action: Action) -> Grade | None:
    return next((name for name, least in GRADES.items() if cost(ranking, action) >= least), None)
