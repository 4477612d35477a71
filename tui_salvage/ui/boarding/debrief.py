"""The end of a job: loot, wounds and pay."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, Size

from tui_salvage.boarding.debrief import debrief
from tui_salvage.boarding.rules import Step
from tui_salvage.boarding.wreck import WIDTH
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.ui.boarding.deck import Aim, Deck
from tui_salvage.ui.boarding.frames import Frame
from tui_salvage.ui.boarding.plan import plan_within
from tui_salvage.ui.boarding.reports import CARD_WIDTH, JobBanner, Reports
from tui_salvage.ui.live.outcome import ONWARD, Leave, OutcomeScreen, Ways
from tui_salvage.ui.screen import BACK_KEYS, BOARDING_REFERENCE
from tui_salvage.ui.widgets.picture import PaneLayout
from tui_salvage.words.boarding.knowledge import Knowledge


class DebriefView(PaneLayout):
    """The verdict and the reports. Where there is room, the wreck too, with the crew's tracks through it."""

    def __init__(self, steps: Sequence[Step], known: Knowledge, is_graded: bool) -> None:
        super().__init__()
        result = debrief(steps)
        self.verdict, self.reports = JobBanner(known, result, is_graded), Reports(steps, result)
        self.deck = Deck(Frame(known))
        self.deck.aim = Aim(path=known.state.trodden)

    def compose(self) -> ComposeResult:
        yield from (self.verdict, self.deck, self.reports)

    def pane_regions(self, size: Size) -> list[Region]:
        verdict, rest = size.region.split_horizontal(len(self.verdict.rows(size.width)))
        # The map gives way until the reports are whole.
        for width in range(rest.width - CARD_WIDTH - 1, 0, -WIDTH):
            wreck = plan_within(self.deck.frame.state.wreck.tiles, Size(width, rest.height)).size
            reports = rest.split_vertical(wreck.width + 1)[1]
            if wreck.width <= width and sum(self.reports.heights(reports.width)) <= reports.height:
                return [verdict, Region(0, rest.y + (rest.height - wreck.height) // 2, *wreck), reports]
        return [verdict, Region(), rest]


class DebriefScreen(OutcomeScreen):
    help_page = "job"
    reference = BOARDING_REFERENCE
    DEFAULT_CSS = """
    DebriefScreen {
        Menu {
            width: 100%;
        }
    }
    """
    BINDINGS = [Binding(BACK_KEYS, "dismiss", "map")]

    def __init__(self, session: BoardingSession, known: Knowledge, leave: Leave | None = None) -> None:
        super().__init__()
        self.session, self.known, self.leave = session, known, leave

    def compose(self) -> ComposeResult:
        yield DebriefView(self.session.steps, self.known, is_graded=not self.leave)
        again = partial(self.app.play, partial(BoardingSession.after, self.session.game))
        onward: Ways = {ONWARD: self.leave} if self.leave else {"Another job, with this crew": again}
        replay = partial(self.app.show, self.session.game)
        yield self.menu({**onward, "Watch the replay": replay, "See the map": self.dismiss})
