"""The ways into a campaign: to start or continue one, or to replay it."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from tui_salvage.assets import builtin_box
from tui_salvage.choices.campaign import contracts
from tui_salvage.choices.campaign.page import Replay
from tui_salvage.errors import SalvageError
from tui_salvage.saves.campaign import Campaign
from tui_salvage.saves.folder import latest_unfinished
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.session.new_game import DEFAULT_DIFFICULTY, DIFFICULTIES
from tui_salvage.ui.campaign.panes import Choices
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.live.screen import LogScreen
from tui_salvage.ui.screen import CAMPAIGN_REFERENCE, KeyLabel, SalvageScreen
from tui_salvage.ui.shell import Shell
from tui_salvage.words.campaign.names import TITLE
from tui_salvage.words.campaign.prose import tell_campaign
from tui_salvage.words.match.names import player_name
from tui_salvage.words.saves import way_back

_PITCH = (
    "Four crew in debt, one leased mecha, and a sun about to go. Matches earn launch cores and wreck the "
    "machine. Boardings earn parts and hurt people.\n\nA campaign is 7 to 12 contracts, and saves as you go."
)


def _difficulty_label(difficulty: str) -> str:
    terms = builtin_box(difficulty).terms
    return f"{difficulty.capitalize():<8}against {player_name(terms.rival)}, {terms.lien}cr of debt a core"


def begin(app: Shell, seed: int | None) -> None:
    """Open the dialog that continues the latest campaign, or picks the difficulty of a new one."""
    try:
        latest = latest_unfinished("campaign") if seed is None else None
    except SalvageError as error:
        app.report(error)
        return
    options = {"continue": way_back(latest)} if latest else {}
    for difficulty in sorted(DIFFICULTIES, key=lambda name: name != DEFAULT_DIFFICULTY):
        options[difficulty] = f"New: {_difficulty_label(difficulty)}"

    def chosen(choice: str | None) -> None:
        if latest and choice == "continue":
            app.open_save(latest.path, "play")
        elif choice in DIFFICULTIES:
            app.play(partial(CampaignSession.new, seed, choice))

    app.push_screen(Dialog(TITLE, _PITCH, {**options, "back": "Back"}), chosen)


class CampaignReplayScreen(SalvageScreen[None]):
    """A campaign's log, and a list of its contracts to watch."""

    help_page = "turnaround"
    labels = {"enter": KeyLabel("replay")}
    reference = CAMPAIGN_REFERENCE
    DEFAULT_CSS = """
    CampaignReplayScreen { align: center top; }
    CampaignReplayScreen Choices { max-width: 120; }
    CampaignReplayScreen Journal { max-width: 120; height: 1fr; }
    """
    BINDINGS = [Binding("tab,l", "log", "whole log")]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.choices, self.journal = Choices(), Journal(tell_campaign(campaign.steps))
        page = contracts.history(campaign.steps[-1].state, len(campaign.contracts))
        self.choices.present(page, "Contracts", 0)
        self.choices.styles.height = len(page.choices) + 1

    def compose(self) -> ComposeResult:
        yield self.choices
        yield self.journal

    def action_log(self) -> None:
        self.app.push_screen(LogScreen(self.journal.lines))

    def on_rows_chosen(self) -> None:
        if (choice := self.choices.current) and isinstance(choice.does, Replay):
            self.app.show(self.campaign.contracts[choice.does.contract - 1])
