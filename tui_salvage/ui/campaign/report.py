"""What a contract or a turnaround came to."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_salvage.campaign.state import State
from tui_salvage.ui.keyed_screen import BACK_KEYS
from tui_salvage.ui.live.outcome import OutcomeScreen
from tui_salvage.ui.screen import CAMPAIGN_REFERENCE
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, wrap
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.campaign.names import days_left
from tui_salvage.words.campaign.standing import launch_line
from tui_salvage.words.lines import Line


class Report(Picture):
    DEFAULT_CSS = "Report { height: 1fr; max-width: 100; }"

    top = 0

    def __init__(self, title: str, lines: Sequence[Line], state: State) -> None:
        super().__init__()
        self.title, self.lines, self.state = title, lines, state

    def scroll_by(self, rows: int) -> None:
        self.top += rows
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-1)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(1)

    def draw(self, canvas: Canvas) -> None:
        rows: list[Span] = [
            (("  " if number else "• ") + text, "" if line.weight == "plain" else "accent bold")
            for line in self.lines
            for number, text in enumerate(wrap(line.text, canvas.width - 4))
        ]
        shown = min(len(rows), canvas.height - 3)
        self.top = max(0, min(self.top, len(rows) - shown))
        first = (canvas.height - shown - 3) // 2
        canvas.rule(first, (self.title, "accent bold"))
        for y, (text, ink) in enumerate(rows[self.top : self.top + shown], start=first + 1):
            canvas.put(1, y, text, ink)
        canvas.rule(first + shown + 1, *[("↓ more", "accent")] * (self.top + shown < len(rows)))
        canvas.right(canvas.width - 1, first, (f" {days_left(self.state)} ", "accent"))
        needs = (launch_line(self.state, is_terse) for is_terse in (False, True))
        if not self.state.ending:
            canvas.put(1, first + shown + 2, first_that_fits(canvas.width - 2, *needs), "muted")


class ReportScreen(OutcomeScreen):
    HELP_PAGE = "turnaround"
    REFERENCE = CAMPAIGN_REFERENCE
    DEFAULT_CSS = "ReportScreen { align: center top; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)", "scroll", key_display="↑↓"),
        Binding("enter,space", "go_on", "go on"),
        Binding(BACK_KEYS, "dismiss"),
    ]

    def __init__(self, title: str, lines: Sequence[Line], state: State) -> None:
        super().__init__()
        self.report = Report(title, lines, state)

    def compose(self) -> ComposeResult:
        yield self.report
        yield KeyBar()

    def action_scroll(self, rows: int) -> None:
        self.report.scroll_by(rows)

    def action_go_on(self) -> None:
        self.choose("on")

    def go_to(self, choice: str) -> None:
        self.dismiss()
