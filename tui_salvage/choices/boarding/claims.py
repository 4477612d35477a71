"""Choosing among the Expenses that could be claimed."""

from collections.abc import Iterable

from tui_salvage.boarding.catalogue import credit
from tui_salvage.boarding.orders.expenses import Amendment, Expense, SickDay
from tui_salvage.boarding.orders.options import expenses
from tui_salvage.boarding.state import State


def credit_left(state: State, who: str) -> int:
    return credit(state.catalogue, state.figures[who].sheet)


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
    """The claims that would undo something that went against the crew, and only the surest for each roll."""
    best: dict[object, Expense] = {}
    for claim in claims:
        if isinstance(claim, SickDay):
            best.setdefault(claim.friend, claim)
        elif isinstance(claim, Amendment) and (roll := claim.roll(state)).outcome:
            is_surest = claim.number not in best or claim.verb == "pass"
            if is_surest and not roll.favours_crew:
                best[claim.number] = claim
    return list(best.values())
