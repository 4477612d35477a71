"""The end of a job: loot, wounds and pay."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from tui_salvage.boarding.debrief import debrief
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.ui.keyed_screen import BACK_KEYS
from tui_salvage.ui.live.outcome import ONWARD, Leave, OutcomeScreen
from tui_salvage.ui.screen import BOARDING_REFERENCE
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.menu import Menu
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.describe import job_verdict, member_report, pay_summary

_INDENT = 11


class Reports(Picture):
    def __init__(self, session: BoardingSession) -> None:
        super().__init__()
        self.state, self.result = session.state, debrief(session.steps)

    def draw(self, canvas: Canvas) -> None:
        ink = f"{'good' if self.result.success else 'bad'} bold reverse"
        canvas.centre(0, 0, canvas.width, (f"  {job_verdict(self.state, self.result)}  ", ink))
        y, width = 2, canvas.width - _INDENT
        for report in self.result.reports:
            name, wounds, loot, money = member_report(self.state, report)
            canvas.put(0, y, name, "muted" if report.is_dead else "west bold")
            y = canvas.paragraph(
                Region(_INDENT, y, width, 2), wounds, "bad" if report.was_downed or report.is_dead else ""
            )
            y = canvas.paragraph(Region(_INDENT, y, width, 2), f"Paid {money}. {loot or 'No loot'}.", "loot")
        canvas.rule(y)
        canvas.paragraph(Region(0, y + 1, canvas.width, 2), pay_summary(self.result), "bold")


class DebriefScreen(OutcomeScreen):
    HELP_PAGE = "job"
    REFERENCE = BOARDING_REFERENCE
    DEFAULT_CSS = """
    DebriefScreen {
        align: center middle;

        Reports, Menu {
            width: 76;
        }

        Reports {
            height: 18;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding(BACK_KEYS, "dismiss", "map")]

    def __init__(self, session: BoardingSession, leave: Leave | None = None) -> None:
        super().__init__()
        self.session, self.leave = session, leave

    def compose(self) -> ComposeResult:
        yield Reports(self.session)
        yield Menu(
            {
                **(ONWARD if self.leave else {"again": "Another job"}),
                "replay": "Watch the replay",
                "map": "See the map",
                "title": "Title screen",
            }
        )
        yield KeyBar()

    def go_to(self, choice: str) -> None:
        match choice:
            case "again":
                self.app.action_start("job")
            case "onward" if self.leave:
                self.leave()
            case "replay":
                self.app.show_game(self.session.game)
            case "map":
                self.dismiss()
            case "title":
                self.app.action_go_home()
