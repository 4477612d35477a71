"""Colour. Drawing code names an ink, such as "west bold", and the theme's palette says what it looks like."""

from collections.abc import Mapping
from functools import cache

from rich.style import Style
from textual.theme import Theme

SEAT_INKS = ("west", "east")
ARROWS = ("►", "◄")
"""Each seat's mark, so that an owner is never shown by colour alone."""

# fmt: off
_NAMES =          ("dark",    "light",   "dark-16",        "light-16",     "mono")
_COLOURS = {
    "background": ("#121418", "#f8f6f0", "default",        "default",      "default"),
    "surface":    ("#20232a", "#e9e6dd", "default",        "default",      "default"),
    "text":       ("#dde2ea", "#24272e", "default",        "default",      "default"),
    "muted":      ("#9aa3b2", "#585d68", "default",        "default",      "default"),
    "line":       ("#646b7a", "#8a8a86", "bright_black",   "bright_black", "default"),
    "accent":     ("#ffc857", "#845400", "bright_yellow",  "blue",         "default"),
    "west":       ("#52d9d0", "#00686c", "bright_cyan",    "blue",         "default"),
    "east":       ("#ff9566", "#a83c08", "bright_red",     "red",          "default"),
    "mob":        ("#d7a2ff", "#7a35b4", "bright_magenta", "magenta",      "default"),
    "loot":       ("#e3c896", "#6e5a2e", "yellow",         "default",      "default"),
    "good":       ("#84dd95", "#1c6b2e", "bright_green",   "default",      "default"),
    "bad":        ("#ff7d8a", "#b81c36", "bright_red",     "red",          "default"),
    "green":      ("#6fdc8c", "#18702e", "bright_green",   "default",      "default"),
    "yellow":     ("#f2df62", "#6f6400", "bright_yellow",  "default",      "default"),
    "blue":       ("#82b4ff", "#1d55c4", "bright_blue",    "blue",         "default"),
    # A wreck's walls: in sight, remembered, and known only from the plan.
    "wall":       ("#cfc8b8", "#3a362e", "default",        "default",      "default"),
    "memory":     ("#8794c4", "#4c5890", "bright_black",   "bright_black", "default"),
    "plan":       ("#46537a", "#9aa3c2", "bright_black",   "bright_black", "default"),
    "crate":      ("#b08d5e", "#8a6a3a", "yellow",         "default",      "default"),
    # Its floors, which lie behind other inks.
    "lit":        ("#2d2d2c", "#ffffff", "default",        "default",      "default"),
    "torchlit":   ("#3d3319", "#fff0bd", "default",        "default",      "default"),
    "torch-edge": ("#2c2718", "#f5ebcd", "default",        "default",      "default"),
    "unlit":      ("#1b1c1f", "#e6e4df", "default",        "default",      "default"),
    "remembered": ("#181f38", "#dfe4f5", "default",        "default",      "default"),
    "airlock":    ("#173d22", "#cff2d0", "default",        "default",      "default"),
    "acting":     ("#124a4a", "#bdeeea", "default",        "default",      "default"),
    "danger":     ("#4d1c1c", "#ffe0d8", "default",        "default",      "default"),
}
# fmt: on

_ON_ANY_BACKGROUND = {
    "bright_black": "bright_black",
    "bright_red": "bright_red",
    "bright_green": "green",
    "bright_blue": "bright_blue",
    "bright_cyan": "bright_blue",
    "bright_magenta": "bright_magenta",
}
"""For a colour of "dark-16", one that also shows on white. Yellow has none, so it becomes plain text."""

PALETTES: dict[str, Mapping[str, str]] = {
    name: {ink: colours[column] for ink, colours in _COLOURS.items()} for column, name in enumerate(_NAMES)
}
PALETTES["terminal"] = {
    ink: _ON_ANY_BACKGROUND.get(colour, "default") for ink, colour in PALETTES["dark-16"].items()
}


def theme_for(shade: str, no_color: bool, color_system: str | None) -> str:
    """The name of the theme to use. With 16 colours or none, it takes the terminal's own."""
    if no_color:
        return "mono"
    return f"{shade}-16" if shade != "terminal" and color_system in ("standard", "windows") else shade


def _theme(name: str, palette: Mapping[str, str]) -> Theme:
    ansi = palette["text"] == "default"
    css = {ink: f"ansi_{colour}" if ansi else colour for ink, colour in palette.items()}
    variables = {
        "border": css["accent"],
        "border-blurred": css["line"],
        "scrollbar": css["line"],
        "scrollbar-background": css["background"],
        "text": css["text"],
        "text-muted": css["muted"],
        "text-disabled": css["muted"],
        "ansi-background": css["background"],
        "ansi-foreground": css["text"],
    }
    for cursor in ("block-cursor", "block-cursor-blurred", "input-cursor"):
        variables[f"{cursor}-foreground"] = css["accent" if ansi else "background"]
        variables[f"{cursor}-background"] = css["background" if ansi else "accent"]
        # With no colour at all, these still show.
        variables[f"{cursor}-text-style"] = "bold reverse underline" if ansi else "bold"
    return Theme(
        name=name,
        dark="light" not in name,
        ansi=ansi,
        primary=css["accent"],
        secondary=css["west"],
        accent=css["accent"],
        warning=css["accent"],
        error=css["bad"],
        success=css["good"],
        foreground=css["text"],
        background=css["background"],
        surface=css["surface"],
        panel=css["surface"],
        variables=variables,
    )


THEMES = tuple(_theme(name, palette) for name, palette in PALETTES.items())


@cache
def ink_style(theme: str, ink: str) -> Style:
    palette = PALETTES[theme]
    return Style.parse(" ".join(palette.get(word, word) for word in ink.split()))
