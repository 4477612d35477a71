"""What every action shares."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import astuple

from tui_salvage.boarding.dice import Check
from tui_salvage.campaign.events import Cost
from tui_salvage.campaign.state import Phase, State
from tui_salvage.campaign.turn import Turn

BETWEEN_CONTRACTS: tuple[Phase, ...] = ("payday", "dock")

_FIRST: Mapping[Phase, str] = {
    "muster": "the crew must sign on first",
    "contract": "a contract is under way",
    "incident": "the incident must be answered first",
    "payday": "the minimums must be paid first",
    "dock": "that is not done at this point of a turnaround",
    "over": "the campaign is over",
}


class Action(Struct, frozen=True):
    verb: ClassVar[str]
    phases: ClassVar[tuple[Phase, ...]] = ("dock",)
    spends_on: ClassVar[Cost] = "gear"

    def __str__(self) -> str:
        return " ".join(str(word) for word in (self.verb, *astuple(self)) if word is not None)

    def refusal(self, state: State) -> str | None:
        """Why it cannot be done, whatever the crew can afford."""
        return self.own_refusal(state) if state.phase in self.phases else _FIRST[state.phase]

    def objection(self, state: State) -> str | None:
        if refusal := self.refusal(state):
            return refusal
        short, debtor = self.price(state) - state.wallet, self.debtor(state)
        if short <= 0 or (debtor in state.crew and short <= state.credit(debtor)):
            return None
        if self.owner(state) is None:
            return f"it needs {short}cr of credit, and nobody has that much left"
        return f"it needs {short}cr of credit, and {state.crew[debtor].name} has {state.credit(debtor)}cr"

    def owner(self, state: State) -> int | None:
        """The member whose own cost it is. None for a cost that the crew shares."""
        return None

    def debtor(self, state: State) -> int:
        """Whose debt takes what the wallet cannot pay. A shared cost goes to one who has the credit."""
        short = self.price(state) - state.wallet
        able = (who for who in state.payers if state.credit(who) >= short)
        return self.owner(state) or next(able, state.payer)

    def own_refusal(self, state: State) -> str | None:
        return None

    def price(self, state: State) -> int:
        """What it costs in credits. Only for an action that has no refusal."""
        return 0

    def check(self, state: State) -> tuple[int, Check] | None:
        """Who rolls which test, if it takes one."""
        return None

    def play(self, turn: Turn) -> None:
        """Carry it out. The price has been paid already."""
        raise NotImplementedError


class ForMember(Action, frozen=True):
    who: int

    def refusal(self, state: State) -> str | None:
        return absence(state, self.who) or super().refusal(state)

    def owner(self, state: State) -> int | None:
        return self.who if self.who in state.debtors else None


def absence(state: State, who: int) -> str | None:
    if who not in state.berths:
        return f"there is no member {who}"
    return None if who in state.crew else f"berth {who} is empty"
