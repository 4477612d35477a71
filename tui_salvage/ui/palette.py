"""Colour. Drawing code names an ink, such as "west bold", and the theme's palette says what it looks like."""

from collections.abc import Mapping
from functools import cache

from rich.style import Style
from textual.theme import Theme

SEAT_INKS = ("west", "east")

_DARK = {
    "background": "#11141a",
    "surface": "#1c212b",
    "text": "#dde2ea",
    "muted": "#98a2b3",
    "line": "#566074",
    "accent": "#ffc857",
    "west": "#52d9d0",
    "east": "#ff9566",
    "mob": "#d7a2ff",
    "loot": "#e3c896",
    "good": "#84dd95",
    "bad": "#ff7d8a",
    "green": "#6fdc8c",
    "yellow": "#f2df62",
    "blue": "#82b4ff",
}

PALETTES: Mapping[str, Mapping[str, str]] = {"salvage-dark": _DARK}


def _theme(name: str, palette: Mapping[str, str]) -> Theme:
    return Theme(
        name=name,
        primary=palette["accent"],
        secondary=palette["west"],
        accent=palette["accent"],
        warning=palette["accent"],
        error=palette["bad"],
        success=palette["good"],
        foreground=palette["text"],
        background=palette["background"],
        surface=palette["surface"],
        panel=palette["surface"],
        variables={
            "border": palette["accent"],
            "border-blurred": palette["line"],
            "text-muted": palette["muted"],
            "block-cursor-foreground": palette["background"],
            "block-cursor-background": palette["accent"],
            "scrollbar": palette["line"],
        },
    )


THEMES = tuple(_theme(name, palette) for name, palette in PALETTES.items())


@cache
def ink_style(theme: str, ink: str) -> Style:
    palette = PALETTES[theme]
    return Style.parse(" ".join(palette.get(word, word) for word in ink.split()))
