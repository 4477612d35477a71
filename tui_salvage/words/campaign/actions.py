"""What each action is called, before it is taken."""

from collections.abc import Mapping

from tui_salvage.campaign.actions import answering, crew, debts, flow, trade, workshop
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.crew import HiringDebt
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import is_on_last_strike
from tui_salvage.words.campaign.names import (
    contract_name,
    date,
    goods_name,
    hull_name,
    injury_name,
    member,
    members,
    mod_name,
    role_name,
    skill_name,
    work_name,
)
from tui_salvage.words.campaign.story import told

ROUTE_NAMES: Mapping[workshop.Route, str] = {
    "check+credits+time": "Check, credits and time",
    "credits+time": "Double credits and time",
    "check+time": "Double check and time",
    "check+credits": "Double check and credits",
    "time": "Triple time",
    "credits": "Triple credits",
    "check": "Patch: triple check",
}


def label(state: State, action: Action) -> str:
    """What an action is called. Only for an action whose members, goods and mods exist."""
    name = member(state, action.who) if hasattr(action, "who") else ""
    mod = mod_name(state, action.mod) if hasattr(action, "mod") else ""
    match action:
        case flow.Begin():
            return "Sign on with this crew"
        case flow.Take():
            return contract_name(state, action.posting(state))
        case flow.Wait():
            return f"Wait for the bench, until {date(state.bench_clear_at)}"
        case flow.GiveUp():
            return "Give up, and watch the sun"
        case answering.Answer():
            return told(state, action.chosen(state).label)
        case debts.Favour():
            return f"Put {name} first in line for a seat"
        case flow.Pilot():
            return f"Make {name} the pilot"
        case debts.PayMinimums():
            return _paying(state, debts.unmet(state, action.order(state)))
        case debts.Repay():
            return f"Pay {action.sum(state)}cr off {name}'s debt"
        case debts.Payer():
            return f"Make {name} the payer"
        case debts.Surrender():
            return f"Surrender Strange Tech for {name}"
        case crew.Heal(_, instead):
            return f"Heal {name}" + " for a Strike" * bool(instead)
        case crew.Treat(_, injury, instead):
            return f"Treat {name}'s {injury_name(state, injury)}" + " with XP" * bool(instead)
        case crew.Calm():
            return f"Clear {name}'s Stress"
        case crew.Train(_, stat):
            return f"Train {name}'s {stat}"
        case crew.Learn(_, skill):
            return f"Teach {name} {skill_name(state, skill)}"
        case crew.Hire(who, role):
            return f"Hire {state.berths[who].applicant.name} as {role_name(state, role)}"
        case trade.Buy(_, goods):
            return f"Buy {name} the {goods_name(state, goods)}"
        case trade.Sell(_, goods):
            return f"Sell {name}'s {goods_name(state, goods)}"
        case trade.Give(_, goods, to):
            return f"Give the {goods_name(state, goods)} to {member(state, to)}"
        case trade.Reload():
            return f"Reload {name}'s guns"
        case trade.BuySalvage(salvage, units):
            return f"Buy {units} {salvage} salvage"
        case trade.SellSalvage(salvage, units):
            return f"Sell {units} {salvage} salvage"
        case workshop.Repair(work, way):
            return f"{'Upgrade' if work == 'frame' else 'Repair'} {hull_name(work)}" + " at the yard" * (
                way == "yard"
            )
        case workshop.SellMod():
            return f"Sell {mod}"
        case workshop.Abandon() if state.bench:
            return f"Abandon the work on {work_name(state, state.bench[-1])}"
    return f"{action.verb.capitalize()} {mod}".strip()


def hiring_debt_text(debt: HiringDebt) -> str:
    """Who takes on how much, in a sentence."""
    if debt.passed_on:
        return f"It owes nothing, so the payer takes on the {debt.passed_on}cr that it would inherit."
    return f"That takes on {debt.own}cr of debt."


def _paying(state: State, short: list[int]) -> str:
    lost = sorted(who for who in short if is_on_last_strike(state, who))
    struck = sorted(who for who in short if who not in lost)
    costs = [f"{members(state, lost)} Reclaimed"] * bool(lost)
    costs += [f"a Strike for {members(state, struck)}"] * bool(struck)
    return "Pay the minimums" + f", with {' and '.join(costs)}" * bool(costs)
