"""Paints a terminal's screen as an image, cell by cell."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.style import Style
from textual.strip import Strip

_WIDTH, _HEIGHT, _BASELINE, _FONT_SIZE = 9, 18, 14, 15
_MARGIN = 8
_BLOCKS = {
    "█": (0, 0, _WIDTH, _HEIGHT),
    "▀": (0, 0, _WIDTH, _HEIGHT // 2),
    "▄": (0, _HEIGHT // 2, _WIDTH, _HEIGHT),
}

Colour = tuple[int, int, int]


@cache
def _font(is_bold: bool, size: int) -> ImageFont.FreeTypeFont:
    name = "DejaVuSansMono-Bold.ttf" if is_bold else "DejaVuSansMono.ttf"
    try:
        return ImageFont.truetype(name, size)
    except OSError:
        raise SystemExit(f"The font {name} is not installed. Debian has it in fonts-dejavu-core.") from None


@cache
def _glyph(char: str, is_bold: bool) -> Image.Image:
    """Where the ink goes in one cell. Blocks and lines run to its very edge, so that they join up."""
    mask = Image.new("L", (_WIDTH, _HEIGHT))
    if char in _BLOCKS:
        mask.paste(255, _BLOCKS[char])
    elif "─" <= char <= "╿":  # Drawn too large, and cut off by the cell.
        ImageDraw.Draw(mask).text((-1, _BASELINE + 1), char, 255, _font(False, _FONT_SIZE + 3), "ls")
    else:
        ImageDraw.Draw(mask).text((0, _BASELINE), char, 255, _font(is_bold, _FONT_SIZE), "ls")
    return mask


def _colours(style: Style | None) -> tuple[Colour, Colour]:
    """The ink and the paper."""
    assert style and style.color and style.bgcolor
    ink, paper = style.color.get_truecolor(), style.bgcolor.get_truecolor()
    return (paper, ink) if style.reverse else (ink, paper)


def paint(screen: Sequence[Strip]) -> Image.Image:
    size = (screen[0].cell_length * _WIDTH + 2 * _MARGIN, len(screen) * _HEIGHT + 2 * _MARGIN)
    image = Image.new("RGB", size, _colours(next(iter(screen[0])).style)[1])
    for row, strip in enumerate(screen):
        x, y = _MARGIN, _MARGIN + row * _HEIGHT
        for text, style, _ in strip:
            ink, paper = _colours(style)
            image.paste(paper, (x, y, x + len(text) * _WIDTH, y + _HEIGHT))
            for char in text:
                image.paste(ink, (x, y), _glyph(char, bool(style and style.bold)))
                x += _WIDTH
    return image
