"""The coach's review: a graph with a comment on the stage, and a sheet of skill and luck."""

from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from tui_salvage.ai.coach.review import Comment, account, winning_chances
from tui_salvage.engine import Move, Step
from tui_salvage.engine.board import SEATS
from tui_salvage.ui.keyed_screen import BACK_KEYS
from tui_salvage.ui.match.table.stage import FULL_WIDTH, Act
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.chart import draw_column
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.coaching import criticism, dice_verdict, review_sheet
from tui_salvage.words.match.ending import verdict
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast
from tui_salvage.words.names import percent, sentence

_SIGNS = {"doubtful": "?", "mistake": "!", "blunder": "X"}
_KEY = "  ".join(f"{sign} {grade}" for grade, sign in _SIGNS.items())
_AXIS = 6


class Moment(NamedTuple):
    """What the pointer finds on the graph: the position after so many decisions."""

    decisions: int


class ReviewPanel(Act):
    """It speaks of the decision that is about to be made on the table, so that it can be tried again."""

    width = FULL_WIDTH

    def __init__(self, steps: Sequence[Step], cast: Cast) -> None:
        self.steps, self.cast = steps, cast
        self.said: list[Comment] = []
        self.decisions = sum(step.action is not None for step in steps)
        self.at = 0
        self.seat = cast.you or 0

    @property
    def is_complete(self) -> bool:
        return len(self.said) == self.decisions

    @property
    def comment(self) -> Comment | None:
        return self.said[self.at] if self.at < len(self.said) else None

    def next_mistake(self) -> int | None:
        """The step of the next mistake, wrapping round. Against a bot, only the person's own count."""
        graded = [c.number for c in self.said if c.grade and self.cast.you in (None, c.state.actor)]
        return next((number for number in graded if number > self.at), graded[0] if graded else None)

    def lit(self) -> Collection[Subject]:
        best = self.comment.best.action if self.comment and self.comment.grade else None
        return (OnMap(best.to),) if isinstance(best, Move) else ()

    def draw(self, canvas: Canvas) -> None:
        chances = [1 - odds if self.seat else odds for odds in winning_chances(self.steps, self.said)]
        now = f" {percent(chances[self.at])}" if self.at < len(chances) else ""
        canvas.rule(0, (sentence(f"{self.cast.whose(self.seat)} chances{now}"), "accent bold"))
        decisions = self.decisions
        status = (
            f"{_KEY}  decision {min(self.at + 1, decisions)}/{decisions}"
            if self.is_complete
            else f"thinking, {len(self.said)} of {decisions}"
        )
        canvas.right(canvas.width - 1, 0, (f" {status} ", "accent"))

        words = 2 if canvas.height < 10 else 3
        self._draw_graph(
            canvas, Region(_AXIS, 1, canvas.width - _AXIS - 1, canvas.height - 2 - words), chances
        )
        end = self.steps[self.at].state
        lines = (
            criticism(self.comment, self.cast)
            if self.comment
            else [verdict(end, self.cast)]
            if end.result
            else []
        )
        y = canvas.height - words
        for number, line in enumerate(lines):
            is_grave = self.comment and self.comment.grade != "doubtful"
            ink = ("bad bold" if is_grave else "accent", "good")[number] if len(lines) > 1 else ""
            # With one row for it, the first half of a reason is better than a cut one.
            line = (
                f"{line.rpartition('; ')[0]}."
                if words < 3 and len(line) > canvas.width - 2 and "; " in line
                else line
            )
            y = canvas.paragraph(
                Region(1, y, canvas.width - 2, canvas.height - y - (len(lines) - 1 - number)), line, ink
            )

    def _draw_graph(self, canvas: Canvas, area: Region, chances: list[float]) -> None:
        """A column for each stretch of the game, and under them the cursor and the graded decisions."""
        canvas.right(_AXIS - 1, area.y, ("100%", "muted"))
        canvas.right(_AXIS - 1, area.bottom - 1, ("0%", "muted"))
        if area.height > 2:
            canvas.right(_AXIS - 1, area.y + (area.height - 1) // 2, ("50%", "muted"))
        count = len(self.steps)
        for x in range(area.width):
            number = x * count // area.width
            canvas.spot(Region(area.x + x, area.y, 1, area.height + 1), Moment(number))
            if number < len(chances):
                draw_column(canvas, area, x, chances[number], SEAT_INKS[self.seat])
        graded = [comment for comment in self.said if comment.grade]
        for comment in sorted(graded, key=lambda comment: comment.cost):
            assert comment.grade is not None
            x = area.x + comment.number * area.width // count
            canvas.put(x, area.bottom, _SIGNS[comment.grade], SEAT_INKS[comment.state.actor])
            canvas.spot(Region(x, area.y, 1, area.height + 1), Moment(comment.number))
        canvas.put(area.x + self.at * area.width // count, area.bottom, "▲", "accent bold")


class Sheet(Picture):
    def __init__(self, review: ReviewPanel) -> None:
        super().__init__()
        self.cast = review.cast
        self.accounts = [account(review.steps, review.said, seat) for seat in SEATS]

    def draw(self, canvas: Canvas) -> None:
        canvas.put(0, 0, "Skill and luck", "bold")
        ends = (canvas.width - 14, canvas.width)
        for seat in SEATS:
            name = fit(f"{ARROWS[seat]} {self.cast.names[seat]}", 13)
            canvas.right(ends[seat], 0, (name, f"{SEAT_INKS[seat]} bold"))
        rows = review_sheet(self.accounts)
        for y, (heading, *figures) in enumerate(rows, start=1):
            canvas.put(2 * bool(figures[0]), y, heading, "muted" if figures[0] else "accent bold")
            for seat in SEATS:
                canvas.right(ends[seat], y, (figures[seat], ""))
        canvas.paragraph(
            Region(0, len(rows) + 2, canvas.width, 3), dice_verdict(self.accounts, self.cast), "bold"
        )


class SheetScreen(SalvageScreen[None]):
    HELP_PAGE = "review"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(BACK_KEYS, "dismiss", "back"),
        Binding("enter,s", "dismiss"),
    ]

    def __init__(self, review: ReviewPanel) -> None:
        super().__init__()
        self.review = review

    def compose(self) -> ComposeResult:
        yield Sheet(self.review)
        yield KeyBar()
