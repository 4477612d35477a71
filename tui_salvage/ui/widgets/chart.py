"""A column chart in eighths of a row."""

from textual.geometry import Region

from tui_salvage.ui.widgets.canvas import Canvas

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_column(canvas: Canvas, area: Region, x: int, share: float, ink: str) -> None:
    """Fill a share of the area's height, in its column `x`. Even 0 leaves a sliver."""
    eighths = max(1, round(share * area.height * 8))
    for row in range(area.height):
        canvas.put(area.x + x, area.bottom - 1 - row, _EIGHTHS[max(0, min(8, eighths - 8 * row))], ink)
