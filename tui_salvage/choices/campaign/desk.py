"""Which page is open, and the way back from it."""

from collections.abc import Iterator, Mapping

from tui_salvage.ai.campaign.money import Actions
from tui_salvage.ai.campaign.steward import bookkeeping, chores, next_chore
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.events import Tested
from tui_salvage.choices.campaign import contracts, crew, ledger, shop, turnaround, workshop
from tui_salvage.choices.campaign.page import Opener, Page, UsualTurnaround
from tui_salvage.session.campaign import CampaignSession

FIRST_TAB = "Contracts"
TABS: Mapping[str, Opener] = {
    FIRST_TAB: turnaround.page,
    "Crew": crew.page,
    "Ledger": ledger.page,
    "Workshop": workshop.page,
    "Shop": shop.page,
    "History": contracts.history,
}


class Desk:
    def __init__(self, session: CampaignSession) -> None:
        self.session = session
        self.turn_to(FIRST_TAB)

    def turn_to(self, tab: str) -> None:
        self.tab = tab
        self._openers = [TABS[tab]]
        self.refresh()

    @property
    def page(self) -> Page:
        return self.trail[-1]

    def refresh(self) -> None:
        """Rebuild the open pages after the campaign has changed. One with nothing left to offer closes."""
        self.trail: list[Page] = []
        for opener in self._openers:
            page = opener(self.session.state)
            if self.trail and not page.choices:
                break
            self.trail.append(page)
        del self._openers[len(self.trail) :]

    def open(self, opener: Opener) -> bool:
        """Open a page. Returns whether there was anything on it."""
        page = opener(self.session.state)
        if page.choices:
            self._openers.append(opener)
            self.trail.append(page)
        return bool(page.choices)

    def go_back(self) -> None:
        """Close the open page. From the top of a tab, that is to the first tab."""
        self._openers.pop()
        self.trail.pop()
        if not self.trail:
            self.turn_to(FIRST_TAB)

    def actions(self, does: Actions | UsualTurnaround = ()) -> Iterator[Action]:
        """A choice's actions, and then any bookkeeping. Each must be played before the next is asked for."""
        session = self.session
        if isinstance(does, UsualTurnaround):
            # Only the dock's page lists the chores beforehand, and then no others may be done.
            is_listed, listed = session.state.phase == "dock", iter(chores(session.state))
            while (due := next_chore(session.state)) and (not is_listed or due[0] == next(listed, None)):
                yield from due
                if any(isinstance(event, Tested) and not event.passed for event in session.steps[-1].events):
                    break
        else:
            yield from does
        while chore := bookkeeping(session.state):
            yield chore
