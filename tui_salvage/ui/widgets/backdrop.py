"""The screen under a dialog, faded."""

from typing import Any

from rich.segment import Segment
from textual.events import Resize
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui_salvage.ui.palette import ink_style


def _text_of(screen: Screen[Any]) -> list[str]:
    """A screen's text, row by row, with each widget laid over the ones before it."""
    rows = [Strip.blank(screen.size.width)] * screen.size.height
    for widget in screen.walk_children(Widget):
        region = widget.region
        seen = region.intersection(screen.size.region)
        if seen.area:
            for y, line in enumerate(widget.render_lines(seen.translate(-region.offset)), start=seen.y):
                text = Strip([Segment(line.text)], seen.width)
                rows[y] = Strip.join([rows[y].crop(0, seen.x), text, rows[y].crop(seen.right)])
    return [row.text for row in rows]


class Backdrop(Widget):
    """A screen's text in one faint ink. A translucent `ModalScreen` takes twice as long to open."""

    def __init__(self, under: Screen[Any]) -> None:
        super().__init__()
        self._under = under
        self._area, self._rows = under.outer_size, _text_of(under)

    def on_mount(self) -> None:
        self._under.screen_layout_refresh_signal.subscribe(self, lambda _: self._copy_again())

    def on_unmount(self) -> None:
        self._under.screen_layout_refresh_signal.unsubscribe(self)

    def _copy_again(self) -> None:
        self._area, self._rows = self._under.outer_size, _text_of(self._under)
        self.refresh()

    def catch_up(self) -> None:
        """Tell the screen of a resize that it missed. Textual tells only the top two."""
        if self._under.outer_size != (size := self.app.size):
            self._under.post_message(Resize(size, size))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Render the rows all at once, because Textual works out a widget's styles anew for each line."""
        style = self.rich_style + ink_style(self.app.theme, "line")
        width, height = self.size
        rows = self._rows if self.size == self._area else [" " * width] * height
        strips = [Strip([Segment(row, style)], width) for row in rows[crop.y : crop.bottom]]
        _, background = self.background_colors
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, background) for strip in strips]
        return [strip.crop(crop.x, crop.right) for strip in strips]
