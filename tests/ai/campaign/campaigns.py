"""Campaigns as the steward plays them."""

from functools import cache

from msgspec.structs import replace

from tui_salvage.ai.arena.games import play_on
from tui_salvage.ai.campaign.simulation import autoplay, play_contract
from tui_salvage.ai.campaign.steward import next_actions
from tui_salvage.ai.levels import play_randomly
from tui_salvage.assets import builtin_box
from tui_salvage.campaign.actions.flow import Settle, Take
from tui_salvage.campaign.contracts import post_board
from tui_salvage.campaign.mecha import Fault, Mecha, Wear
from tui_salvage.campaign.rules import set_up
from tui_salvage.campaign.state import Engagement
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.chance import Seeded, game_dice
from tui_salvage.session.campaign import CampaignSession

WRECK = Mecha(
    structure=Wear(3, 1),
    strain=Wear(2),
    offline={"shields": 3, "weapons": 1},
    fitted=("twin-feed", "echo-trigger", "servo-fists"),
    shelved=("drop-tank",),
    faults={"twin-feed": Fault(8), "servo-fists": Fault(11, diagnosed=0)},
)


@cache
def played(seed, habit="sensible"):
    return autoplay(builtin_box("normal"), seed, habit)


@cache
def _opening():
    return set_up(builtin_box("normal"), game_dice(2, 0)).state


def docked(debts=None, **changes):
    """A new campaign that has signed on, with these changes."""
    state = replace(_opening(), **{"phase": "dock"} | changes)
    for who, debt in enumerate(debts or (), start=1):
        state = with_sheet(state, who, debt=debt)
    return state


def past(contracts):
    """So many contracts, all of them lost boardings."""
    return (Engagement(docked().board[1], 0, 0, won=False),) * contracts


def at_launch(debts, **changes):
    """A campaign with every core, and Launch on its board."""
    changes = {"cores": ("match", "match", "vault"), "engagements": past(7), "hour": 42 * 24} | changes
    turn = Turn(docked(debts, **changes), Seeded("board"))
    post_board(turn)
    return turn.state


def with_sheet(state, who, **changes):
    berth = state.berths[who]
    return replace(state, berths={**state.berths, who: replace(berth, sheet=replace(berth.sheet, **changes))})


def saved_campaign(seed=2, contracts=None, decisions=None, takes=()):
    """The path of a real save. It stops unsettled, so many decisions into that contract.

    The first contracts are of the kinds in `takes`, "match" or "job", whatever the steward advises.
    Both seats of a match play at random on a fixed deal, so the save does not depend on how the rivals play.
    """
    kinds = list(takes)
    with CampaignSession.new(seed) as session:
        while not session.is_over:
            if session.state.phase != "contract":
                for action in next_actions(session.state):
                    if kinds and isinstance(action, Take):
                        is_match = kinds.pop(0) == "match"
                        action = Take(
                            next(one.key for one in session.state.board if (one.key == "match") == is_match)
                        )
                    session.play(action)
                continue
            is_last = session.state.turnaround == contracts
            session._deals[session.state.engagements[-1].seed] = seed
            contract = session.contract()
            if contract.kind == "job":
                steps = play_contract(session.state)
            else:
                steps = play_on(contract.steps[0], (play_randomly, play_randomly), seed)
            for step in steps[1:][: decisions if is_last else None]:
                contract.play(step.action)
            if is_last:
                break
            session.play(Settle())
    return session.path
