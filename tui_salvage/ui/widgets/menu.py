"""A list of things to do, and the dialog that asks which."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.screen import ModalScreen, Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from tui_salvage.ui.navigation import StackedScreen
from tui_salvage.ui.palette import ink_style
from tui_salvage.ui.screen import BACK_KEYS
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.keybar import Hint, KeyBar
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.ui.widgets.rows import Rows

CHOOSE = Hint("↑↓", "choose")
SELECT = Hint("Enter", "select")
_TURNS_TO_SETTLE = 20
"""A dialog takes about 8 turns of the event loop to settle. After this many, it is painted as it is."""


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

    def point_to(self, id: str) -> None:
        self.action_step([key for key, _ in self.items].index(id) - self.cursor)

    def draw_row(self, canvas: Canvas, area: Region, item: tuple[str, str], ink: str) -> None:
        canvas.put(area.x, area.y, fit(item[1], area.width), ink)

    def on_picture_pointed(self, message: Picture.Pointed) -> None:
        if isinstance(message.target, int):
            self.action_step(message.target - self.cursor)

    def action_choose(self) -> None:
        self.post_message(self.Selected(self.items[self.cursor][0]))


class Backdrop(Widget):
    """The screen under a dialog, faded. Textual's own dimming takes several times as long to open."""

    ALLOW_SELECT = False

    def __init__(self, under: Screen[Any]) -> None:
        super().__init__()
        self._area = under._compositor.size
        self._rows = [strip.text for strip in under._compositor.render_strips()]

    def render_lines(self, crop: Region) -> list[Strip]:
        """All at once, because Textual works out a widget's styles anew for each line."""
        style = self.rich_style + ink_style(self.app.theme, "line")
        width, height = self.size
        rows = self._rows if self.size == self._area else [" " * width] * height
        strips = [Strip([Segment(row, style)], width) for row in rows[crop.y : crop.bottom]]
        _, background = self.background_colors
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, background) for strip in strips]
        return [strip.crop(crop.x, crop.right) for strip in strips]


class Dialog(StackedScreen[str | None], ModalScreen[str | None]):
    """Answers with the id of the chosen option, or None if the player backs out."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding(BACK_KEYS, "dismiss(None)")]
    # The app's breakpoints would style and lay out the dialog a second time.
    VERTICAL_BREAKPOINTS = []  # noqa: RUF012
    BLANK = True  # The backdrop covers it.

    def __init__(self, heading: str, text: str, options: Mapping[str, str], wide: bool = False) -> None:
        super().__init__()
        self.heading, self.text, self.options = heading, text, options
        self.wide = wide
        self._is_settled = False

    def compose(self) -> ComposeResult:
        stack = self.app.screen_stack
        yield Backdrop(stack[stack.index(self) - 1] if self in stack else stack[-1])
        with Vertical(classes="panel wide" if self.wide else "panel") as panel:
            panel.border_title = Content(self.heading)
            if self.text:
                yield Static(self.text, markup=False, classes="text")
            yield Menu(self.options)
        yield KeyBar(CHOOSE, SELECT, Hint("Esc", "back", "dismiss(None)"))

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self._is_settled:
            event.refresh_styles = False  # Mounting has just applied them.
            self.call_later(self._paint_when_settled, _TURNS_TO_SETTLE)

    async def _paint_when_settled(self, turns: int) -> None:
        """Left to itself, Textual paints a new screen four times, and waits for a timer in between."""
        await asyncio.sleep(0)
        if turns and any(widget.message_queue_size for widget in self.walk_children(Widget, with_self=True)):
            self.call_later(self._paint_when_settled, turns - 1)
        else:
            self._on_timer_update()  # Lays out now what the timer would later.
            self._is_settled = True
            self._compositor_refresh()

    def _compositor_refresh(self) -> None:
        if self._is_settled:
            super()._compositor_refresh()

    def on_menu_selected(self, message: Menu.Selected) -> None:
        self.dismiss(message.id)

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Backdrop):
            self.dismiss(None)
