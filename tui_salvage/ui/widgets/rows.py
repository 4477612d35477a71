"""A scrolling list that draws only the rows in view, so a thousand cost no more than ten."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from textual.binding import Binding
from textual.geometry import Region, clamp
from textual.message import Message

from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture

T = TypeVar("T")


def cycled(values: Iterable[T], value: T, by: int) -> T:
    """The value that is `by` places after this one, wrapping round."""
    ring = list(values)
    return ring[(ring.index(value) + by) % len(ring)]


class Rows(Picture, Generic[T], can_focus=True):
    """A list with coloured columns and a heading. An `OptionList` would measure every row to open."""

    BINDINGS = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)", "choose", key_display="↑↓"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("home", "page(-1000000)"),
        Binding("end", "page(1000000)"),
        Binding("enter", "choose", "select"),
    ]

    class Chosen(Message):
        """Posted on Enter, or on a click on a row."""

    class Moved(Message):
        """Posted when the cursor moves."""

    heading_rows = 1
    items: Sequence[T] = ()
    cursor = 0
    _top = 0

    @property
    def current(self) -> T | None:
        return self.items[self.cursor] if self.items else None

    def draw_heading(self, canvas: Canvas) -> None:
        pass

    def draw_row(self, canvas: Canvas, area: Region, item: T, ink: str) -> None:
        """Draw one item. `ink` is the cursor's on the current row, and empty on the others."""
        raise NotImplementedError

    def show(self, items: Sequence[T]) -> None:
        self.items = items
        self.action_step(0)

    def action_step(self, by: int) -> None:
        self.cursor = clamp(self.cursor + by, 0, max(0, len(self.items) - 1))
        self.redraw()
        self.post_message(self.Moved())

    def action_page(self, by: int) -> None:
        self.action_step(by * (self.size.height - 1))

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        message.stop()
        if isinstance(message.target, int):
            self.action_step(message.target - self.cursor)
            self.action_choose()

    def draw(self, canvas: Canvas) -> None:
        self.draw_heading(canvas)
        shown = max(1, canvas.height - self.heading_rows)
        top = clamp(self._top, self.cursor - shown + 1, self.cursor)
        self._top = max(0, min(top, len(self.items) - shown))
        for y, item in enumerate(self.items[self._top : self._top + shown], start=self.heading_rows):
            number = self._top + y - self.heading_rows
            ink = "accent bold reverse" if number == self.cursor else ""
            canvas.put(0, y, ("►" if ink else "").ljust(canvas.width), ink)
            canvas.spot(Region(0, y, canvas.width, 1), number)
            self.draw_row(canvas, Region(2, y, canvas.width - 3, 1), item, ink)
        if len(self.items) > shown:
            canvas.right(canvas.width - 1, 0, (f" {self.cursor + 1} of {len(self.items)} ", "muted"))
