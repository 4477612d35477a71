"""Paying the company."""

from collections.abc import Sequence

from tui_salvage.boarding.debrief import STRANGE_TECH, minimum, surrender_strange_tech
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import BETWEEN_CONTRACTS, Action, ForMember
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import Turn


def minimums(state: State) -> dict[int, int]:
    """What each member must pay after a contract, at their present debt."""
    return {who: minimum(sheet.debt) for who, sheet in state.crew.items()}


def unmet(state: State, order: Sequence[int]) -> list[int]:
    """Whose minimum the wallet cannot meet when their turn comes."""
    wallet, short = state.wallet, []
    for who in order:
        if (due := minimum(state.crew[who].debt)) > wallet:
            short.append(who)
        else:
            wallet -= due
    return short


class PayMinimums(Action, frozen=True):
    """Pays each member's minimum, and then the bill. Those who are named come first, in that order."""

    verb = "minimums"
    phases = ("payday",)

    first: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *self.first)))

    def order(self, state: State) -> list[int]:
        return [*self.first, *(who for who in state.crew if who not in self.first)]

    def own_refusal(self, state: State) -> str | None:
        is_sound = len(set(self.first)) == len(self.first) and set(self.first) <= state.crew.keys()
        return None if is_sound else "name members of the crew, each at most once"

    def play(self, turn: Turn) -> None:
        order = self.order(turn.state)
        short = unmet(turn.state, order)
        for who in order:
            if who in short:
                turn.strike(ev.Struck(who, "minimum"))
            elif due := minimum(turn.state.crew[who].debt):
                turn.emit(ev.Repaid(who, due))
            if turn.state.ending:
                return
        if bill := turn.state.bill:
            turn.emit(ev.Billed(-bill, "bill"))
            turn.spend(bill, "bill")
        while turn.state.liens_due:
            turn.emit(ev.LienCalled())
            # An empty berth is no escape: whoever fills it inherits the lien.
            for who in filter(turn.state.cap, turn.state.berths):
                turn.borrow(who, turn.state.box.terms.lien, "lien")
        turn.emit(ev.Entered("dock"))


class Repay(ForMember, frozen=True):
    """Pays off some of a member's debt: with no amount, as much as the wallet and the debt allow."""

    verb = "repay"

    amount: int | None = None

    def sum(self, state: State) -> int:
        return min(state.wallet, state.crew[self.who].debt) if self.amount is None else self.amount

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        if not sheet.debt:
            return f"{sheet.name} owes nothing"
        if not state.wallet:
            return "the wallet is empty"
        most = min(state.wallet, sheet.debt)
        return None if 1 <= self.sum(state) <= most else f"the amount is from 1 to {most}cr"

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Repaid(self.who, self.sum(turn.state)))


class Payer(ForMember, frozen=True):
    verb = "payer"
    phases = BETWEEN_CONTRACTS

    def own_refusal(self, state: State) -> str | None:
        return None if self.who in state.debtors else f"{state.crew[self.who].name} has no credit"

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Chosen(self.who, "payer"))


def carriers_of_strange_tech(state: State) -> list[int]:
    return [who for who, sheet in state.crew.items() if sheet.item(STRANGE_TECH)]


class Surrender(ForMember, frozen=True):
    """The company takes a piece of Strange Tech from whoever has one, and clears this member's debt."""

    verb = "surrender"

    def own_refusal(self, state: State) -> str | None:
        if not carriers_of_strange_tech(state):
            return "nobody has Strange Tech"
        if state.has_shopped:
            return "Strange Tech must be surrendered before gear or salvage is bought in a turnaround"
        return None if state.crew[self.who].debt else f"{state.crew[self.who].name} owes nothing"

    def play(self, turn: Turn) -> None:
        who = carriers_of_strange_tech(turn.state)[0]
        lighter, _ = surrender_strange_tech(turn.state.crew[who], turn.state.crew[self.who])
        turn.change(who, "surrendered", STRANGE_TECH, gear=lighter.gear)
        turn.write_off(self.who)
