"""Who can be debt-free in time for Launch, on a given pay."""

from tui_salvage.ai.campaign.money import by_debt
from tui_salvage.boarding.debrief import minimum
from tui_salvage.campaign.contracts import CORES
from tui_salvage.campaign.settlement import wages
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import berthing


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
