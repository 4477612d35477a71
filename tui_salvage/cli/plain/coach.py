"""The coach in lines of text."""

from functools import partial

from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.engine import Action, State
from tui_salvage.printable import printable
from tui_salvage.session.coach import Coach
from tui_salvage.words.match.coaching import EXPLAINED, NO_OTHER_CHOICE, hint_reason, tell_line
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.plays import doing
from tui_salvage.words.match.reasons import reason
from tui_salvage.words.names import percent


def print_hint(coach: Coach, state: State, cast: Cast) -> None:
    ranking = coach.ask(state, lambda analysis: analysis.ranking).result()
    for number, (action, odds, *_) in enumerate(ranking):
        why = (
            coach.ask(state, partial(hint_reason, action=action, cast=cast)).result()
            if number < EXPLAINED
            else []
        )
        print(f"{printable(action)}: {percent(odds)} to win.", *why)


def explain(coach: Coach, state: State, action: Action | None, cast: Cast) -> None:
    """Print the lines after the best action and after this one, by default the runner-up."""
    contrast = coach.ask(state, lambda analysis: analysis.contrast(action or analysis.best.action)).result()
    print(*reason(contrast, cast) if contrast else [NO_OTHER_CHOICE])
    if contrast:
        print_lines(contrast, cast)


def print_lines(contrast: Contrast, cast: Cast) -> None:
    for verdict, line in zip((contrast.better, contrast.worse), contrast.examples(), strict=True):
        dice = ", for one way that the dice can fall" * (line.chance < 1)
        print(f"After {doing(contrast.state, verdict.action)}{dice}:")
        rounds: dict[int, list[str]] = {}
        for before, told in zip(line.steps, tell_line(line, cast), strict=False):
            rounds.setdefault(before.state.round, []).append(told)
        for round, steps in rounds.items():
            print(f"  Round {round}.", *steps)
