"""The ledger: who owes what, and what the next minimum payment will be."""

from itertools import permutations

from msgspec.structs import replace

from tui_salvage.ai.campaign.forecast import debt_free_after
from tui_salvage.ai.campaign.money import pay_minimums
from tui_salvage.campaign import settlement
from tui_salvage.campaign.actions.debts import (
    Favour,
    Payer,
    PayMinimums,
    Repay,
    Surrender,
    carriers_of_strange_tech,
    minimums,
    unmet,
)
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import STRIKES, is_on_last_strike
from tui_salvage.choices.campaign.page import Cell, Choice, Page, Table, UsualTurnaround, offer
from tui_salvage.choices.campaign.usual import after_selling, forecast
from tui_salvage.words.campaign.names import member, members

_PART = 10


def _table(state: State) -> Table:
    is_due, due = state.phase == "payday", minimums(state)
    hopes, rows = debt_free_after(state, state.box.terms.match_reward), []
    for who, sheet in state.debtors.items():
        strikes = state.berths[who].strikes
        standing = ["seat"] * (not sheet.debt) + ["payer"] * (who == state.payer)
        standing += ["first"] * (who == state.first_in_line)
        rows.append(
            [
                Cell(f"{who} {member(state, who)}"),
                Cell(f"{sheet.debt}cr", sheet.debt > state.cap(who)),
                Cell(f"{state.cap(who)}cr"),
                Cell(f"{due[who]}cr"),
                Cell(f"{strikes} of {STRIKES}", strikes > 0),
                Cell(_when(state, who, hopes.get(who)), who not in hopes),
                Cell(", ".join(standing)),
            ]
        )
    for who in state.vacancies:
        cells = (f"{who} Empty", f"{state.inheritance(who)}cr", "", "", "", "", "inherited")
        rows.append([Cell(text) for text in cells])
    return Table(
        ("Member", "Debt", "Cap", "Due now" if is_due else "Next minimum", "Strikes", "Debt-free", ""), rows
    )


def page(state: State) -> Page:
    notes = [_outlook(state), *[_forecast(state)] * (state.phase != "payday")]
    return Page("Ledger", _choices(state), table=_table(state), notes=[] if state.ending else notes)


def shortfall(state: State) -> Page:
    """The minimums, when the wallet cannot meet them all."""
    return Page("The minimums", _ways_to_pay(state), table=_table(state), notes=[_outlook(state)])


def _ways_to_pay(state: State) -> list[Choice]:
    """Selling is advised if it would save a Strike."""
    payments = _payments(state)
    if _strikes_due(after_selling(state)) >= _strikes_due(state):
        return payments
    *sold, paying = forecast(state, until="dock")
    selling = Choice(
        "Sell what can be spared, and pay",
        f"{paying}. First: {'; '.join(sold)}.",
        does=UsualTurnaround("dock"),
        is_advised=True,
    )
    return [selling, *(replace(choice, is_advised=False) for choice in payments)]


def _strikes_due(state: State) -> int:
    return len(unmet(state, pay_minimums(state).order(state)))


def _when(state: State, who: int, contract: int | None) -> str:
    if contract is None:
        return "too late" if state.crew[who].debt else "until a lien"
    return "now" if contract == state.turnaround else f"after {contract}"


def _forecast(state: State) -> str:
    reward, sure = state.box.terms.match_reward, list(debt_free_after(state, 0))
    return (
        f"Forecast: with {reward}cr won each time, each is debt-free after the contract shown. "
        f"On wages alone, {members(state, sure) or 'nobody'} can be in time for Launch."
    )


def last_strike(state: State, who: int) -> str:
    """A warning, if one more Strike would get this member Reclaimed."""
    return f"A third Strike gets {member(state, who)} Reclaimed." * is_on_last_strike(state, who)


def surrenders(state: State) -> Page:
    debts = {
        who: sheet.debt
        for who, sheet in state.debtors.items()
        if sheet.debt and carriers_of_strange_tech(state)
    }
    choices = [
        offer(state, Surrender(who), f"It clears {debt}cr, and earns a seat.") for who, debt in debts.items()
    ]
    return Page("Strange Tech", choices, table=_table(state))


def _outlook(state: State) -> str:
    due = sum(minimums(state).values())
    lien = f" Then the lien adds {state.box.terms.lien * state.liens_due}cr to each debt." * bool(
        state.liens_due
    )
    if state.phase == "payday":
        short = f" That is {due - state.wallet}cr short: sell something, or take a Strike." * (
            due > state.wallet
        )
        return f"The minimums come to {due}cr, and the wallet holds {state.wallet}cr.{short}{lien}"
    wages = settlement.wages(state, is_a_boarding=True)
    absent = wages < settlement.wages(state, is_a_boarding=False)
    verdict = "cover that" if wages >= due else f"fall {due - wages}cr short, so a loss may bring a Strike"
    now = f"The {state.wallet}cr that is left must go to debts. " * (state.phase == "surplus")
    then = f"After the next contract and its berthing, the minimums come to {due}cr."
    return f"{now}{then} Wages of {wages}cr{', on a boarding,' * absent} {verdict}."


def _choices(state: State) -> list[Choice]:
    choices = _ways_to_pay(state) if state.phase == "payday" else []
    for who, sheet in state.debtors.items():
        if sheet.debt and state.wallet and state.phase != "payday":
            whole = Repay(who)
            left = sheet.debt - whole.sum(state)
            choices.append(offer(state, whole, f"That leaves {left}cr." if left else "That earns a seat."))
            if whole.sum(state) > _PART:
                choices.append(offer(state, Repay(who, _PART)))
    choices += surrenders(state).choices
    detail = "Spare cash goes to this debt first, and then to the smallest."
    choices += [offer(state, Favour(who), detail) for who in state.debtors if who != state.first_in_line]
    detail = (
        "A shared cost that the wallet cannot pay, such as berthing or a repair, goes on the payer's debt."
    )
    return choices + [offer(state, Payer(who), detail) for who in state.debtors if who != state.payer]


def _payments(state: State) -> list[Choice]:
    """The ways to pay the minimums: one for each set of members that can be left short."""
    usual = pay_minimums(state)
    orders = [usual, *map(PayMinimums, permutations(state.crew))]
    choices: dict[frozenset[int], Choice] = {}
    for action in orders:
        short = sorted(unmet(state, action.order(state)))
        last = [who for who in short if is_on_last_strike(state, who)]
        detail = (
            f"{members(state, last)} will be Reclaimed."
            if last
            else "Each is a quarter of the debt, rounded up."
        )
        choices.setdefault(
            frozenset(short),
            offer(state, action, detail, is_advised=action is usual, warning=detail * bool(last)),
        )
    return list(choices.values())
