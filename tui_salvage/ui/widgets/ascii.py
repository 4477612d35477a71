"""ASCII mode. It filters what reaches the terminal, so Textual's own borders and bars are covered too."""

import unicodedata
from functools import lru_cache

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tui_salvage.ui.widgets.canvas import cells_of

_LOOKALIKES = {
    "─▔╌": "-",
    "▁▂▃": "_",
    "═╏╍": "=",
    "╹╻╸╺": "'",
    "≡": "E",
    "¤": "X",
    "≈": "~",
    "▣": "D",
    "☼": "R",
    "◘": "V",
    "Ω": "n",
    "│╎┴┬╧╤║▏▎▊▕▌▐": "|",
    "━┃█■┏┓┛┗┷┠┯┨": "#",
    "▀": '"',
    "▄": ",",
    "╱↗↙": "/",
    "╲↖↘": "\\",
    "►▶→": ">",
    "◄←": "<",
    "↑▲": "^",
    "↓▼": "v",
    "♥❤•": "*",
    "◆": "@",
    "●○": "O",
    "◦": "o",
    "·…": ".",
    "×": "x",
}
_ASCII = {char: lookalike for chars, lookalike in _LOOKALIKES.items() for char in chars}


def _lookalike(char: str) -> str:
    if char in _ASCII:
        return _ASCII[char]
    if "─" <= char <= "▟":
        return "+" if char <= "╿" else "#"
    letter = unicodedata.normalize("NFKD", char)[0]
    return letter if letter.isascii() else "?"


@lru_cache(4096)
def _ascii(text: str) -> str:
    """The text in ASCII, cell for cell, so that nothing shifts."""
    return "".join(_lookalike(cell[0]) if cell else " " for cell in cells_of(text))


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text=_ascii(segment.text))
            for segment in segments
        ]
