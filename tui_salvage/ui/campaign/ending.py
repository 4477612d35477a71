"""The end of a campaign."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from tui_salvage.campaign.state import State
from tui_salvage.ui.live.outcome import Finale, OutcomeScreen, Tableau
from tui_salvage.ui.screen import BACK_KEYS, CAMPAIGN_REFERENCE, SalvageScreen
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.campaign.standing import reckoning
from tui_salvage.words.campaign.story import ending, fates


class EndingBanner(Picture):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def draw(self, canvas: Canvas) -> None:
        title, story = ending(self.state)
        canvas.centre(
            0, 0, canvas.width, (f"  {title}  ", f"{'good' if self.state.is_won else 'bad'} bold reverse")
        )
        y = canvas.paragraph(Region(0, 2, canvas.width, 3), story)
        canvas.paragraph(Region(0, y + 1, canvas.width, 3), reckoning(self.state), "muted")


class EpilogueScreen(SalvageScreen[None]):
    DEFAULT_CSS = """
    EpilogueScreen { align: center middle; }
    EpilogueScreen VerticalScroll { width: 76; height: auto; max-height: 1fr; }
    EpilogueScreen Static { margin-bottom: 1; }
    """
    BINDINGS = [Binding("enter", "dismiss")]

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            for fate in fates(self.state):
                name, _, rest = fate.partition(" ")
                yield Static(Content.assemble((name, "bold $accent"), " ", rest))


class CampaignEndingScreen(OutcomeScreen):
    help_page = "turnaround"
    reference = CAMPAIGN_REFERENCE
    DEFAULT_CSS = """
    CampaignEndingScreen {
        align: center middle;

        Finale, EndingBanner, Menu {
            width: 72;
        }

        EndingBanner {
            height: 9;
        }
    }
    """
    BINDINGS = [Binding(BACK_KEYS, "dismiss", "look back")]

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def compose(self) -> ComposeResult:
        lost: Tableau = "count" if self.state.ending == "sun" else "raid"
        is_won = self.state.is_won
        yield Finale("cells" if is_won else lost, "west" if is_won else "east", self.app.pace)
        yield EndingBanner(self.state)
        yield self.menu(
            {
                "What became of them": lambda: self.app.push_screen(EpilogueScreen(self.state)),
                "Look back, and replay a contract": self.dismiss,
                "Another campaign": lambda: self.app.call_later(self.app.run_action, "start('campaign')"),
            }
        )
