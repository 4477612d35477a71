"""`salvage replay --text` and `--json`, for a campaign."""

import json
from itertools import pairwise

from msgspec import to_builtins

from tui_salvage.campaign.state import State
from tui_salvage.cli.log import print_log
from tui_salvage.saves.campaign import Campaign
from tui_salvage.words.campaign.prose import tell_campaign


def print_json(campaign: Campaign) -> None:
    for before, step in pairwise(campaign.steps):
        events = to_builtins(step.events)
        print(json.dumps({"position": _position(before.state), "action": str(step.action), "events": events}))
    print(json.dumps({"position": _position(campaign.steps[-1].state)}))


def print_prose(name: str, campaign: Campaign) -> None:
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
