"""The steward's purse: who borrows, who is paid off, and what is sold."""

from collections.abc import Iterator
from math import ceil

from tui_salvage.boarding.catalogue import RELOAD, Sheet
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.debts import Payer, PayMinimums, Repay, minimums, unmet
from tui_salvage.campaign.actions.mods import SellMod
from tui_salvage.campaign.actions.trade import Sell, SellSalvage
from tui_salvage.campaign.contracts import LAUNCH_SEATS
from tui_salvage.campaign.state import SALVAGE, State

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
    """The member to borrow on.

    Debt goes on those who will not have the first seats, while they have the credit.
    """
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
    """What to sell.

    Loot that nobody needs, and never what the player bought. More goes if a Strike threatens.
    """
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
