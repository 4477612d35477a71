"""Buying, selling and handing over gear, and selling salvage."""

from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Item, Sheet, new_items, profile, with_other_mode
from tui_salvage.boarding.wreck import Salvage
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import BETWEEN_CONTRACTS, Action, ForMember, absence
from tui_salvage.campaign.state import State
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.step import without


def resale(state: State, key: str) -> int:
    return (state.box.catalogue.goods(key).cost or 0) // 2


def own_goods(state: State, who: int) -> list[str]:
    """The gear and the suit that a member owns. What their class issued is the company's."""
    sheet = state.crew[who]
    keys = [*(item.key for item in sheet.gear if not item.issued), *([sheet.suit] if sheet.suit else [])]
    return list(dict.fromkeys(keys))


def _no_room(state: State, before: Sheet, after: Sheet) -> str | None:
    """Why a member could not carry their gear after a change.

    One whom an Injury has left overloaded may still make any change that takes no more room.
    """
    had, has = (profile(state.box.catalogue, sheet).free_slots for sheet in (before, after))
    return None if has >= min(0, had) else f"{before.name} would not have the slots for it"


def _own(sheet: Sheet, key: str) -> Item | None:
    """A member's item that they may part with, which one issued by their class is not."""
    return next((item for item in sheet.gear if item.key == key and not item.issued), None)


def _parts(state: State, sheet: Sheet, key: str) -> tuple[Item, ...]:
    item = _own(sheet, key)
    return with_other_mode(state.box.catalogue, item, sheet.gear) if item else ()


def _not_theirs(sheet: Sheet, key: str) -> str | None:
    if _own(sheet, key):
        return None
    return "issued gear belongs to the company" if sheet.item(key) else f"{sheet.name} has no {key!r}"


def _without(state: State, sheet: Sheet, key: str) -> Sheet:
    if key == sheet.suit:
        return replace(sheet, suit=None)
    return replace(sheet, gear=without(sheet.gear, _parts(state, sheet, key)))


def _relies_on(state: State, sheet: Sheet, key: str) -> str | None:
    """Why a member cannot spare a suit, or whatever adds to STR: the slots that it gives."""
    is_too_full = _no_room(state, sheet, _without(state, sheet, key))
    return f"{sheet.name} needs the slots that it gives" if is_too_full else None


class Buy(ForMember, frozen=True):
    """Buys gear for a member. A suit takes the place of the one that is worn, which is sold."""

    verb = "buy"

    goods: str

    def _after(self, state: State) -> Sheet:
        sheet, catalogue = state.crew[self.who], state.box.catalogue
        if self.goods in catalogue.suits:
            return replace(sheet, suit=self.goods)
        return replace(sheet, gear=sheet.gear + new_items(catalogue, self.goods))

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        if self.goods not in state.box.catalogue.for_sale():
            return f"{self.goods!r} is not for sale"
        if self.goods == sheet.suit:
            return f"{sheet.name} wears one already"
        return _no_room(state, sheet, self._after(state))

    def price(self, state: State) -> int:
        return state.box.catalogue.goods(self.goods).cost or 0

    def play(self, turn: Turn) -> None:
        old_suit, sheet = turn.state.crew[self.who].suit, self._after(turn.state)
        if old_suit and old_suit != sheet.suit:
            turn.change(self.who, "sold", old_suit, suit=None)
            turn.earn(resale(turn.state, old_suit), "sale")
        turn.emit(ev.Changed(self.who, sheet, "bought", self.goods))


class Sell(ForMember, frozen=True):
    verb = "sell"
    phases = BETWEEN_CONTRACTS

    goods: str

    def own_refusal(self, state: State) -> str | None:
        sheet, catalogue = state.crew[self.who], state.box.catalogue
        if self.goods == sheet.suit:
            return _relies_on(state, sheet, self.goods)
        if refusal := _not_theirs(sheet, self.goods) or _relies_on(state, sheet, self.goods):
            return refusal
        goods, weapon = catalogue.goods(self.goods), catalogue.weapons.get(self.goods)
        # A hostile's weapon fetches nothing, but this is the way to be rid of it.
        is_for_sale = "mode" not in weapon.keywords if weapon else goods.cost is not None
        return None if is_for_sale else f"{goods.name} cannot be sold"

    def proceeds(self, state: State) -> int:
        item = _own(state.crew[self.who], self.goods)
        return 0 if item and item.gratis else resale(state, self.goods)

    def play(self, turn: Turn) -> None:
        proceeds = self.proceeds(turn.state)
        sheet = _without(turn.state, turn.state.crew[self.who], self.goods)
        turn.emit(ev.Changed(self.who, sheet, "sold", self.goods))
        turn.earn(proceeds, "sale")


class Give(ForMember, frozen=True):
    verb = "give"
    phases = BETWEEN_CONTRACTS

    goods: str
    to: int

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        if refusal := absence(state, self.to) or _not_theirs(sheet, self.goods):
            return refusal
        if self.to == self.who:
            return f"{sheet.name} has it already"
        taker = state.crew[self.to]
        laden = replace(taker, gear=taker.gear + _parts(state, sheet, self.goods))
        return _relies_on(state, sheet, self.goods) or _no_room(state, taker, laden)

    def play(self, turn: Turn) -> None:
        giver, taker = turn.state.crew[self.who], turn.state.crew[self.to]
        parts = _parts(turn.state, giver, self.goods)
        turn.change(self.who, "gave", self.goods, gear=without(giver.gear, parts))
        turn.change(self.to, "received", self.goods, gear=taker.gear + parts)


class SellSalvage(Action, frozen=True):
    verb = "offload"
    phases = BETWEEN_CONTRACTS

    salvage: Salvage
    units: int = 1

    def own_refusal(self, state: State) -> str | None:
        held = state.stores[self.salvage]
        return None if 1 <= self.units <= held else f"the stores hold {held} {self.salvage}"

    def proceeds(self, state: State) -> int:
        return self.units * state.box.terms.salvage_sale

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Stocked(self.salvage, -self.units, "sold"))
        turn.earn(self.proceeds(turn.state), "sale")
