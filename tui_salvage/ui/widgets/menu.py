"""A list of things to do, and the command palette."""

from collections.abc import Mapping

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.command import CommandPalette
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui_salvage.ui.palette import ink_style

_PAGE_KEYS = (Binding("pageup", "turn_page(-1)"), Binding("pagedown", "turn_page(1)"))


def _turn_page(options: OptionList, by: int) -> None:
    """Move the cursor by pages. Textual's own paging crashes on a list that has not been laid out."""
    options.highlighted = (options.highlighted or 0) + by * options.size.height


class Menu(OptionList):
    """A list of labels by id, with a cursor that follows the pointer and shows without colour."""

    BINDINGS = [
        Binding("down", "cursor_down", "choose", key_display="↑↓"),
        Binding("enter", "select", "select"),
        *_PAGE_KEYS,
    ]

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__(compact=True)
        self._labels: list[tuple[str, str]] = []
        self.offer(labels)

    def offer(self, labels: Mapping[str, str]) -> None:
        """Show these options. The cursor goes to the first, unless they are the same as before."""
        if list(labels.items()) != self._labels:
            self._labels = list(labels.items())
            self.set_options(Option(Content(f"  {label}"), id) for id, label in labels.items())
            self.styles.height, self.highlighted = len(labels), 0

    def point_to(self, id: str) -> None:
        self.highlighted = self.get_option_index(id)

    def action_turn_page(self, by: int) -> None:
        _turn_page(self, by)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.highlighted = event.style.meta.get("option", self.highlighted)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return line
        ink = self.rich_style + ink_style(self.app.theme, "accent bold reverse")
        cursor = Segment(f"►{line.text[1:]}", ink + Style.from_meta({"option": self.highlighted}))
        return Strip([cursor], line.cell_length)


class PagedCommandPalette(CommandPalette):
    """Textual's command palette, with paging that is safe before its list is laid out."""

    BINDINGS = [*_PAGE_KEYS]

    def action_turn_page(self, by: int) -> None:
        _turn_page(self.query_one(OptionList), by)

    def on_click(self, event: events.Click) -> None:
        # Textual's own handler crashes if the window has shrunk since the click.
        event.prevent_default(not self.region.contains_point(event.screen_offset))
