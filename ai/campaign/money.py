"""The steward's purse: who borrows, who is paid off, what is sold, and when each can be debt-free."""

from collections.abc import Iterator
from math import ceil

from tui_salvage.boarding.catalogue import RELOAD, Sheet
from tui_salvage.boarding.debrief import minimum
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.debts import Payer, PayMinimums, Repay, minimums, unmet
from tui_salvage.campaign.actions.trade import Sell, SellSalvage
from tui_salvage.campaign.actions.workshop import SellMod
from tui_salvage.campaign.contracts import CORES, LAUNCH_SEATS
from tui_salvage.campaign.settlement import wages
from tui_salvage.campaign.state import SALVAGE, State
from tui_salvage.campaign.turn import berthing

Actions = tuple[Action, ...]
"""An action, after a change of payer if it needs one."""

KEPT_SALVAGE = 8
_WORTH_CARRYING = {"medkit", "toolkit", "torch", "welder", "scanner", "ranged", "objective"}


def by_debt(state: State) -> list[int]:
    """The members in the order that their debts are to be cleared.

    The first two are the ones to get seats. Whoever the crew favours leads, and then the smallest debt.
    """
    return sorted(state.debtors, key=lambda who: (who != state.first_in_line, state.crew[who].debt))


def best_payer(state: State, amount: int = 0) -> int | None:
    """The member to borrow on: one who will not have the first seats, while such a one has the credit."""
    able = [who for who in by_debt(state) if state.credit(who) >= amount]
    unseated = [who for who in able if who not in by_debt(state)[:LAUNCH_SEATS]]
    if state.payer in unseated:
        return state.payer
    return max(unseated or able, key=state.credit, default=None)


def financed(state: State, action: Action) -> Actions:
    """The actions that pay for a cost. If the payer lacks the credit for a shared one, another takes over."""
    if action.refusal(state) or action.owner(state) or not action.objection(state):
        return (action,)
    payer = best_payer(state, action.price(state) - state.wallet)
    return (Payer(payer), action) if payer else (action,)


def affordable(state: State, action: Action) -> bool:
    return not action.objection(state) or len(financed(state, action)) > 1


def pay_minimums(state: State) -> PayMinimums:
    """The order in which to pay the minimums.

    If the wallet falls short, those nearest to being Reclaimed come first, and then the cheapest.
    """
    if not unmet(state, list(state.crew)):
        return PayMinimums()
    berths = state.berths
    return PayMinimums(
        tuple(sorted(state.crew, key=lambda who: (-berths[who].strikes, berths[who].sheet.debt)))
    )


def repay(state: State) -> Repay:
    return Repay(next(who for who in by_debt(state) if state.crew[who].debt))


def _is_useful(state: State, sheet: Sheet, key: str) -> bool:
    if key.startswith(RELOAD):
        return sheet.item(key.removeprefix(RELOAD)) is not None
    is_only_one = sum(item.key == key for item in sheet.gear) == 1
    return is_only_one and bool(_WORTH_CARRYING & state.box.catalogue.goods(key).effects.keys())


def sales(state: State) -> Iterator[Action]:
    """What to sell: loot that nobody needs, and more if a Strike threatens. Never what the player bought."""
    shortfall = sum(minimums(state).values()) - state.wallet
    is_short = shortfall > 0 and state.phase == "payday"
    for who, key in state.loot:
        if who in state.crew:
            proceeds, is_useful = Sell(who, key).proceeds(state), _is_useful(state, state.crew[who], key)
            is_gratis = any(item.gratis for item in state.crew[who].gear if item.key == key)
            if (is_short and proceeds) or not (is_useful or is_gratis):
                yield Sell(who, key)
    if is_short:
        yield from map(SellMod, state.mecha.shelved)
    sale = state.box.terms.salvage_sale
    for salvage in sorted(SALVAGE, key=lambda kind: -state.stores[kind]):
        if is_short:
            yield SellSalvage(salvage, min(state.stores[salvage], ceil(shortfall / max(1, sale))))
        elif state.stores[salvage] > KEPT_SALVAGE:
            yield SellSalvage(salvage, state.stores[salvage] - KEPT_SALVAGE)


def debt_free_after(state: State, reward: int) -> dict[int, int]:
    """For each member who can be, the contract after which they are debt-free for good.

    Every contract pays wages and this reward. The missing cores come at once, one a contract, with their
    liens. Nothing else is earned or spent, and the last contract is kept for Launch.
    """
    line, lien = by_debt(state), state.box.terms.lien
    debts = {who: state.crew[who].debt + lien * state.liens_due for who in line}
    cores = CORES - len(state.cores)
    pay = wages(state, is_a_boarding=False) + reward - berthing(state, state.contract_hours)
    _pay_off(debts, state.wallet)
    free = {who: state.turnaround for who in line if not (debts[who] or cores)}
    for played in range(1, state.contracts_from(state.hour)):
        cash = pay
        for who, debt in debts.items():
            due = minimum(debt) * (minimum(debt) <= cash)
            debts[who], cash = debt - due + lien * (played <= cores), cash - due
        _pay_off(debts, cash)
        cleared = [who for who in line if not debts[who] and played >= cores]
        free = dict.fromkeys(cleared, state.turnaround + played) | free
    return free


def _pay_off(debts: dict[int, int], cash: int) -> None:
    for who, debt in debts.items():
        paid = max(0, min(debt, cash))
        debts[who], cash = debt - paid, cash - paid
