"""The coach's findings in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tui_salvage.ai.coach.analysis import CLOSE, Analysis
from tui_salvage.ai.coach.contrast import Contrast
from tui_salvage.ai.coach.grades import grade_of
from tui_salvage.ai.coach.lines import Line
from tui_salvage.ai.coach.luck import ThrowLuck
from tui_salvage.ai.coach.review import Account, Comment
from tui_salvage.ai.search import Evaluation
from tui_salvage.engine import Action, Install, Load, Move, State, Step, parse_action
from tui_salvage.engine import events as ev
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.foresight import load_odds
from tui_salvage.puzzles import Puzzle
from tui_salvage.words.match.names import Cast, dice_names
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.prose import tell
from tui_salvage.words.match.reasons import reason
from tui_salvage.words.names import percent, sentence
from tui_salvage.words.record import THEME_NAMES

EXPLAINED = 8
"""A hint in plain mode gives reasons for at most so many of its actions."""
NO_OTHER_CHOICE = "There is no other choice."
_SHEET_ROW = "  {:28}{:>14}{:>14}"
_LEFT_OUT = (ev.Threw, ev.Flipped, ev.Seeded, ev.Hit, ev.Restarted, ev.ChipsReturned, ev.Rearmed)
"""A line's faces and reseeds are made up, so they are not told."""


def action_name(state: State, action: Action) -> str:
    label = preview(state, action).label
    verbs = {Move: "move ", Load: "load ", Install: "install "}
    verb = verbs.get(type(action), "")
    return verb + (label if isinstance(action, Move | Install) else label.lower())


def with_odds(state: State, verdict: Evaluation) -> str:
    return f"{action_name(state, verdict.action)}, {percent(verdict.odds)}"


def hint_reason(analysis: Analysis, action: Action, cast: Cast) -> list[str]:
    contrast = analysis.contrast(action)
    return reason(contrast, cast) if contrast else [NO_OTHER_CHOICE]


def objection(analysis: Analysis, action: Action, least_cost: float) -> str:
    """What the tutor says if an action costs that much, or else ''. It does not give the better one away."""
    if analysis.cost(action) < least_cost:
        return ""
    grade, best, worse = grade_of(analysis.cost(action)), analysis.best.odds, analysis.verdict(action).odds
    fault = grade if grade == "doubtful" else f"like a {grade}"
    name = sentence(action_name(analysis.state, action))
    return f"{name}? That looks {fault}: your chances fall from {percent(best)} to {percent(worse)}."


def criticism(comment: Comment, cast: Cast) -> list[str]:
    """A sentence on what was played and what was better, then the reason if it earned a grade."""
    state, played, best = comment.state, comment.played, comment.best
    who = cast.names[state.actor]
    told, better = f"{who}: {with_odds(state, played)}", with_odds(state, best)
    if comment.grade and comment.contrast:
        return [f"{told}. {sentence(comment.grade)}. Best: {better}.", *reason(comment.contrast, cast)]
    if comment.cost >= CLOSE:
        return [f"{told} to win. A little better is {better}."]
    return [f"{told} to win. Nothing is {'clearly ' * (played.action != best.action)}better."]


def tell_line(line: Line, cast: Cast) -> list[str]:
    """What happens in each step of one of the coach's lines."""
    return [" ".join(_tell_step(before.state, step, cast)) for before, step in pairwise(line.steps)]


def _tell_step(state: State, step: Step, cast: Cast) -> Iterator[str]:
    if isinstance(step.action, Load) and state.phase != "attack":
        odds, does = load_odds(state, step.action.dice), cast.does(state.actor, "load")
        goal = "hit" if state.phase == "fight" else "win"
        yield f"{does} {dice_names(step.action.dice) or 'no dice'}, {percent(odds)} to {goal}."
    for event in step.events:
        state = event.apply(state)
        if isinstance(event, ev.Hit) and event.hits_left:
            yield "A hit."
        elif not isinstance(event, _LEFT_OUT):
            yield from (line.text for line in tell(event, state, cast) if line.weight != "heading")


def _against_due(tally: ThrowLuck, name: str) -> dict[str, str]:
    figures = (f"{tally.won} of {tally.throws}", f"{tally.expected:.1f}", "{} to {}".format(*tally.normal))
    return dict(zip((name, "Expected", "Normal range"), figures if tally.throws else "---", strict=True))


def _figures(account: Account) -> dict[str, dict[str, str]]:
    """One seat's figures by section and row. A dash stands for nothing to tell."""
    grades = zip(("Blunders", "Mistakes", "Doubtful"), account.grades.values(), strict=True)
    luck = zip(("The deal", "Dice", "Cards drawn", "Reseeds"), account.luck.values(), strict=True)
    return {
        "Skill": {name: str(count or "-") for name, count in grades}
        | {"Chances given away": f"{account.cost:.0%}"},
        "Luck, in chances of winning": {name: f"{by:+.0%}" if round(by, 2) else "-" for name, by in luck},
        "Throws that could miss": _against_due(account.hits, "Hits"),
        "Clashes": _against_due(account.clashes, "Won"),
    }


def review_sheet(accounts: Sequence[Account], cast: Cast) -> Iterator[str]:
    """The table of skill and luck, with no empty row. A line that is not indented starts a section."""
    first, second = map(_figures, accounts)
    yield _SHEET_ROW.format("", *cast.names)
    for section, figures in first.items():
        rows = [(name, figure, second[section][name]) for name, figure in figures.items()]
        if lines := [_SHEET_ROW.format(*row) for row in rows if row[1:] != ("-", "-")]:
            yield from (section, *lines)


def dice_verdict(accounts: Sequence[Account], cast: Cast) -> str:
    """The answer to "the dice are rigged"."""
    unusual = [
        f"{cast.whose(seat)} {name} were unusually {'many' if tally.won > tally.normal[1] else 'few'}"
        for seat in SEATS
        for name, tally in (("hits", accounts[seat].hits), ("clash wins", accounts[seat].clashes))
        if not tally.normal[0] <= tally.won <= tally.normal[1]
    ]
    dice = "Both sides' throws were within the normal range."
    if unusual:
        dice = sentence(f"{' and '.join(unusual)}, as with fair dice in up to 1 game in 20.")
    # The deal stands in both columns, and is one piece of luck.
    first, second = (sum(account.luck.values()) for account in accounts)
    lead = round(100 * (first - second - accounts[0].luck["deal"]))
    overall = f"added {abs(lead)}% to {cast.whose(0 if lead > 0 else 1)} chances" if lead else "was even"
    return f"{dice} With the deal and the cards, luck {overall}."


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
