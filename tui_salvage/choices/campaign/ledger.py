"""The ledger: who owes what, and what the next minimum payment will be."""

from itertools import permutations

from tui_salvage.ai.campaign.money import pay_minimums
from tui_salvage.campaign.actions.debts import (
    Payer,
    PayMinimums,
    Repay,
    Surrender,
    carriers_of_strange_tech,
    minimums,
    unmet,
)
from tui_salvage.campaign.settlement import full_wages
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import STRIKES
from tui_salvage.choices.campaign.page import Cell, Choice, Page, Table, offer
from tui_salvage.words.campaign.names import member, members

_PART = 10


def page(state: State) -> Page:
    is_due, due = state.phase == "payday", minimums(state)
    rows = []
    for who, sheet in state.debtors.items():
        strikes = state.berths[who].strikes
        standing = ["has a seat"] * (not sheet.debt) + ["takes new debt"] * (who == state.payer)
        rows.append(
            [
                Cell(f"{who} {member(state, who)}"),
                Cell(f"{sheet.debt}cr", sheet.debt > state.cap(who)),
                Cell(f"{state.cap(who)}cr"),
                Cell(f"{due[who]}cr"),
                Cell(f"{strikes} of {STRIKES}", strikes > 0),
                Cell(", ".join(standing)),
            ]
        )
    table = Table(("Member", "Debt", "Cap", "Due now" if is_due else "Next minimum", "Strikes", ""), rows)
    return Page("Ledger", _choices(state), table=table, notes=[_outlook(state, sum(due.values()))])


def _outlook(state: State, due: int) -> str:
    lien = f" Then the lien adds {state.box.terms.lien * state.liens_due}cr to each debt." * bool(
        state.liens_due
    )
    if state.phase == "payday":
        short = f" That is {due - state.wallet}cr short: sell something, or take a Strike." * (
            due > state.wallet
        )
        return f"The minimums come to {due}cr, and the wallet holds {state.wallet}cr.{short}{lien}"
    wages = full_wages(state)
    verdict = "cover that" if wages >= due else f"fall {due - wages}cr short, so a loss may bring a Strike"
    now = f"The {state.wallet}cr that is left must go to debts. " * (state.phase == "surplus")
    then = f"After the next contract and its berthing, the minimums come to {due}cr."
    return f"{now}{then} Wages of {wages}cr {verdict}."


def _choices(state: State) -> list[Choice]:
    choices = _payments(state) if state.phase == "payday" else []
    for who, sheet in state.debtors.items():
        if sheet.debt and state.wallet and state.phase != "payday":
            whole = Repay(who)
            left = sheet.debt - whole.sum(state)
            choices.append(offer(state, whole, f"That leaves {left}cr." if left else "That earns a seat."))
            if whole.sum(state) > _PART:
                choices.append(offer(state, Repay(who, _PART)))
    if carriers_of_strange_tech(state):
        debts = {who: sheet.debt for who, sheet in state.debtors.items() if sheet.debt}
        choices += [offer(state, Surrender(who), f"It clears {debt}cr.") for who, debt in debts.items()]
    detail = "Whatever the wallet cannot pay goes on one member's debt. Only berthing can pass their cap."
    return choices + [offer(state, Payer(who), detail) for who in state.debtors if who != state.payer]


def _payments(state: State) -> list[Choice]:
    """The ways to pay the minimums: one for each set of members that can be left short."""
    usual = pay_minimums(state)
    orders = [usual, *map(PayMinimums, permutations(state.crew))]
    choices: dict[frozenset[int], Choice] = {}
    for action in orders:
        short = sorted(unmet(state, action.order(state)))
        label = f"Pay the minimums, with a Strike for {members(state, short)}" if short else ""
        last = [who for who in short if state.berths[who].strikes + 1 >= STRIKES]
        detail = (
            f"{members(state, last)} will be Reclaimed."
            if last
            else "Each is a quarter of the debt, rounded up."
        )
        choices.setdefault(
            frozenset(short), offer(state, action, detail, label=label, is_advised=action is usual)
        )
    return list(choices.values())
