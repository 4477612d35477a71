"""The end of a job: loot, wounds and pay."""

from math import ceil
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size

from tui_salvage.boarding.debrief import Debrief, Report, debrief
from tui_salvage.boarding.state import Figure, State
from tui_salvage.printable import printable
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.ui.boarding.deck import Aim, Deck
from tui_salvage.ui.boarding.frames import Frame
from tui_salvage.ui.boarding.plan import plan_within
from tui_salvage.ui.boarding.sprites import GLYPH, LARGE, look_of, stamp
from tui_salvage.ui.keyed_screen import BACK_KEYS
from tui_salvage.ui.live.outcome import ONWARD, Leave, OutcomeScreen
from tui_salvage.ui.screen import BOARDING_REFERENCE
from tui_salvage.ui.widgets.canvas import Canvas, fit, wrap
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.menu import Menu
from tui_salvage.ui.widgets.picture import PaneLayout, Picture
from tui_salvage.words.boarding.chart import Thing
from tui_salvage.words.boarding.describe import job_tally, job_verdict, member_report, pay_summary
from tui_salvage.words.boarding.knowledge import Knowledge

_CARD = Size(39, 5)
"""The least that one member's report needs."""
_VERDICT_HEIGHT = 2


class Verdict(Picture):
    def __init__(self, known: Knowledge, result: Debrief) -> None:
        super().__init__()
        self.known, self.result = known, result

    def draw(self, canvas: Canvas) -> None:
        ink = f"{'good' if self.result.success else 'bad'} bold reverse"
        canvas.put(0, 0, " " * canvas.width, ink)
        canvas.centre(0, 0, canvas.width, (job_verdict(self.known.state, self.result), ink))
        canvas.centre(0, 1, canvas.width, (job_tally(self.known, self.result), "muted"))


class Reports(Picture):
    """A card for each member, and the pay."""

    def __init__(self, state: State, result: Debrief) -> None:
        super().__init__()
        self.state, self.result = state, result

    def draw(self, canvas: Canvas) -> None:
        reports = self.result.reports
        columns = 2 if canvas.width >= 2 * _CARD.width else 1
        rows = ceil(len(reports) / columns)
        pay = wrap(pay_summary(self.result), canvas.width - 2)
        width, height = canvas.width // columns, (canvas.height - len(pay)) // rows
        for number, (member, report) in enumerate(zip(self.state.crew, reports, strict=True)):
            area = Region(number % columns * width, number // columns * height, width, height)
            self._draw_card(canvas, area, member, report)
        for y, line in enumerate(pay, rows * height):
            canvas.put(1, y, line, "accent bold")

    def _draw_card(self, canvas: Canvas, area: Region, member: Figure, report: Report) -> None:
        catalogue = self.state.catalogue
        name, wounds, loot, money = member_report(self.state, report)
        is_hurt = report.was_downed or report.is_dead
        ink = "muted" if report.is_dead else "west bold"
        canvas.box(area)
        role = printable(catalogue.classes[member.sheet.role].name)
        canvas.spans(area.x + 2, area.y, [(f" {fit(name, area.width // 3)}", ink), (f" {role} ", "muted")])
        canvas.right(area.right - 2, area.bottom - 1, (f" Paid {money} ", "loot"))
        inside = area.shrink((1, 2, 1, 2))
        size = GLYPH if self.is_ascii else LARGE
        picture, words = inside.split_vertical(size.width + 1)
        look = look_of(catalogue, Thing("downed" if is_hurt else "standing", member))
        stamp(canvas, Region(*picture.offset, *size), look.rows(size), ink)
        y = canvas.paragraph(words.shrink((0, 0, 1, 0)), wounds, "bad" if is_hurt else "")
        y = canvas.paragraph(
            words.split_horizontal(y - words.y)[1], f"{loot or 'No loot'}.", "loot" if loot else "muted"
        )
        if y < words.bottom and not report.is_dead:
            canvas.put(words.x, y, f"Owes {report.sheet.debt}cr.", "muted")


class DebriefView(PaneLayout):
    """The verdict and the reports, with the wreck as the crew left it if there is room."""

    def __init__(self, known: Knowledge, result: Debrief) -> None:
        super().__init__()
        self.tiles = known.state.wreck.tiles
        self.deck = Deck(Frame(known))
        self.deck.aim = Aim(path=known.state.trodden)
        self.panes = (Verdict(known, result), self.deck, Reports(known.state, result))

    def compose(self) -> ComposeResult:
        yield from self.panes

    def pane_regions(self, size: Size) -> list[Region]:
        verdict, rest = size.region.split_horizontal(_VERDICT_HEIGHT)
        wreck = plan_within(self.tiles, Size(rest.width - _CARD.width - 1, rest.height)).size
        if rest.width <= wreck.width + _CARD.width or rest.height < 4 * _CARD.height + 1:
            return [verdict, Region(), rest]
        deck = Region(0, rest.y + (rest.height - wreck.height) // 2, *wreck)
        return [verdict, deck, rest.split_vertical(wreck.width + 1)[1]]


class DebriefScreen(OutcomeScreen):
    HELP_PAGE = "job"
    REFERENCE = BOARDING_REFERENCE
    DEFAULT_CSS = """
    DebriefScreen {
        DebriefView {
            height: 1fr;
        }

        Menu {
            width: 100%;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding(BACK_KEYS, "dismiss", "map")]

    def __init__(self, session: BoardingSession, known: Knowledge, leave: Leave | None = None) -> None:
        super().__init__()
        self.session, self.known, self.leave = session, known, leave

    def compose(self) -> ComposeResult:
        yield DebriefView(self.known, debrief(self.session.steps))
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
