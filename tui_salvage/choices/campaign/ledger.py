"""The ledger: who owes what, the next minimum payment, and forecasts of what the steward would do."""

from collections.abc import Sequence
from itertools import permutations
from typing import TypeVar

from msgspec.structs import replace

from tui_salvage.ai.campaign import money, steward
from tui_salvage.campaign import settlement
from tui_salvage.campaign.actions import debts, trade
from tui_salvage.campaign.rules import decide
from tui_salvage.campaign.state import Phase, State
from tui_salvage.campaign.turn import STRIKES, is_on_last_strike
from tui_salvage.choices.campaign.page import Cell, Choice, Page, Table, UsualTurnaround, offer
from tui_salvage.core.chance import Picking
from tui_salvage.words.campaign.names import label, member, members

_PART = 10


def _table(state: State) -> Table:
    is_due, due = state.phase == "payday", debts.minimums(state)
    hopes, rows = money.debt_free_after(state, state.box.terms.match_reward), []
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
    """The ways to pay the minimums. Selling comes first if it would save a Strike."""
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
    return len(debts.unmet(state, money.pay_minimums(state).order(state)))


def _when(state: State, who: int, contract: int | None) -> str:
    if contract is None:
        return "too late" if state.crew[who].debt else "until a lien"
    return "now" if contract == state.turnaround else f"after {contract}"


def _forecast(state: State) -> str:
    reward, sure = state.box.terms.match_reward, list(money.debt_free_after(state, 0))
    return (
        f"Forecast: with {reward}cr won each time, each is debt-free after the contract shown. "
        f"On wages alone, {members(state, sure) or 'nobody'} can be in time for Launch."
    )


def last_strike(state: State, who: int) -> str:
    """A warning, if one more Strike would get this member Reclaimed."""
    return f"A third Strike gets {member(state, who)} Reclaimed." * is_on_last_strike(state, who)


def surrenders(state: State) -> Page:
    choices = [
        offer(state, debts.Surrender(who), f"It clears {sheet.debt}cr, and earns a seat.")
        for who, sheet in state.debtors.items()
        if sheet.debt and debts.carriers_of_strange_tech(state)
    ]
    return Page("Strange Tech", choices, table=_table(state))


def _outlook(state: State) -> str:
    due = sum(debts.minimums(state).values())
    if state.phase == "payday":
        missing, liens = due - state.wallet, state.box.terms.lien * state.liens_due
        short = f" That is {missing}cr short: sell something, or take a Strike." * (missing > 0)
        lien = f" Then the lien adds {liens}cr to each debt." * bool(state.liens_due)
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
            whole = debts.Repay(who)
            left = sheet.debt - whole.sum(state)
            choices.append(offer(state, whole, f"That leaves {left}cr." if left else "That earns a seat."))
            if whole.sum(state) > _PART:
                choices.append(offer(state, debts.Repay(who, _PART)))
    choices += surrenders(state).choices
    detail = "Spare cash goes to this debt first, and then to the smallest."
    choices += [
        offer(state, debts.Favour(who), detail) for who in state.debtors if who != state.first_in_line
    ]
    detail = (
        "A shared cost that the wallet cannot pay, such as berthing or a repair, goes on the payer's debt."
    )
    return choices + [offer(state, debts.Payer(who), detail) for who in state.debtors if who != state.payer]


def _payments(state: State) -> list[Choice]:
    """The ways to pay the minimums: one for each set of members that can be left short."""
    usual = money.pay_minimums(state)
    orders = [usual, *map(debts.PayMinimums, permutations(state.crew))]
    choices: dict[frozenset[int], Choice] = {}
    for action in orders:
        short = sorted(debts.unmet(state, action.order(state)))
        last = [who for who in short if is_on_last_strike(state, who)]
        warning = f"{members(state, last)} will be Reclaimed." * bool(last)
        detail = warning or "Each is a quarter of the debt, rounded up."
        choice = offer(state, action, detail, is_advised=action is usual, warning=warning)
        choices.setdefault(frozenset(short), choice)
    return list(choices.values())


T = TypeVar("T")


class _BestLuck(Picking):
    """Every die shows its best, so that a forecast gives nothing away."""

    def pick(self, options: Sequence[T]) -> T:
        return options[-1]


def forecast(state: State, until: Phase | None = None) -> list[str]:
    """The steward's chores, each with its price, if every roll goes well."""
    chores = []
    while state.phase != until and (deed := steward.next_chore(state)):
        for action in deed:
            price = action.price(state)
            if not isinstance(action, debts.Payer | trade.Reload | trade.Rearm | debts.Repay):
                chores.append(label(state, action) + f" ({price}cr)" * bool(price))
            state = decide(state, action, _BestLuck()).state
    return list(dict.fromkeys(chores))


def after_selling(state: State) -> State:
    """The campaign once all that the steward would sell has gone."""
    while sale := next((sale for sale in money.sales(state) if not sale.objection(state)), None):
        state = decide(state, sale, _BestLuck()).state
    return state
