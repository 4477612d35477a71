"""The table of everything for sale, in the crew's shop and the campaign's."""

from typing import NamedTuple

from textual.geometry import Region

from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.ui.widgets.canvas import Canvas, fit, fit_list
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.ui.widgets.rows import Rows, cycled
from tui_salvage.words.boarding.names import goods_name, goods_text, shelves

# Columns
NAME, PRICE_END, SLOTS_END, EFFECT = 8, 38, 44, 46


class Shelf(NamedTuple):
    name: str


class GoodsTable(Rows[str]):
    """A list of all the goods, shelf after shelf. The shelves' names in its heading jump to them."""

    heading_rows = 2
    OWNED = "Owned"
    """The heading of the first column."""

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        self.catalogue, self.shelves = catalogue, shelves(catalogue)
        self.items = [key for keys in self.shelves.values() for key in keys]

    def owned(self, key: str) -> int:
        raise NotImplementedError

    def slots(self, key: str) -> int:
        """The slots that this gear would take."""
        raise NotImplementedError

    def tally(self, count: int) -> str:
        """The first column's text for this many owned."""
        return f"{count or '':^5}"

    @property
    def key(self) -> str:
        return self.items[self.cursor]

    @property
    def shelf(self) -> str:
        return next(name for name, keys in self.shelves.items() if self.key in keys)

    def action_turn_shelf(self, by: int) -> None:
        self.open_shelf(cycled(self.shelves, self.shelf, by))

    def open_shelf(self, name: str) -> None:
        self.focus()
        self._top = self.items.index(self.shelves[name][0])
        self.action_step(self._top - self.cursor)

    def draw_heading(self, canvas: Canvas) -> None:
        canvas.tabs(1, 0, {Shelf(name): name for name in self.shelves}, Shelf(self.shelf), "accent bold")
        canvas.put(2, 1, self.OWNED, "muted")
        canvas.right(PRICE_END, 1, ("Price", "muted"))
        canvas.right(SLOTS_END, 1, ("Slots", "muted"))
        canvas.put(EFFECT, 1, "Effect", "muted")

    def draw_row(self, canvas: Canvas, area: Region, item: str, ink: str) -> None:
        catalogue, y, count = self.catalogue, area.y, self.owned(item)
        own = ink or ("good bold" if count else "")
        canvas.put(area.x, y, self.tally(count), own or "muted")
        canvas.put(NAME, y, fit(goods_name(catalogue, item), PRICE_END - NAME - 6), own)
        canvas.right(PRICE_END, y, (f"{catalogue.goods(item).cost}cr", ink or "loot"))
        canvas.right(SLOTS_END, y, (str(0 if item in catalogue.suits else self.slots(item)), ink))
        canvas.put(EFFECT, y, fit_list(goods_text(catalogue, item), canvas.width - EFFECT), ink or "muted")

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        if isinstance(message.target, Shelf):
            self.open_shelf(message.target.name)
