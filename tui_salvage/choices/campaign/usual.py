"""The usual turnaround: the steward's chores, foreseen and carried out."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tui_salvage.ai.campaign.money import sales
from tui_salvage.ai.campaign.steward import bookkeeping, next_chore
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.debts import Payer, Repay
from tui_salvage.campaign.actions.trade import Rearm, Reload
from tui_salvage.campaign.rules import decide
from tui_salvage.campaign.state import Phase, State
from tui_salvage.core.chance import Picking
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.words.campaign.actions import label

T = TypeVar("T")


class _BestLuck(Picking):
    """Every die shows its best, so that a forecast gives nothing away."""

    def pick(self, options: Sequence[T]) -> T:
        return options[-1]


def forecast(state: State, until: Phase | None = None) -> list[str]:
    """Each chore with its price, if every roll goes well."""
    chores = []
    while state.phase != until and (deed := next_chore(state)):
        for action in deed:
            price = action.price(state)
            if not isinstance(action, Payer | Reload | Rearm | Repay):
                chores.append(label(state, action) + f" ({price}cr)" * bool(price))
            state = decide(state, action, _BestLuck()).state
    return list(dict.fromkeys(chores))


def after_selling(state: State) -> State:
    """The campaign once all that the steward would sell has gone."""
    while sale := next((sale for sale in sales(state) if not sale.objection(state)), None):
        state = decide(state, sale, _BestLuck()).state
    return state


def chores(session: CampaignSession, until: Phase | None) -> Iterator[Action]:
    """The usual turnaround's chores, one at a time.

    It looks at the campaign again after each, so each must be played before the next is asked for.
    """
    while session.state.phase != until and (deed := next_chore(session.state)):
        yield from deed


def routine(session: CampaignSession) -> Iterator[Action]:
    """The bookkeeping that is due, likewise."""
    while deed := bookkeeping(session.state):
        yield from deed
