"""A widget that draws itself on a canvas, and repaints only the rows that changed."""

import re
from dataclasses import dataclass
from itertools import groupby

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui_salvage.ui.palette import ink_style
from tui_salvage.ui.widgets.ascii import AsciiFilter
from tui_salvage.ui.widgets.canvas import Canvas


class Picture(Widget):
    veil: re.Pattern[str] | None = None
    """Matches any text that is to be left out."""

    @dataclass
    class Pointed(Message):
        """Posted when the pointer moves onto a target."""

        target: object

    @dataclass
    class Clicked(Message):
        """Posted on a click. `target` is None for a click on nothing in particular."""

        target: object | None
        button: int

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.canvas = Canvas(0, 0)
        self._pointed: object | None = None

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.redraw()

    @property
    def is_ascii(self) -> bool:
        """Whether what it draws will be turned into ASCII."""
        return any(isinstance(each, AsciiFilter) for each in self.app.get_line_filters())

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        old, new = self.canvas, self._drawn()
        if (old.width, old.height) != (new.width, new.height):
            self.refresh()
        elif rows := [
            y for y in range(new.height) if (old.chars[y], old.inks[y]) != (new.chars[y], new.inks[y])
        ]:
            self.refresh(*(Region(0, y, new.width, 1) for y in rows))

    def _drawn(self) -> Canvas:
        self.canvas = Canvas(*self.size)
        if self.size.area:
            self.draw(self.canvas)
        if self.veil:
            self.canvas.erase(self.veil)
        return self.canvas

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas if (self.canvas.width, self.canvas.height) == self.size else self._drawn()
        base, theme = self.rich_style, self.app.theme
        if y >= canvas.height:
            return Strip.blank(canvas.width, base)
        segments, x = [], 0
        for ink, run in groupby(canvas.inks[y]):
            end = x + len(list(run))
            segments.append(Segment("".join(canvas.chars[y][x:end]), base + ink_style(theme, ink)))
            x = end
        return Strip(segments).adjust_cell_length(canvas.width, base)

    def _target(self, event: events.MouseEvent) -> object | None:
        offset = event.get_content_offset(self)
        return None if offset is None else self.canvas.target_at(*offset)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self._target(event)
        if target != self._pointed and target is not None:
            self.post_message(self.Pointed(target))
        self._pointed = target

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self._target(event), event.button))


class PaneLayout(Widget):
    """A container that places its children in the regions that `pane_regions` gives, in order."""

    _plan: list[Region] | None = None

    def pane_regions(self, size: Size) -> list[Region]:
        raise NotImplementedError

    def on_resize(self) -> None:
        self.arrange_panes()

    def arrange_panes(self) -> None:
        plan = self.pane_regions(self.size)
        if plan != self._plan and self.children:
            self._plan = plan
            for pane, area in zip(self.children, plan, strict=True):
                pane.styles.offset = area.offset
                pane.styles.width, pane.styles.height = max(0, area.width), max(0, area.height)
