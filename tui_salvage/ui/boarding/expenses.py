"""The dialogs in which an Expense is chosen."""

from collections.abc import Awaitable, Callable, Mapping

from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.orders.expenses import Supply
from tui_salvage.boarding.state import EXPENSE_DEBT, State
from tui_salvage.choices.boarding.offers import claims_by_effect, credit_left, remedies
from tui_salvage.words.boarding.choices import expense_line
from tui_salvage.words.boarding.names import name_of

Chooser = Callable[[str, str, Mapping[str, str]], Awaitable[str | None]]
"""Opens a dialog with a heading, a text and labels by id, and returns the chosen id."""


async def choose_expense(state: State, choose: Chooser) -> Action | None:
    """Ask which Expense to claim, then who pays. Those that would mend the latest rolls come first."""
    claims = claims_by_effect(state)
    mends = remedies(state)
    effects = sorted(claims, key=lambda effect: claims[effect][0] not in mends)
    labels = {effect: expense_line(state, claims[effect][0]) for effect in effects}
    gifts = {
        effect: labels.pop(effect).partition(": ")[2]
        for effect in effects
        if isinstance(claims[effect][0], Supply)
    }
    labels |= {"gift": f"{Supply.title}: any one item"} if gifts else {}
    text = f"Two for each member in a job, at {EXPENSE_DEBT}cr of debt each."
    effect = await choose("Expenses", text if claims else "Nobody can claim one now.", labels)
    if effect == "gift":
        effect = await choose(Supply.title, "", gifts)
    if effect is None or len(claims[effect]) == 1:
        return claims[effect][0] if effect else None
    payers = {claim.who: claim for claim in claims[effect]}
    credit = {
        who: f"{name_of(state, who)}, with {credit_left(state, who)}cr of credit left" for who in payers
    }
    return payers.get(await choose("Who pays?", "", credit) or "")
