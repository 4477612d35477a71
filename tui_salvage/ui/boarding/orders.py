"""A member's decision on the screen: a cursor on the map, the orders with their targets, and Expenses."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from tui_salvage.boarding.combat import blast_area
from tui_salvage.boarding.orders.attacking import Attack, Lob, Place
from tui_salvage.boarding.orders.base import Action, Order
from tui_salvage.boarding.orders.expenses import Supply
from tui_salvage.boarding.orders.moving import destinations, moves_left
from tui_salvage.boarding.state import EXPENSE_DEBT, Figure, State
from tui_salvage.boarding.wreck import Cell, cell_name, shifted
from tui_salvage.choices.boarding.offers import KINDS, Offer, Offers, claims_by_effect, credit_left, remedies
from tui_salvage.ui.boarding.console import Prompt
from tui_salvage.ui.boarding.deck import Aim
from tui_salvage.ui.boarding.frames import Shot
from tui_salvage.words.boarding.choices import expense_line
from tui_salvage.words.boarding.describe import describe_cell, gauges
from tui_salvage.words.boarding.knowledge import Knowledge
from tui_salvage.words.boarding.names import figure_name, name_of


class Orders:
    def __init__(self, known: Knowledge, member: Figure) -> None:
        state = known.state
        self.known, self.state, self.member = known, state, member
        self.cursor, self.offers = member.at, Offers(state, member)
        self.heading, self.picked = "", 0
        self.listed: Sequence[Offer] = ()
        """The offers from which one is being `picked`. Without any, the kinds are listed."""
        self.aiming: Order | None = None
        """The order for which a cell is being picked."""
        self._routes, cells = destinations(state, member)
        may_move = state.activation_of(member.id).spent != "handling"
        self._far = {cell for cell in cells if may_move and cell != member.at}
        self._near = {cell for cell in self._far if self._routes.cost[cell] <= moves_left(state, member)[0]}

    def open(self, heading: str = "", offers: Sequence[Offer] = (), picked: int = 0) -> None:
        """List these offers. With no heading, go back to the kinds."""
        self.heading, self.listed, self.picked, self.aiming = heading, offers, picked, None

    def steer(self, dx: int, dy: int) -> None:
        if self.listed:
            self.picked = (self.picked + dx + dy) % len(self.listed)
        elif (cell := shifted(self.cursor, dx, dy)) is not None:
            self.cursor = cell

    def point_at(self, cell: Cell) -> None:
        """Move the cursor, and pick the listed offer that is aimed there."""
        self.cursor = cell
        if self.listed and self.listed[self.picked].focus != cell:
            self.picked = next((n for n, offer in enumerate(self.listed) if offer.focus == cell), self.picked)

    def on_offer(self) -> list[Offer]:
        """What Enter is about: the picked offer, or else every way to deal with the cursor's cell."""
        if self.listed:
            return [self.listed[self.picked]]
        if self.aiming:
            aimed = self.offers.aimed(self.aiming, self.cursor)
            return [aimed] if isinstance(aimed, Offer) else []
        every = [offer for offers in self.offers.of.values() for offer in offers]
        if self.cursor == self.member.at:
            return every
        walks = [self.offers.walk(self.cursor)] if self.cursor in self._far else []
        there = [offer for offer in every if offer.focus == self.cursor and (offer.option or not walks)]
        return there + walks

    @property
    def _is_at_rest(self) -> bool:
        return self.cursor == self.member.at and not self.heading

    def aim(self) -> Aim:
        """The overlay for the offer in hand: its walk, blast and line of fire."""
        aim = Aim(self.member.id, self._near, self._far, cursor=self.cursor)
        if self._is_at_rest or not (offers := self.on_offer()):
            return aim
        offer, stand = offers[0], self.member.at if offers[0].stand is None else offers[0].stand
        aim = aim._replace(path=self._routes.path(stand), cursor=offer.focus)
        order = offer.option.order if offer.option else None
        if isinstance(order, Lob | Place):
            weapon = self.state.catalogue.weapons[order.weapon]
            aim = aim._replace(blast=blast_area(self.state, order.at, weapon))
        if isinstance(order, Attack | Lob):
            return aim._replace(shot=Shot(stand, order.focus(self.state), is_crews=True))
        return aim

    def prompt(self) -> Prompt:
        member, role = self.member, self.state.catalogue.classes[self.member.sheet.role].name
        if self.listed:
            title = f"{figure_name(member)}: {self.heading}, {self.picked + 1} of {len(self.listed)}"
            labels = [offer.label for offer in self.listed]
            return Prompt(title, "", labels, self.picked, self.listed[self.picked].detail, is_numbered=False)
        if self.aiming:
            aimed = self.offers.aimed(self.aiming, self.cursor)
            text = f"Not there: {aimed}." if isinstance(aimed, str) else f"{aimed.label}. {aimed.detail}"
            return Prompt(self.heading, text, detail="Pick a cell with the arrows, and press Enter.")
        title = f"{figure_name(member)}, {role}: Move {moves_left(self.state, member)[0]}"
        kinds = [f"{kind:6}{self.offers.summary(kind)}".strip() for kind in KINDS[:-1]]
        shut = [number for number, kind in enumerate(KINDS) if not self.offers.of[kind]]
        return Prompt(", ".join([title, *gauges(member)]), "", kinds, None, self._detail(), shut)

    def _detail(self) -> str:
        if self._is_at_rest and self.state.activation_of(self.member.id).spent:
            return "The action is spent. Use what movement is left, or end the turn."
        if self._is_at_rest:
            return "A number lists its targets, and Enter gives the order. Arrows pick a cell."
        offers, there = self.on_offer(), describe_cell(self.known, self.cursor)
        if offers and offers[0].stand == self.cursor:
            return f"Enter: {offers[0].label}. {offers[0].detail} {there}"
        return f"{cell_name(self.cursor)}: {there or 'Out of reach.'}"


Chooser = Callable[[str, str, Mapping[str, str]], Awaitable[str | None]]
"""Opens a dialog with a heading, a text and labels by id, and returns the chosen id."""


async def choose_expense(state: State, choose: Chooser) -> Action | None:
    """Ask which Expense to claim, then who pays. Those that would mend the latest rolls come first."""
    claims = claims_by_effect(state)
    mends = remedies(state)
    effects = sorted(claims, key=lambda effect: claims[effect][0] not in mends)
    labels = {effect: expense_line(state, claims[effect][0]) for effect in effects}
    gifts = {
        effect: labels.pop(effect).partition(": ")[2]
        for effect in effects
        if isinstance(claims[effect][0], Supply)
    }
    labels |= {"gift": f"{Supply.title}: any one item"} if gifts else {}
    text = f"Two for each member in a job, at {EXPENSE_DEBT}cr of debt each."
    effect = await choose("Expenses", text if claims else "Nobody can claim one now.", labels)
    if effect == "gift":
        effect = await choose(Supply.title, "", gifts)
    if effect is None or len(claims[effect]) == 1:
        return claims[effect][0] if effect else None
    payers = {claim.who: claim for claim in claims[effect]}
    credit = {who: f"{name_of(state, who)}: {credit_left(state, who)}cr of credit left" for who in payers}
    return payers.get(await choose("Who pays?", "", credit) or "")
