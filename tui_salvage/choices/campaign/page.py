"""A page, and the choices on it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from tui_salvage.ai.campaign.money import Actions, after, seats_in_reach
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.debts import carriers_of_strange_tech, minimums
from tui_salvage.campaign.settlement import wages
from tui_salvage.campaign.state import State
from tui_salvage.words.boarding.names import check_text
from tui_salvage.words.campaign import names
from tui_salvage.words.campaign.names import member
from tui_salvage.words.names import counted, joined, sentence

Opener = Callable[[State], "Page"]
"""Builds a page for the campaign as it stands."""


class UsualTurnaround(Struct, frozen=True):
    """Whatever the steward would do before a contract is chosen."""


class MakeMember(Struct, frozen=True):
    """Make the member of this berth to order."""

    who: int


class Replay(Struct, frozen=True):
    contract: int


class Choice(Struct, frozen=True):
    """A row of a page, which `does` something or `opens` another page unless there is an `objection`.

    `figures` fill its columns. With a `warning`, the player is asked first.
    """

    label: str
    detail: str = ""
    figures: tuple[str, ...] = ()
    does: Actions | UsualTurnaround | MakeMember | Replay | None = None
    opens: Opener | None = None
    objection: str | None = None
    is_advised: bool = False
    warning: str = ""

    @property
    def explanation(self) -> str:
        reason = f"Not now: {self.objection.rstrip('.')}." if self.objection else ""
        return joined(reason, self.detail)

    def texts(self) -> Iterator[str]:
        yield from (self.label, self.explanation, *self.figures)


class Cell(NamedTuple):
    text: str
    is_alarming: bool = False


class Table(NamedTuple):
    """Facts that a page shows above its choices. The first column names each row."""

    headings: tuple[str, ...] = ()
    rows: Sequence[Sequence[Cell]] = ()


class Page(Struct, frozen=True):
    title: str
    choices: Sequence[Choice]
    columns: tuple[str, ...] = ()
    table: Table = Table()
    notes: Sequence[str] = ()
    has_diagram: bool = False
    """Whether a screen should draw the mecha in place of the table."""
    is_shelf: bool = False
    """Whether it is the shop's shelf of that title, which a screen shows in the table of all goods."""

    @property
    def likeliest(self) -> Choice:
        """The first choice that is allowed. Of contracts, it is the advised one."""
        allowed = [choice for choice in self.choices if not choice.objection] or self.choices
        advised = (choice for choice in allowed if choice.is_advised and allowed[0].figures)
        return next(advised, allowed[0])

    def texts(self) -> Iterator[str]:
        """What the page shows whichever choice is picked."""
        yield from (*self.notes, *self.table.headings)
        yield from (cell.text for row in self.table.rows for cell in row)
        for choice in self.choices:
            yield from (choice.label, *choice.figures)


def offer(
    state: State,
    action: Action,
    detail: str = "",
    *figures: str,
    label: str = "",
    is_advised: bool = False,
    warning: str = "",
) -> Choice:
    """A choice of one action. It says who rolls for it, and what its price does to a debt or a seat."""
    label = label or names.label(state, action)
    if objection := action.objection(state):
        return Choice(label, detail, figures, (action,), objection=objection)
    facts = [detail]
    if check := action.check(state):
        facts.append(f"{member(state, check[0])} rolls {check_text(check[1])}.")
    if (short := action.price(state) - state.wallet) > 0:
        debtor = action.debtor(state)
        is_passed_over = not action.owner(state) and debtor != state.payer
        why = f", as {member(state, state.payer)} lacks the credit" * is_passed_over
        facts.append(f"{short}cr goes on {member(state, debtor)}'s debt{why}.")
    if action.price(state):
        facts += forgone(state, after(state, (action,)))
    return Choice(label, sentence(joined(*facts)), figures, (action,), is_advised=is_advised, warning=warning)


def strike_warning(state: State) -> str:
    """A warning, if the wallet and the next wages do not meet the next minimums."""
    short = sum(minimums(state).values()) - wages(state, is_a_boarding=True) - state.wallet
    warning = f"Cash and wages fall {short}cr short of the next minimums: a loss may bring a Strike."
    return warning * (short > 0)


def forgone(before: State, then: State) -> Iterator[str]:
    """What a purchase puts out of reach."""
    if unseated := [who for who in before.seated if who not in then.seated]:
        yield f"That costs {names.members(before, unseated)} a seat."
    seats, left = len(seats_in_reach(before)), len(seats_in_reach(then))
    if left < seats and before.phase == "dock":
        yield f"That leaves the means for {counted(left, 'seat')}, not {seats}."
    if before.phase == "dock" and strike_warning(then) and not strike_warning(before):
        yield "A loss may then bring a Strike."
    if carriers_of_strange_tech(then) and then.has_shopped and not before.has_shopped:
        yield "Strange Tech cannot be used after a purchase, until the next turnaround."


def priced(state: State, action: Action, detail: str = "", warning: str = "") -> list[Choice]:
    """An action as a choice whose one figure is its price; none if it could not be done at any price."""
    if action.own_refusal(state):
        return []
    return [offer(state, action, detail, f"{action.price(state)}cr", warning=warning)]
