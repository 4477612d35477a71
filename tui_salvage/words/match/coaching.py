"""The coach's findings in words."""

from collections.abc import Sequence

from tui_salvage.ai.coach.luck import ThrowLuck
from tui_salvage.ai.coach.review import Account, Comment
from tui_salvage.engine import Action, Install, Load, Move, State
from tui_salvage.engine.board import SEATS
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview
from tui_salvage.words.match.reasons import reason
from tui_salvage.words.names import percent, sentence


def action_name(state: State, action: Action) -> str:
    label = preview(state, action).label
    verbs = {Move: "move ", Load: "throw ", Install: "install "}
    verb = verbs.get(type(action), "")
    return verb + (label if isinstance(action, Move | Install) else label.lower())


def criticism(comment: Comment, cast: Cast) -> list[str]:
    """What was played and, if it earned a grade, what was better."""
    state, played, best = comment.state, comment.played, comment.best
    told = f"{cast.names[state.actor]}: {action_name(state, played.action)}, {percent(played.odds)} to win"
    if not comment.grade:
        return [f"{told}: {reason(state, played.action)}."]
    better = f"{action_name(state, best.action)}, {percent(best.odds)}: {reason(state, best.action)}"
    return [
        f"{told}. {sentence(comment.grade)}, {round(100 * played.odds) - round(100 * best.odds):+}%.",
        f"Better: {better}.",
    ]


def _against_due(tally: ThrowLuck) -> list[str]:
    return [f"{tally.won} of {tally.throws}", f"{tally.expected:.1f}", "{} to {}".format(*tally.normal)]


def review_sheet(accounts: Sequence[Account]) -> list[tuple[str, str, str]]:
    """Rows of a heading and each seat's figure. A heading alone starts a section."""
    headings = [
        *("Skill", "Blunders", "Mistakes", "Doubtful", "Chances given away"),
        *("Luck, in chances of winning", "Dice", "Cards drawn", "Reseeds"),
        *("Throws that could miss", "Hits", "Expected", "Normal range"),
        *("Clashes", "Won", "Expected", "Normal range"),
    ]
    columns = [
        [
            *("", *map(str, account.grades.values()), f"{account.cost:.0%}"),
            *("", *(f"{round(100 * swing):+}%" for swing in account.luck.values())),
            *("", *_against_due(account.hits)),
            *("", *_against_due(account.clashes)),
        ]
        for account in accounts
    ]
    rows = list(zip(headings, *columns, strict=True))
    return rows if accounts[0].clashes.throws else rows[: headings.index("Clashes")]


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
    lead = round(100 * (sum(accounts[0].luck.values()) - sum(accounts[1].luck.values())))
    overall = f"gave {cast.whom(0 if lead > 0 else 1)} {abs(lead)}%" if lead else "was even"
    return f"{dice} Luck of all kinds {overall}."
