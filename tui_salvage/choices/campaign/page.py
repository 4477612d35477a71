"""A page, and the choices on it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from tui_salvage.ai.campaign.money import Actions, best_payer, financed
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.debts import Payer
from tui_salvage.campaign.state import Phase, State
from tui_salvage.words.boarding.names import check_text
from tui_salvage.words.campaign import names
from tui_salvage.words.campaign.names import member
from tui_salvage.words.names import joined, sentence

Opener = Callable[[State], "Page"]
"""Builds a page for the campaign as it stands."""


class UsualTurnaround(Struct, frozen=True):
    """Whatever the steward would do before a contract is chosen, or only `until` that phase."""

    until: Phase | None = None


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
    """A choice of one action. It says who rolls for it, and whose debt pays what the wallet cannot."""
    deed, label = financed(state, action), label or names.label(state, action)
    if refusal := action.refusal(state):
        return Choice(label, detail, figures, deed, objection=refusal)
    facts = [detail]
    if check := action.check(state):
        facts.append(f"{member(state, check[0])} rolls {check_text(check[1])}.")
    short, objection = action.price(state) - state.wallet, None
    if short > 0 and action.owner(state):
        objection = action.objection(state)
        cost = ", which costs their seat" * (action.debtor(state) in state.seated)
        facts.append(
            f"{short}cr goes on {member(state, action.debtor(state))}'s debt{cost}." * (not objection)
        )
    elif short > 0 and best_payer(state, short) is None:
        objection = f"it needs {short}cr of credit, and nobody has that much left"
    elif short > 0:
        payer = deed[0].who if isinstance(deed[0], Payer) else state.payer
        why = f", as {member(state, state.payer)} lacks the credit" * (payer != state.payer)
        facts.append(f"{short}cr goes on {member(state, payer)}'s debt{why}.")
    told = sentence(joined(*facts))
    return Choice(label, told, figures, deed, None, objection, is_advised, warning)


def priced(state: State, action: Action, detail: str = "", warning: str = "") -> list[Choice]:
    """An action as a choice whose one figure is its price; none if it could not be done at any price."""
    if action.own_refusal(state):
        return []
    return [offer(state, action, detail, f"{action.price(state)}cr", warning=warning)]
