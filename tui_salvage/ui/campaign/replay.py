"""The replay of a campaign: its log, and a list of its contracts to watch."""

from textual.app import ComposeResult
from textual.binding import Binding

from tui_salvage.choices.campaign import contracts
from tui_salvage.choices.campaign.page import Replay
from tui_salvage.saves.campaign import Campaign
from tui_salvage.ui.campaign.panes import Choices
from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.live.screen import LogScreen
from tui_salvage.ui.screen import CAMPAIGN_REFERENCE, KeyLabel, SalvageScreen
from tui_salvage.words.campaign.prose import tell_campaign


class CampaignReplayScreen(SalvageScreen[None]):
    help_page = "turnaround"
    labels = {"enter": KeyLabel("replay")}
    reference = CAMPAIGN_REFERENCE
    DEFAULT_CSS = """
    CampaignReplayScreen { align: center top; }
    CampaignReplayScreen Choices { max-width: 120; }
    CampaignReplayScreen Journal { max-width: 120; height: 1fr; }
    """
    BINDINGS = [
        Binding("tab,l", "log", "whole log"),
    ]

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
