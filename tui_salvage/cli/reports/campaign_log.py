"""`salvage replay --text` and `--json`, for a campaign."""

from msgspec import to_builtins

from tui_salvage.campaign.state import State
from tui_salvage.cli.reports.log import print_decisions, print_log
from tui_salvage.saves.campaign import Campaign
from tui_salvage.words.campaign.prose import tell_campaign


def print_campaign(name: str, campaign: Campaign, as_json: bool) -> None:
    if as_json:
        print_decisions(campaign.steps, _position)
        return
    is_over = campaign.steps[-1].state.ending is not None
    print_log(f"{name}: campaign, seed {campaign.header.seed}", tell_campaign(campaign.steps), is_over)


def _position(state: State) -> dict[str, object]:
    return {
        "hour": state.hour,
        "phase": state.phase,
        "contracts": state.turnaround,
        "wallet": state.wallet,
        "debts": [berth.sheet.debt for berth in state.berths.values()],
        "cores": len(state.cores),
        "stores": state.stores,
        "mecha": to_builtins(state.mecha),
        "ending": state.ending,
    }
