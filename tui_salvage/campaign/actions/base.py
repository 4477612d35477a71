"""What every action shares."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import astuple

from tui_salvage.boarding.dice import Check
from tui_salvage.campaign.events import Cost
from tui_salvage.campaign.state import Phase, State
from tui_salvage.campaign.turn import Turn

BETWEEN_CONTRACTS: tuple[Phase, ...] = ("payday", "surplus", "dock")

_FIRST: Mapping[Phase, str] = {
    "muster": "the crew must sign on first",
    "contract": "a contract is under way",
    "payday": "the minimums must be paid first",
    "surplus": "the cash that is left must go to debts first",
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
        short = self.price(state) - state.wallet
        if short <= 0 or (state.payer in state.crew and short <= state.credit(state.payer)):
            return None
        payer = state.berths[state.payer].sheet.name
        return f"it needs {short}cr of credit, and {payer}, the payer, has {state.credit(state.payer)}cr"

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


def absence(state: State, who: int) -> str | None:
    if who not in state.berths:
        return f"there is no member {who}"
    return None if who in state.crew else f"berth {who} is empty"
