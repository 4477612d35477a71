"""One member's decision as the screen offers it: a cursor on the map, and a list of things to do."""

from functools import partial

from tui_salvage.ai.boarding.fighting import covered_from
from tui_salvage.boarding.combat import blast_area
from tui_salvage.boarding.orders.attacking import Attack, Lob, Place
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.moving import Walk, destinations, moves_left
from tui_salvage.boarding.sight import engaged_with
from tui_salvage.boarding.state import Figure
from tui_salvage.boarding.wreck import Cell, cell_name, shifted
from tui_salvage.choices.boarding.offers import Keys, Offer, Offers
from tui_salvage.choices.boarding.plans import just
from tui_salvage.ui.boarding.console import Prompt
from tui_salvage.ui.boarding.deck import Aim
from tui_salvage.ui.boarding.frames import Shot
from tui_salvage.words.boarding.describe import describe_cell, gauges
from tui_salvage.words.boarding.knowledge import Knowledge
from tui_salvage.words.boarding.names import figure_name
from tui_salvage.words.names import listed


class Orders:
    def __init__(self, known: Knowledge, member: Figure, keys: Keys) -> None:
        state = known.state
        self.known, self.state, self.member = known, state, member
        self.cursor = member.at
        self.pointed: int | None = None
        """The key of the listed choice under the pointer."""
        self.aiming: Offer | None = None
        """The order for which a cell is being picked."""
        self.offers = Offers(state, member)
        self.listed: dict[int, Offer] = {}
        self._keys = keys
        self._routes, cells = destinations(state, member)
        may_move = state.activation_of(member.id).spent != "handling"
        self._far = {cell for cell in cells if may_move and cell != member.at}
        self._near = {cell for cell in self._far if self._routes.cost[cell] <= moves_left(state, member)[0]}

    def steer(self, dx: int, dy: int) -> None:
        self.point_at(self.cursor if (cell := shifted(self.cursor, dx, dy)) is None else cell)

    def point_at(self, cell: Cell) -> None:
        self.cursor, self.pointed = cell, None

    def _aimed(self) -> Offer | str | None:
        does = self.aiming.does if self.aiming else None
        return self.offers.aimed(does, self.cursor) if isinstance(does, Order) else None

    def everything(self) -> list[Offer]:
        """Every choice. If the cursor is on something that can be dealt with, just the ways to do that."""
        every = [*self.offers.usual, *self.offers.rare]
        there = [offer for offer in every if offer.option and offer.focus == self.cursor != self.member.at]
        return there or every

    def at_cursor(self) -> Offer | None:
        """The choice that Enter would take: to deal with what is under the cursor, or else walk there."""
        if aimed := self._aimed():
            return aimed if isinstance(aimed, Offer) else None
        if self.cursor == self.member.at:
            return None
        deed, trip = (
            next((offer for offer in offers if offer.focus == self.cursor), None)
            for offers in (self.offers.deeds, self.offers.trips)
        )
        rare = next((offer for offer in self.offers.rare if offer.focus == self.cursor), None)
        return deed or (self._walk() if self.cursor in self._far else rare or trip)

    def _walk(self) -> Offer:
        notes = ["a Second Move, which uses the action"] * (self.cursor not in self._near)
        notes += ["through fire"] * any(cell in self.state.fires for cell in self._routes.path(self.cursor))
        notes += ["if the enemy lets go"] * bool(engaged_with(self.state, self.member))
        notes += [f"in cover from {listed(foes)}"] if (foes := covered_from(self.state, self.cursor)) else []
        label = ", ".join([f"Move to {cell_name(self.cursor)}", *notes])
        return Offer(label, "", partial(just, Walk(self.member.id, self.cursor)))

    def aim(self) -> Aim:
        """The overlay for the highlighted choice: its walk, line of fire and weapon."""
        offer = self.at_cursor() if self.pointed is None else self.listed[self.pointed]
        cursor = self.cursor if self.pointed is None else self.listed[self.pointed].focus
        option = offer.option if offer else None
        stand = (option.approach.to if option.approach else self.member.at) if option else cursor
        path = (
            self._routes.path(stand)
            if stand is not None and stand in self._far and (option or not self.aiming)
            else ()
        )
        aim = Aim(self.member.id, self._near, self._far, path, cursor, attack=self._first_attack())
        if option and isinstance(order := option.order, Lob | Place):
            aim = aim._replace(
                blast=blast_area(self.state, order.at, self.state.catalogue.weapons[order.weapon])
            )
        if option and isinstance(option.order, Attack | Lob) and stand is not None and cursor is not None:
            return aim._replace(shot=Shot(stand, cursor, is_crews=True), attack=option.order)
        return aim

    def _first_attack(self) -> Attack | None:
        orders = (offer.option.order for offer in self.offers.usual if offer.option)
        return next((order for order in orders if isinstance(order, Attack)), None)

    def prompt(self, room: int) -> Prompt:
        member, role = self.member, self.state.catalogue.classes[self.member.sheet.role].name
        title = f"{figure_name(member)}, {role}: Move {moves_left(self.state, member)[0]}"
        self.listed = {} if self.aiming else self._keys.deal(self.offers.usual, room)
        self.pointed = self.pointed if self.pointed in self.listed else None
        if self.aiming and (aimed := self._aimed()):
            text = (
                f"Enter: {aimed.label}. {aimed.detail}"
                if isinstance(aimed, Offer)
                else f"Not there: {aimed}."
            )
            return Prompt(self.aiming.label, text, detail="Pick a cell with the arrows. Esc goes back.")
        choices = [choice.label for choice in self.listed.values()]
        return Prompt(
            ", ".join([title, *gauges(member)]), "", choices, None, self._detail(), list(self.listed)
        )

    def _detail(self) -> str:
        if self.pointed is not None:
            return self.listed[self.pointed].detail
        if self.cursor == self.member.at:
            if self.state.activation_of(self.member.id).spent:
                return "The action is spent. Use what movement is left, or end the turn."
            if self.offers.why_no_shot:
                return f"No shot: {self.offers.why_no_shot}."
            return "Press a number, or pick a cell with the arrows. Enter here lists all."
        choice, there = self.at_cursor(), describe_cell(self.known, self.cursor)
        return (
            f"Enter: {choice.label}. {there}"
            if choice
            else f"{cell_name(self.cursor)}: {there or 'Out of reach.'}"
        )
