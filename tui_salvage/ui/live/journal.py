"""The pane that shows a game's log."""

from collections.abc import Iterable, Iterator
from itertools import islice

from textual import events

from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.widgets.canvas import Canvas, Span, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.names import Line

_INKS = {"heading": "accent bold", "minor": "muted", "plain": "", "major": "bold"}
_FULL_HEIGHT = 8
_RECENT = 12


class Journal(Picture):
    """The log's pane, with the newest lines at the bottom. With few rows, it shows a digest."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        super().__init__()
        self.lines = list(lines)
        self._rows_back = 0

    def add(self, lines: Iterable[Line]) -> None:
        self.rewrite([*self.lines, *lines])

    def rewrite(self, lines: Iterable[Line]) -> None:
        self.lines = list(lines)
        self._rows_back = 0
        self.redraw()

    def scroll_back(self, rows: int) -> None:
        hidden = self._height_of(self.lines) - (self.size.height - 1)
        self._rows_back = max(0, min(hidden, self._rows_back + rows))
        self.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_back(2)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_back(-2)

    def _rows_of(self, line: Line) -> list[list[Span]]:
        ink = _INKS[line.weight]
        if line.weight == "heading":
            return [[(text, ink)] for text in wrap(line.text, self.size.width - 1)]
        mark = (" ", "") if line.seat is None else (ARROWS[line.seat], SEAT_INKS[line.seat])
        first, *rest = wrap(line.text, self.size.width - 3)
        return [[mark, (f" {first}", ink)], *([(f"  {text}", ink)] for text in rest)]

    def _rows_upwards(self) -> Iterator[list[Span]]:
        for line in reversed(self.lines if self._rows_back else self._at_a_glance()):
            yield from reversed(self._rows_of(line))

    def _height_of(self, lines: Iterable[Line]) -> int:
        return sum(len(self._rows_of(line)) for line in lines)

    def _at_a_glance(self) -> list[Line]:
        """The lines to show when the log is not scrolled back."""
        return self._digest() if self.size.height < _FULL_HEIGHT else self.lines

    def _digest(self) -> list[Line]:
        """The latest lines that fit. Plain lines are dropped before major ones."""
        lines = [line for line in self.lines[-4 * _RECENT :] if line.weight in ("plain", "major")][-_RECENT:]
        while len(lines) > 1 and self._height_of(lines) >= self.size.height:
            del lines[next((n for n, line in enumerate(lines[:-2]) if line.weight == "plain"), 0)]
        return lines

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0, ("Log", "muted"), (" ↓ more" if self._rows_back else "", "accent"))
        rows = list(islice(self._rows_upwards(), self._rows_back, self._rows_back + canvas.height - 1))
        for y, row in enumerate(reversed(rows), start=1):
            canvas.spans(1, y, row)
        if self.region.x and canvas.height < _FULL_HEIGHT:
            canvas.divider()
