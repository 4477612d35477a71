"""Panes drawn without an application, so that a test can try many sizes."""

from textual.geometry import Size

from tui_salvage.ui.table.frames import at_rest
from tui_salvage.ui.widgets.canvas import Canvas, cells_of
from tui_salvage.words.match.names import Cast

CAST = Cast.of(("human", "pilot:hunter"))
FIVE_SIZES = [(80, 24), (100, 30), (120, 30), (140, 45), (200, 55)]


def table_size(width, height):
    """What a terminal leaves for the table, above the footer."""
    return Size(width, height - 1)


class WholeCanvas(Canvas):
    """Fails if anything is cut off at an edge."""

    def put(self, x, y, text, ink=""):
        if text.strip():
            assert 0 <= y < self.height, text
            assert 0 <= x <= self.width - len(cells_of(text.rstrip())), text
        return super().put(x, y, text, ink)


def pane_of(kind, state, *more):
    return kind(at_rest(state, CAST), CAST, *more)


def drawn(pane, size):
    canvas = WholeCanvas(*size)
    pane.draw(canvas)
    return canvas


def text_of(canvas, area=None):
    x, y, right, bottom = area.corners if area else (0, 0, canvas.width, canvas.height)
    return "\n".join("".join(row[x:right]) for row in canvas.chars[y:bottom])
