"""The prose log."""

from collections.abc import Iterable, Iterator
from itertools import islice

from textual import events

from tui_salvage.ui.canvas import Canvas, Span, wrap
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.picture import Picture
from tui_salvage.ui.table.pane import ARROWS
from tui_salvage.words.prose import Line

_INKS = {"heading": "accent bold", "minor": "muted", "plain": "", "major": "bold"}
_FULL_HEIGHT = 8


class Journal(Picture):
    """The newest lines are at the bottom. With few rows, it leaves out the minor ones."""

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
        hidden = sum(1 for _ in self._rows_upwards()) - (self.size.height - 1)
        self._rows_back = max(0, min(hidden, self._rows_back + rows))
        self.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_back(2)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_back(-2)

    def _rows_upwards(self) -> Iterator[list[Span]]:
        for line in reversed(self.lines):
            if self.size.height < _FULL_HEIGHT and line.weight in ("heading", "minor"):
                continue
            if line.weight == "heading":
                yield [(line.text, _INKS[line.weight])]
                continue
            mark = (" ", "") if line.seat is None else (ARROWS[line.seat], SEAT_INKS[line.seat])
            first, *rest = wrap(line.text, self.size.width - 3)
            yield from ([(f"  {text}", _INKS[line.weight])] for text in reversed(rest))
            yield [mark, (f" {first}", _INKS[line.weight])]

    def draw(self, canvas: Canvas) -> None:
        canvas.rule(0, ("Log", "muted"), (" ↓ more" if self._rows_back else "", "accent"))
        rows = list(islice(self._rows_upwards(), self._rows_back, self._rows_back + canvas.height - 1))
        for y, row in enumerate(reversed(rows), start=1):
            canvas.spans(1, y, row)
        if self.region.x:
            for y in range(canvas.height):
                canvas.put(0, y, "│" if y else "┬", "line")
