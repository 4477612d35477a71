"""The coach in lines of text."""

from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.engine import Action, State
from tui_salvage.printable import printable
from tui_salvage.words.match.coaching import EXPLAINED, hint_reason, tell_line
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.reasons import doing
from tui_salvage.words.names import percent


def print_hint(state: State, cast: Cast) -> None:
    analysis = analyse(state)
    for number, (action, odds, *_) in enumerate(analysis.ranking):
        why = hint_reason(analysis, action, cast) if number < EXPLAINED else []
        print(f"{printable(action)}: {percent(odds)} to win.", *why)


def explain(state: State, action: Action | None, cast: Cast) -> None:
    """The lines after the best action and after this one, by default the runner-up."""
    analysis = analyse(state)
    action = action or analysis.best.action
    print(*hint_reason(analysis, action, cast))
    if contrast := analysis.contrast(action):
        print_lines(contrast, cast)


def print_lines(contrast: Contrast, cast: Cast) -> None:
    for verdict, line in zip((contrast.better, contrast.worse), contrast.examples, strict=True):
        dice = ", for one way that the dice can fall" * (line.chance < 1)
        print(f"After {doing(contrast.state, verdict.action)}{dice}:")
        rounds: dict[int, list[str]] = {}
        for before, told in zip(line.steps, tell_line(line, cast), strict=False):
            rounds.setdefault(before.state.round, []).append(told)
        for round, steps in rounds.items():
            print(f"  Round {round}.", *steps)
