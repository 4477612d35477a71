"""A list of things to do, and the dialog that asks which."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Static

from tui_salvage.ui.canvas import Canvas, fit
from tui_salvage.ui.keybar import Hint, KeyBar
from tui_salvage.ui.menus.rows import Rows
from tui_salvage.ui.picture import Picture
from tui_salvage.ui.screen import BACK_KEYS

CHOOSE = Hint("↑↓", "choose")
SELECT = Hint("Enter", "select")


class Menu(Rows[tuple[str, str]]):
    """Labels by id."""

    heading_rows = 0
    wraps = True

    @dataclass
    class Selected(Message):
        id: str

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__()
        self.offer(labels)

    def offer(self, labels: Mapping[str, str]) -> None:
        """The cursor stays where it is unless the options change."""
        if list(labels.items()) != self.items:
            self.items, self.cursor = list(labels.items()), 0
            self.styles.height = len(labels)
            self.redraw()

    def draw_row(self, canvas: Canvas, area: Region, item: tuple[str, str], ink: str) -> None:
        canvas.put(area.x, area.y, fit(item[1], area.width), ink)

    def on_picture_pointed(self, message: Picture.Pointed) -> None:
        if isinstance(message.target, int):
            self.action_step(message.target - self.cursor)

    def action_choose(self) -> None:
        self.post_message(self.Selected(self.items[self.cursor][0]))


class Backdrop(Picture):
    """The screen under a dialog, faded. Textual's own dimming takes several times as long to open."""

    def __init__(self, rows: list[str]) -> None:
        super().__init__()
        self.rows = rows

    def draw(self, canvas: Canvas) -> None:
        if len(self.rows) == canvas.height and cell_len(self.rows[0]) == canvas.width:
            for y, row in enumerate(self.rows):
                canvas.put(0, y, row, "line")


class Dialog(ModalScreen[str | None]):
    """Answers with the id of the chosen option, or None if the player backs out."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding(BACK_KEYS, "dismiss(None)")]

    def __init__(self, heading: str, text: str, options: Mapping[str, str], wide: bool = False) -> None:
        super().__init__()
        self.heading, self.text, self.options = heading, text, options
        self.wide = wide
        self._backdrop = Backdrop([strip.text for strip in self.app.screen._compositor.render_strips()])

    def compose(self) -> ComposeResult:
        yield self._backdrop
        with Vertical(classes="panel wide" if self.wide else "panel") as panel:
            panel.border_title = Content(self.heading)
            if self.text:
                yield Static(self.text, markup=False, classes="text")
            yield Menu(self.options)
        yield KeyBar(CHOOSE, SELECT, Hint("Esc", "back", "dismiss(None)"))

    def on_menu_selected(self, message: Menu.Selected) -> None:
        if self.is_active:
            self.dismiss(message.id)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._backdrop:
            self.dismiss(None)
