"""Choosing among the Expenses that could be claimed."""

from collections.abc import Iterable

from tui_salvage.boarding.dice import passed
from tui_salvage.boarding.options import expenses
from tui_salvage.boarding.orders.expenses import Amendment, Expense, SickDay
from tui_salvage.boarding.state import State


def credit_left(state: State, who: str) -> int:
    sheet = state.figures[who].sheet
    return state.catalogue.classes[sheet.role].debt_cap - sheet.debt


def claims_by_effect(state: State) -> dict[str, list[Expense]]:
    """Each thing that could be bought, with who could pay for it: the one with most credit first."""

    found: dict[str, list[Expense]] = {}
    for claim in expenses(state):
        found.setdefault(str(claim).split(maxsplit=1)[1], []).append(claim)
    return {
        effect: sorted(claims, key=lambda claim: credit_left(state, claim.who), reverse=True)
        for effect, claims in found.items()
    }


def remedies(state: State, claims: Iterable[Expense]) -> list[Expense]:
    """Those that would undo something that went against the crew, and only the surest for each roll."""
    best: dict[object, Expense] = {}
    for claim in claims:
        if isinstance(claim, SickDay):
            best.setdefault(claim.friend, claim)
        elif isinstance(claim, Amendment) and (roll := claim.roll(state)).outcome:
            is_adverse = passed(roll.outcome) != roll.who.isdigit()
            if is_adverse and (claim.number not in best or claim.verb == "pass"):
                best[claim.number] = claim
    return list(best.values())
