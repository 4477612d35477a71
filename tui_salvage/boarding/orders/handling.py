"""Picking up, putting down and making things."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Item, fits, profile, with_other_mode
from tui_salvage.boarding.orders.base import AtCell, Order, guard_objection
from tui_salvage.boarding.rounds import GOAL_ITEMS
from tui_salvage.boarding.sight import in_line, touches
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import cell_name
from tui_salvage.core.step import without


def _is_whole(state: State, item: Item) -> bool:
    """Whether an item is a thing of its own, which a weapon's second mode is not."""
    weapon = state.catalogue.weapons.get(item.key)
    return not (weapon and "mode" in weapon.keywords)


def _as_taken(state: State, item: Item, taker: Figure) -> Item:
    """An item as its taker will hold it.

    Free gear takes no slot only for a class that is given it. What the job lent stays lent.
    """
    role = state.catalogue.classes[taker.sheet.role]
    return replace(item, issued=item.issued and (item.found or item.key in (*role.gear, *role.choice)))


def _parting_objection(state: State, member: Figure, item: Item) -> str | None:
    """Why the member cannot part with an item. An Exo Suit's strength may be what carries the rest."""
    lighter = profile(state.catalogue, replace(member.sheet, gear=without(member.sheet.gear, [item])))
    if lighter.free_slots < min(0, member.profile.free_slots):
        return f"{member.sheet.name} could not carry the rest without it"
    return None


def _handle(turn: Turn, who: str) -> None:
    turn.emit(ev.Activated(replace(turn.state.activation_of(who), moves=0, moved=True, spent="handling")))


class Take(AtCell, frozen=True):
    """Picks an item up: from the floor, which uses the action, or from anyone fallen, which is free."""

    verb = "take"
    cost = "handling"
    item: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        bodies = [(m.at, m.sheet.gear) for m in state.crew if m.is_aboard and not m.is_up]
        piles, eyes = [*state.floor.items(), *bodies], [m.at for m in state.crew if m.is_up]
        found = dict.fromkeys((at, i.key) for at, items in piles for i in items if _is_whole(state, i))
        for at, key in found:
            if any(in_line(state, eye, at, through_smoke=True) for eye in eyes):
                yield cls(member.id, at, key)

    def _source(self, state: State) -> tuple[Item, Figure | None] | None:
        """The item, and the fallen member who has it unless it is on the floor."""
        fallen = [m for m in state.crew if m.at == self.at and m.fate != "standing"]
        lying = [(item, None) for item in state.floor.get(self.at, ())]
        carried = [(item, owner) for owner in fallen for item in owner.sheet.gear]
        return next((source for source in lying + carried if source[0].key == self.item), None)

    def is_free(self, state: State) -> bool:
        """Whether the item is a fallen member's, or the weapon of a hostile that fell there."""
        fallen = (hostile for hostile in state.hostiles if hostile.at == self.at and not hostile.is_up)
        is_its_weapon = any(state.catalogue.hostiles[h.sheet.role].weapon == self.item for h in fallen)
        return is_its_weapon or all(item.key != self.item for item in state.floor.get(self.at, ()))

    def own_objection(self, state: State, member: Figure) -> str | None:
        source = self._source(state)
        if source is None or not _is_whole(state, source[0]):
            return f"there is no {self.item!r} at {cell_name(self.at)}"
        if not fits(state.catalogue, _as_taken(state, source[0], member), member.profile):
            return f"{member.sheet.name} has no slot for it"
        if self.item in GOAL_ITEMS.values() and (objection := guard_objection(state, self.at)):
            return objection
        return None if touches(state, member.at, self.at) else "it is not within reach"

    def resolve(self, turn: Turn) -> None:
        source, is_free = self._source(turn.state), self.is_free(turn.state)
        assert source is not None
        item, owner = source
        pile = owner.sheet.gear if owner else turn.state.floor[self.at]
        for part in with_other_mode(turn.state.catalogue, item, pile):
            turn.emit(ev.Lost(owner.id, part, "taken") if owner else ev.Lifted(part, self.at))
            turn.emit(ev.Gained(self.who, _as_taken(turn.state, part, turn[self.who]), "took"))
        if not is_free:
            _handle(turn, self.who)
            if all(take.objection(turn.state) for take in self.candidates(turn.state, turn[self.who])):
                turn.emit(ev.Finished(self.who))


class Drop(Order, frozen=True):
    verb = "drop"
    cost = "handling"
    item: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        keys = dict.fromkeys(item.key for item in member.sheet.gear if _is_whole(state, item))
        return (cls(member.id, key) for key in keys)

    def own_objection(self, state: State, member: Figure) -> str | None:
        if item := member.sheet.item(self.item):
            return _parting_objection(state, member, item)
        return f"{member.sheet.name} has no {self.item!r}"

    def resolve(self, turn: Turn) -> None:
        item = turn[self.who].sheet.item(self.item)
        assert item is not None
        turn.lose(self.who, item, "dropped", turn[self.who].at)
        _handle(turn, self.who)


class Fabricate(Order, frozen=True):
    """Turns one item into another, or into a reload. It never makes weapons or suits."""

    verb = "fabricate"
    item: str
    into: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        if member.effects["fabricator"]:
            products = [*state.catalogue.items_for_sale(), *state.catalogue.reloads()]
            for key in dict.fromkeys(item.key for item in member.sheet.gear):
                yield from (cls(member.id, key, product) for product in products)

    def own_objection(self, state: State, member: Figure) -> str | None:
        items, item = state.catalogue.items_for_sale(), member.sheet.item(self.item)
        if not member.effects["fabricator"]:
            return "that needs a Fabricator"
        if self.item not in items or item is None:
            return f"{member.sheet.name} has no item {self.item!r}"
        if "fabricator" in state.catalogue.items[self.item].effects:
            return "it cannot be fed to itself"
        if self.into == self.item or self.into not in (*items, *state.catalogue.reloads()):
            return f"it cannot make {self.into!r} of that"
        return _parting_objection(state, member, item)

    def resolve(self, turn: Turn) -> None:
        item = turn[self.who].sheet.item(self.item)
        assert item is not None
        turn.lose(self.who, item, "used up")
        turn.give(self.who, self.into, "made")
