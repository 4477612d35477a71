"""Buying a recruit's gear on debt."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from tui_salvage.boarding.catalogue import Item, profile, slots_for
from tui_salvage.boarding.crew import CrewError, half_price
from tui_salvage.ui.boarding.goods import GoodsTable
from tui_salvage.ui.boarding.recruit import Ledger, Recruit, kit
from tui_salvage.ui.form import FormScreen, Submit
from tui_salvage.ui.screen import KeyLabel, panel
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.names import goods_in_full, goods_name


class Trade(NamedTuple):
    """The click target of a row's - or +."""

    row: int
    by: int


class Stock(GoodsTable):
    """The table of goods, with a - and a + on each row."""

    OWNED = "Bought"
    DEFAULT_CSS = "Stock { height: 1fr; }"
    BINDINGS = [
        Binding("up", "climb(-1)"),
        Binding("down", "climb(1)", "choose", key_display="↑↓"),
        Binding("right,plus", "screen.trade(1)", "buy"),
        Binding("left,minus", "screen.trade(-1)", "give back"),
    ]

    def __init__(self, recruit: Recruit) -> None:
        super().__init__(recruit.catalogue)
        self.recruit = recruit

    def owned(self, key: str) -> int:
        return self.recruit.plan.purchases.count(key)

    def slots(self, key: str) -> int:
        return slots_for(self.catalogue, Item(key), profile(self.catalogue, self.recruit.sheet).effects)

    def tally(self, count: int) -> str:
        return f"- {count:^2}+" if count else "    +"

    def action_climb(self, by: int) -> None:
        """Move the cursor up or down. Past either end of the list is the Done button."""
        if 0 <= self.cursor + by < len(self.items):
            self.action_step(by)
        else:
            self.screen.focus_next()

    def draw_row(self, canvas: Canvas, area: Region, item: str, ink: str) -> None:
        if not self.has_focus:
            canvas.put(0, area.y, " " * canvas.width)
        super().draw_row(canvas, area, item, ink * self.has_focus)
        canvas.spot(Region(1, area.y, 3, 1), Trade(self.items.index(item), -1))
        canvas.spot(Region(5, area.y, 3, 1), Trade(self.items.index(item), 1))

    def on_picture_pointed(self, message: Picture.Pointed) -> None:
        if isinstance(message.target, int):
            self.action_step(message.target - self.cursor)

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        """Buy or give back on a click of + or -. The base classes handle other clicks."""
        if isinstance(trade := message.target, Trade):
            self.action_step(trade.row - self.cursor)
            self.call_next(self.screen.run_action, f"trade({trade.by})")


class Detail(Picture):
    """A pane with the current item's full text, and all that the recruit has."""

    DEFAULT_CSS = "Detail { height: 5; }"

    def __init__(self, stock: Stock) -> None:
        super().__init__()
        self.stock = stock

    def draw(self, canvas: Canvas) -> None:
        recruit, key = self.stock.recruit, self.stock.key
        catalogue = recruit.catalogue
        canvas.rule(0, (goods_name(catalogue, key), "bold"))
        canvas.paragraph(Region(0, 1, canvas.width, 2), goods_in_full(catalogue, key))
        offer = "The dearest purchase costs half."
        if bargain := half_price(catalogue, recruit.plan):
            offer = f"Half price: {goods_name(catalogue, bargain)}."
        canvas.paragraph(Region(0, 3, canvas.width, 2), f"{offer} Has: {kit(recruit)}.", "muted")


class ShopScreen(FormScreen):
    AUTO_FOCUS = "Stock"
    help_page = "crew"
    labels = {"enter": KeyLabel(), "escape": KeyLabel("done")}
    DEFAULT_CSS = "ShopScreen Submit { height: 1; }"
    BINDINGS = [
        Binding("tab", "shelf(1)", "shelf"),
        Binding("shift+tab", "shelf(-1)"),
    ]

    def __init__(self, recruit: Recruit) -> None:
        super().__init__()
        self.recruit = recruit
        self.stock = Stock(recruit)
        self.detail, self.ledger = Detail(self.stock), Ledger(recruit)
        self.ledger.objection = recruit.objection

    def compose(self) -> ComposeResult:
        with panel(f"Shop: {self.recruit.plan.name}", "wide full"):
            yield from (self.stock, self.detail, self.ledger, Submit("Done"))

    def on_rows_moved(self) -> None:
        self.detail.redraw()

    def on_rows_chosen(self) -> None:
        self.action_trade(-1 if self.stock.key in self.recruit.plan.purchases else 1)

    def action_shelf(self, by: int) -> None:
        self.stock.action_turn_shelf(by)

    def action_trade(self, by: int) -> None:
        trade = self.recruit.buy if by > 0 else self.recruit.give_back
        try:
            trade(self.stock.key)
        except CrewError as error:
            self.ledger.show(f"not bought: {error}")
        else:
            self.ledger.show(self.recruit.objection)
        self.stock.redraw()
        self.detail.redraw()
