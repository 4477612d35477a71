"""The report after a contract or a turnaround: the pay, the crew and the mecha."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, clamp

from tui_salvage.campaign.state import State
from tui_salvage.choices.campaign.crew import roster
from tui_salvage.ui.campaign import diagram
from tui_salvage.ui.campaign.panes import draw_table
from tui_salvage.ui.live.outcome import OutcomeScreen
from tui_salvage.ui.screen import BACK_KEYS, CAMPAIGN_REFERENCE
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, fit, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.campaign.names import days_left
from tui_salvage.words.campaign.prose import Account
from tui_salvage.words.campaign.standing import launch_line
from tui_salvage.words.names import Line

_DIAGRAM_WIDTH, _LEAST_TEXT_WIDTH = 80, 36
_MOST_GAP = 3
"""The most blank rows between two parts, where there are rows to spare."""


def _bullets(lines: Sequence[Line], width: int, otherwise: str) -> list[Span]:
    rows = [
        (("  " if number else "• ") + text, "" if line.weight == "plain" else "accent bold")
        for line in lines
        for number, text in enumerate(wrap(line.text, width - 4))
    ]
    return rows or [(otherwise, "muted")]


def _write(canvas: Canvas, x: int, top: int, rows: Sequence[Span]) -> None:
    for y, (text, ink) in enumerate(rows, start=top):
        canvas.put(x + 1, y, text, ink)


class Report(Picture, can_focus=True):
    """A report's sections, each drawn on a canvas of its own. They scroll if they are too tall."""

    DEFAULT_CSS = "Report { height: 1fr; max-width: 150; max-height: 42; }"

    BINDINGS = [Binding("up", "scroll(-1)"), Binding("down", "scroll(1)", "scroll", key_display="↑↓")]
    top = 0

    def __init__(self, title: str, account: Account, terms: Sequence[str]) -> None:
        super().__init__()
        self.title, self.account, self.terms = title, account, terms

    @property
    def state(self) -> State:
        return self.account.after

    def action_scroll(self, rows: int) -> None:
        self.top += rows
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll(1)

    def draw(self, canvas: Canvas) -> None:
        width, room = canvas.width, canvas.height - 2
        parts = [self._story(width)] if self.account.story else []
        parts += [self._totals(width, is_roomy=room > 26), self._pay_and_crew(width)]
        parts += [self._mecha(width)] if self.account.verdict or self.account.lines["mecha"] else []
        parts += [self._words(width)] if self.terms else []
        sheets = self._sheets(width)
        if sum(part.height + 1 for part in (*parts, sheets)) <= room:
            parts.append(sheets)
        air = clamp((room - sum(part.height for part in parts)) // (len(parts) + 1), 0, _MOST_GAP)
        spaced = (each for part in parts for each in (Canvas(width, air), part))
        rows = [row for each in spaced for row in zip(each.chars, each.inks, strict=True)]
        self.top = clamp(self.top, 0, max(0, len(rows) - room))
        for y, row in enumerate(rows[self.top : self.top + max(0, room)], start=1):
            canvas.chars[y], canvas.inks[y] = row
        self._draw_frame(canvas, has_more=self.top + room < len(rows))

    def _draw_frame(self, canvas: Canvas, has_more: bool) -> None:
        canvas.rule(0, (self.title, "accent bold"))
        canvas.right(canvas.width - 1, 0, (f" {days_left(self.state)} ", "accent"))
        needs = (launch_line(self.state, is_terse) for is_terse in (False, True))
        launch = first_that_fits(canvas.width - 4 - 9 * has_more, *needs)
        canvas.rule(canvas.height - 1, *[(launch, "muted")] * (not self.state.ending))
        if has_more:
            canvas.right(canvas.width - 1, canvas.height - 1, (" ↓ more ", "accent bold"))

    def _story(self, width: int) -> Canvas:
        rows = wrap(self.account.story, width - 2)
        part = Canvas(width, len(rows))
        for y, row in enumerate(rows):
            part.centre(0, y, width, (row, "accent bold"))
        return part

    def _totals(self, width: int, is_roomy: bool) -> Canvas:
        """Draw any contract's result, above the company's totals and how they changed."""
        verdict, totals = self.account.verdict, self.account.totals
        top = bool(verdict) * (1 + is_roomy)
        part = Canvas(width, top + (3 if is_roomy else 1))
        if verdict:
            ink = "good" if self.state.engagements[-1].won else "bad"
            part.centre(0, 0, width, (f"  {fit(verdict, width - 4)}  ", f"{ink} bold reverse"))
        each = width // len(totals)
        for number, (name, amount, change, is_gain) in enumerate(totals):
            if is_roomy:
                part.box(Region(number * each + 1, top, each - 2, 3))
            figures = (f"{name} ", "muted"), (amount, "bold"), (f" {change}", "good" if is_gain else "bad")
            part.centre(number * each, top + is_roomy, each, *figures)
        return part

    def _pay_and_crew(self, width: int) -> Canvas:
        half = width // 2
        pay = _bullets(self.account.lines["pay"], half, "Nothing earned or spent.")
        crew = _bullets(self.account.lines["crew"], width - half, "No change.")
        part = Canvas(width, 1 + max(len(pay), len(crew)))
        part.rule(0, ("Pay and stores", "bold"))
        part.put(half, 0, " Crew ", "bold")
        _write(part, 0, 1, pay)
        _write(part, half, 1, crew)
        return part

    def _mecha(self, width: int) -> Canvas:
        is_beside = width >= _DIAGRAM_WIDTH + _LEAST_TEXT_WIDTH
        x, y = (_DIAGRAM_WIDTH, 1) if is_beside else (0, 1 + diagram.HEIGHT)
        told = _bullets(self.account.lines["mecha"], width - x, "No change.")
        part = Canvas(width, max(1 + diagram.HEIGHT, y + len(told)))
        part.rule(0, ("Mecha", "bold"))
        diagram.draw_diagram(part, 1, self.state, _DIAGRAM_WIDTH if is_beside else width)
        _write(part, x, y, told)
        return part

    def _words(self, width: int) -> Canvas:
        told = _bullets([Line(term) for term in self.terms], width, "")
        part = Canvas(width, 1 + len(told))
        part.rule(0, ("New words", "bold"))
        _write(part, 0, 1, told)
        return part

    def _sheets(self, width: int) -> Canvas:
        table = roster(self.state)
        part = Canvas(width, 2 + len(table.rows))
        part.rule(0, ("Sheets", "bold"))
        draw_table(part, 1, table)
        return part


class ReportScreen(OutcomeScreen):
    help_page = "turnaround"
    reference = CAMPAIGN_REFERENCE
    DEFAULT_CSS = "ReportScreen { align: center middle; }"
    BINDINGS = [Binding("enter,space", "choose('on')", "go on"), Binding(BACK_KEYS, "dismiss")]

    def __init__(self, title: str, account: Account, terms: Sequence[str] = ()) -> None:
        super().__init__()
        self.report = Report(title, account, terms)

    def compose(self) -> ComposeResult:
        yield self.report

    def go_to(self, choice: str) -> None:
        self.dismiss()
