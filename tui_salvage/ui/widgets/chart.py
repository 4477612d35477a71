"""Column charts in eighths of a row."""

from textual.geometry import Region

from tui_salvage.ui.widgets.canvas import Canvas

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_column(canvas: Canvas, area: Region, x: int, share: float, ink: str) -> None:
    """Fill a share of the area's height, in its column `x`. Even 0 leaves a sliver."""
    eighths = max(1, round(share * area.height * 8))
    for row in range(area.height):
        canvas.put(area.x + x, area.bottom - 1 - row, _EIGHTHS[max(0, min(8, eighths - 8 * row))], ink)


def draw_balance(canvas: Canvas, area: Region, x: int, share: float, above: str, below: str) -> None:
    """Fill from the middle of an area of even height, up or down to a share of it, in its column `x`."""
    half = area.height // 2
    eighths = round(abs(share - 0.5) * area.height * 8)
    for row in range(half):
        filled = min(8, eighths - 8 * row)
        if filled <= 0:
            return
        if share > 0.5:
            canvas.put(area.x + x, area.y + half - 1 - row, _EIGHTHS[filled], above)
        elif filled == 8:
            canvas.put(area.x + x, area.y + half + row, _EIGHTHS[8], below)
        else:
            # Fonts have no eighths that hang from the top, so the rest of the cell is drawn in reverse.
            canvas.put(area.x + x, area.y + half + row, _EIGHTHS[8 - filled], f"{below} reverse")
