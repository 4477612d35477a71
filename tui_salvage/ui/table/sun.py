"""The sun, which swells and reddens as the rounds go by."""

from math import hypot

from textual.geometry import Region

from tui_salvage.ui.widgets.canvas import Canvas

_INKS = ("yellow", "accent", "east", "bad")
_RADII = (2.0, 2.6, 3.0, 3.6, 4.0, 4.6, 5.0)
"""In pixels, of which a cell is one wide and two high. At radii between these a disc looks square."""


def sun_ink(burnt: float) -> str:
    """The sun's colour when this share of the game, from 0 to 1, has gone."""
    return _INKS[int(burnt**2 * (len(_INKS) - 0.01))]


def draw_sun(canvas: Canvas, area: Region, burnt: float) -> None:
    """Draw the sun as a disc with rays. By the last round it fills the area's height."""
    ink = sun_ink(burnt)
    radii = [radius for radius in _RADII if radius <= area.height]
    radius = radii[int(burnt * (len(radii) - 0.01))]
    centre = area.x + area.width // 2
    for row in range(area.height):
        above = area.height - 2 * row - 1
        blocks = ""
        for across in range(area.width // 2):
            upper, lower = (hypot(across + 0.5, above + half) < radius for half in (0.5, -0.5))
            blocks += " ▀▄█"[upper + 2 * lower]
        blocks = blocks.rstrip()
        right, left = _rays(above, area.height, burnt)
        gap = " " * max(1, round(radius) - len(blocks))
        canvas.put(centre, area.y + row, (blocks + gap + right)[: area.width // 2], ink)
        canvas.right(centre, area.y + row, ((blocks + gap + left)[: area.width // 2][::-1], ink))


def _rays(above: int, height: int, burnt: float) -> tuple[str, str]:
    """The rays to the right and to the left of the row that is so many pixels above the middle."""
    if abs(above) == height - 1:
        return ("╱", "╲") if above > 0 else ("╲", "╱")
    level = "─" * (1 + int(2 * burnt)) if abs(above) <= 1 else ""
    return level, level
