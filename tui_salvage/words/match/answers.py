"""What the coach says to an answer to a puzzle."""

from typing import NamedTuple

from tui_salvage.ai.coach.analysis import CLOSE, Analysis
from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.engine import Action, parse_action
from tui_salvage.puzzles import Puzzle
from tui_salvage.words.match.coaching import action_name, with_odds
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.reasons import reason
from tui_salvage.words.skill import THEME_NAMES


class Answer(NamedTuple):
    is_right: bool
    heading: str
    sentences: list[str]
    contrast: Contrast


def answer_to(analysis: Analysis, puzzle: Puzzle, action: Action, cast: Cast) -> Answer:
    """Judge an answer: a wrong one against the best, a right one against the old mistake or runner-up."""
    state = analysis.state
    played = parse_action(puzzle.played) if puzzle.played else None
    wrong = [verdict.action for verdict in analysis.ranking if analysis.cost(verdict.action) >= CLOSE]
    is_right = action not in wrong
    if is_right and wrong:
        contrast = analysis.between(action, played if played in wrong else wrong[0])
    else:
        contrast = analysis.contrast(action) or analysis.between(action, action)
    best, other = with_odds(state, contrast.better), with_odds(state, contrast.worse)
    heading = f"Right: {best} to win; {other}" if is_right else f"No: {other} to win. Best is {best}"
    sentences = [*reason(contrast, cast), f"The theme is {THEME_NAMES[puzzle.theme]}."]
    if not wrong:
        heading, sentences = "Right: today's coach finds every choice here about as good", []
    if played:
        excused = "" if played in wrong else ", which today's coach does not fault"
        sentences.append(f"In the game, you chose to {action_name(state, played)}{excused}.")
    return Answer(is_right, heading, sentences, contrast)
