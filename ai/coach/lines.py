"""What is likely to follow an action: the search's plan, played out for every way the dice can fall."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_salvage.ai.coach.ranking import SAMPLE
from tui_salvage.ai.features.encoder import Encoder
from tui_salvage.ai.network import current_network
from tui_salvage.ai.one_ply import best_actions
from tui_salvage.ai.search import Plan
from tui_salvage.engine import Seeded, State, Step, parse_action
from tui_salvage.engine.foresight import outcomes

FAINT = 0.004
"""A line is followed no further once it is less likely than this."""


Path = tuple[tuple[str, int], ...]
"""A line as it is stored: each action, with the number of its outcome."""


class Line(NamedTuple):
    """One way that play can go. Its first step has no action, and holds the position that it starts from."""

    chance: float
    steps: tuple[Step, ...]
    outcomes: tuple[int, ...] = ()

    @property
    def path(self) -> Path:
        return tuple(zip([str(step.action) for step in self.steps[1:]], self.outcomes, strict=True))

    @property
    def end(self) -> State:
        return self.steps[-1].state


Forecast = list[Line]
"""The likeliest first. Their chances add up to 1."""


def forecast(state: State, plan: Plan, last_round: int) -> Forecast:
    """The lines that follow a plan, to the end of that round. Past the plan, both sides search one ply."""
    done: list[Line] = []
    encoder = Encoder()
    going: list[tuple[Line, Plan | None]] = [(Line(1, (Step(None, (), state),)), plan)]
    while going:
        estimates = iter(
            best_actions(current_network(), [line.end for line, plan in going if not plan], SAMPLE, encoder)
        )
        planned = [(line, plan or Plan(next(estimates).candidate.action, ())) for line, plan in going]
        going = []
        for longer, then in (step for line, plan in planned for step in _follow(line, plan)):
            if longer.end.result or longer.chance < FAINT or longer.end.round > last_round:
                done.append(longer)
            else:
                going.append((longer, then))
    return sorted(done, key=lambda line: -line.chance)


def _follow(line: Line, plan: Plan) -> Iterator[tuple[Line, Plan | None]]:
    for number, (chance, step) in enumerate(outcomes(line.end, plan.action, Seeded(SAMPLE))):
        longer = Line(line.chance * chance, (*line.steps, step), (*line.outcomes, number))
        yield longer, plan.then[number] if plan.then else None


def retraced(state: State, path: Path) -> Line:
    line = Line(1, (Step(None, (), state),))
    for action, number in path:
        line = list(_follow(line, Plan(parse_action(action), ())))[number][0]
    return line
