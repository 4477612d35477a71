"""ASCII mode. It filters what reaches the terminal, so Textual's own borders and bars are covered too."""

import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES = {
    "─▔╌": "-",
    "▁▂▃": "_",
    "═": "=",
    "│╎┴┬╧╤║▏▎▊▕▌▐": "|",
    "━┃█■┏┓┛┗┷┠┯┨": "#",
    "▀": '"',
    "▄": ",",
    "╱": "/",
    "╲": "\\",
    "►▶→": ">",
    "◄←": "<",
    "↑▲": "^",
    "↓▼": "v",
    "♥•": "*",
    "◆": "@",
    "●○": "O",
    "◦": "o",
    "·…": ".",
    "×": "x",
}
_ASCII = {char: lookalike for chars, lookalike in _LOOKALIKES.items() for char in chars}


@cache
def _ascii(char: str) -> str:
    """As wide as the character, so that nothing shifts."""
    if char in _ASCII:
        return _ASCII[char]
    if "─" <= char <= "▟":
        return "+" if char <= "╿" else "#"
    letter = unicodedata.normalize("NFKD", char)[0]
    return (letter if letter.isascii() else "?") * cell_len(char)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text="".join(map(_ascii, segment.text)))
            for segment in segments
        ]
