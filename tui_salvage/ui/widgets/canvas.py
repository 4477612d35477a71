"""A grid of characters to draw on, which also records the click target of each area."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.console import Console
from rich.text import Text
from textual.geometry import Region

from tui_salvage.words.names import nickname

Span = tuple[str, str]
"""Text and its ink."""

_WRAPPER = Console()
_COMPOSED_EMOJI = re.compile(r"[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[\u2190-\u2bff\U0001f000-\U0001faff]")
"""A variation selector, a skin tone, or a joiner before another emoji."""


class Border(NamedTuple):
    """A box's characters. Corners run clockwise from the top left; joints, for links, from the top."""

    corners: str
    across: str
    down: str
    joints: str


ROUND = Border("╭╮╯╰", "─", "│", "┴├┬┤")
HEAVY = Border("┏┓┛┗", "━", "┃", "┷┠┯┨")
DOUBLE = Border("╔╗╝╚", "═", "║", "╧╟╤╢")


def fit(text: str, width: int) -> str:
    """The text, cut with an ellipsis if it is wider than `width` cells."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def first_that_fits(width: int, *texts: str) -> str:
    return next((text for text in texts if cell_len(text) <= width), fit(texts[-1], width))


def fit_name(name: str, width: int) -> str:
    return first_that_fits(width, name, nickname(name))


def fit_list(text: str, width: int) -> str:
    """A list with commas, cut after a whole item if one fits."""
    items = text.split(", ")
    cuts = (", ".join(items[:kept]) + "…" for kept in range(len(items) - 1, 0, -1))
    return first_that_fits(width, text, *cuts)


def wrap(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    return [line.plain.rstrip() for line in Text(text).wrap(_WRAPPER, max(2, width))]


def span_width(spans: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in spans)


def spans_that_fit(width: int, *forms: list[Span]) -> list[Span]:
    """The first form that is no wider than `width` cells, or else the last."""
    return next((form for form in forms if span_width(form) <= width), forms[-1])


@lru_cache(4096)
def cells_of(text: str) -> tuple[str, ...]:
    """One string for each cell. The second cell of a wide character is empty."""
    if text.isascii() or cell_len(text) == len(text) == len(split_graphemes(text)[0]):
        return tuple(text)
    cells = []
    for start, end, width in split_graphemes(text)[0]:
        if width:
            # Terminals disagree on the width of a composed emoji, but not on that of its first character.
            shown = text[start] if _COMPOSED_EMOJI.search(text, start, end) else text[start:end]
            cells += [shown, *[""] * (cell_len(shown) - 1), *[" "] * (width - cell_len(shown))]
    return tuple(cells)


class Canvas:
    """A grid of characters and their inks. Whatever is drawn past an edge is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[""] * width for _ in range(height)]
        self._spots: list[tuple[Region, object]] = []

    def put(self, x: int, y: int, text: str, ink: str = "") -> int:
        """Draw text, and return the column after it."""
        cells = cells_of(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            row = self.chars[y]
            # Half a wide character cannot be drawn, whether this text or an edge takes the other half.
            if start and not row[start]:
                row[start - 1] = " "
            if end < self.width and not row[end]:
                row[end] = " "
            row[start:end] = cells[start - x : end - x]
            row[start] = row[start] or " "
            if end - x < len(cells) and not cells[end - x]:
                row[end - 1] = " "
            self.inks[y][start:end] = [ink] * (end - start)
        return x + len(cells)

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        for text, ink in spans:
            x = self.put(x, y, text, ink)
        return x

    def centre(self, x: int, y: int, width: int, *spans: Span) -> None:
        self.spans(x + (width - span_width(spans)) // 2, y, spans)

    def right(self, end: int, y: int, *spans: Span) -> None:
        self.spans(end - span_width(spans), y, spans)

    def paragraph(self, area: Region, text: str, ink: str = "") -> int:
        """Wrap text into an area, and return the row after it."""
        lines = wrap(text, area.width)
        if len(lines) > area.height > 0:
            lines[area.height - 1] = fit(" ".join(lines[area.height - 1 :]), area.width)
        lines = lines[: max(0, area.height)]
        for row, line in enumerate(lines):
            self.put(area.x, area.y + row, line, ink)
        return area.y + len(lines)

    def sentences(self, area: Region, sentences: Sequence[str], ink: str = "") -> None:
        """Draw the first sentence, and as many more as fit whole, each on a new row if there is room."""
        rows = [len(wrap(sentence, area.width)) for sentence in sentences]
        if sum(rows) <= area.height:
            for number, sentence in enumerate(sentences):
                self.paragraph(area.shrink((sum(rows[:number]), 0, 0, 0)), sentence, ink)
            return
        texts = [" ".join(sentences[:count]) for count in range(len(sentences), 0, -1)]
        self.paragraph(
            area, next((text for text in texts if len(wrap(text, area.width)) <= area.height), texts[-1]), ink
        )

    def rule(self, y: int, *title: Span) -> None:
        """Draw a line across the canvas, with a title in it."""
        self.put(0, y, "─" * self.width, "line")
        if title:
            self.spans(1, y, ((" ", ""), *title, (" ", "")))

    def divider(self) -> None:
        """Draw a line down the left edge, from a rule in the top row."""
        for y in range(self.height):
            self.put(0, y, "│" if y else "┬", "line")

    def box(self, area: Region, border: Border = ROUND, ink: str = "line") -> None:
        inner = border.across * (area.width - 2)
        self.put(area.x, area.y, border.corners[0] + inner + border.corners[1], ink)
        for y in range(area.y + 1, area.bottom - 1):
            self.put(area.x, y, border.down, ink)
            self.put(area.right - 1, y, border.down, ink)
        self.put(area.x, area.bottom - 1, border.corners[3] + inner + border.corners[2], ink)

    def erase(self, pattern: re.Pattern[str]) -> None:
        """Rub out each match in each row. A rule closes over the gap."""
        for y, row in enumerate(self.chars):
            for found in pattern.finditer("".join(cell[:1] or " " for cell in row)):
                self.put(found.start(), y, ("─" if row[0] == "─" else " ") * len(found[0]), "line")

    def spot(self, area: Region, target: object) -> None:
        """Make an area the click and hover target for `target`. Later spots lie on top."""
        self._spots.append((area, target))

    def tabs(self, x: int, y: int, labels: Mapping[object, str], current: object, ink: str) -> int:
        """Draw a row of labels, by click target, the current one in brackets. Returns the next column."""
        for target, label in labels.items():
            end = self.put(x, y, f"[{label}]", ink) if target == current else self.put(x, y, f" {label} ")
            self.spot(Region(x, y, end - x, 1), target)
            x = end + 1
        return x

    def target_at(self, x: int, y: int) -> object | None:
        return next((target for area, target in reversed(self._spots) if area.contains(x, y)), None)
