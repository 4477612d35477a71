"""The coach: ranks the actions in a position, and grades the one that was played."""

from threading import Event
from typing import Literal

from tui_salvage.ai.levels import LEVELS
from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import Verdict, search
from tui_salvage.engine import Action, Load, Seeded, State
from tui_salvage.engine.foresight import load_odds, outcomes

Grade = Literal["doubtful", "mistake", "blunder"]

WORK = LEVELS["ace"].work

GRADES: dict[Grade, float] = {"blunder": 0.16, "mistake": 0.08, "doubtful": 0.04}
"""The chance of winning that a decision must throw away to earn each grade."""


CONFIDENCE = 0.92
"""Search expects no mistakes and believes its own best lines, so it is too sure. This scales its log-odds."""


def _tempered(odds: float) -> float:
    odds = max(0.0, min(1.0, odds))
    return float(odds**CONFIDENCE / (odds**CONFIDENCE + (1 - odds) ** CONFIDENCE))


def rank(state: State, stop: Event | None = None, work: int = WORK) -> list[Verdict]:
    """Every legal action, best first. It depends on the position alone, and touches no dice."""
    found = search(shipped(), state, work, Seeded("coach"), stop, every=True)
    ranking = [Verdict(action, _tempered(odds)) for action, odds in found]
    # Of actions that show the same percentage, the surer throw comes first, and then the better margin.
    return sorted(ranking, key=lambda verdict: (-round(verdict.odds, 2), -_sureness(state, verdict.action)))


def _sureness(state: State, action: Action) -> float:
    return load_odds(state, action.dice) if isinstance(action, Load) else 0.5


def examine(state: State, action: Action, stop: Event | None = None) -> list[Verdict]:
    """The ranking by which to judge an action that was chosen.

    One search gives little work to what looks bad. So before it finds fault, the coach looks again at the
    chosen action and at the best, each with a whole search of its own.
    """
    ranking = rank(state, stop)
    if not grade(ranking, action) or state.phase == "install":
        return ranking
    pair = [Verdict(each, _odds_after(state, each, stop)) for each in (ranking[0].action, action)]
    return sorted(pair, key=lambda verdict: -verdict.odds)


def _odds_after(state: State, action: Action, stop: Event | None) -> float:
    network, total = shipped(), 0.0
    for odds, step in outcomes(state, action):
        after = step.state
        # A draw is only a sample, so the network judges the position before it.
        if after.phase in ("install", "over"):
            first_players = float(network.judge([after])[0, 0])
        else:
            best = search(network, after, 2 * WORK, Seeded("coach"), stop, to_the_end=True)[0].odds
            first_players = 1 - best if after.actor else best
        total += odds * first_players
    return _tempered(1 - total if state.actor else total)


def cost(ranking: list[Verdict], action: Action) -> float:
    """The chance of winning that this action gives up against the best."""
    return max(0, ranking[0].odds - dict(ranking)[action])


def grade(ranking: list[Verdict], action: Action) -> Grade | None:
    return next((name for name, least in GRADES.items() if cost(ranking, action) >= least), None)
