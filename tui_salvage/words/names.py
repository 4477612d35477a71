"""What the words of all three games share: a line of the log, and helpers for names, lists and numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from rich.cells import cell_len, set_cell_size

from tui_salvage.engine import Seat

Weight = Literal["heading", "minor", "plain", "major"]


class Line(Struct, frozen=True):
    """A line of any game's log."""

    text: str
    seat: Seat | None = None
    weight: Weight = "plain"


_AFTER_THE_NOUN = re.compile(r"( (of|from|the) .*| (mk\.?|mark|no\.|[ivx]+|[a-z]|\S*\d\S*))+$", re.IGNORECASE)
"""A phrase, or a model's number: of the Looms, Mk II, X-9."""


def nickname(name: str) -> str:
    """A name's last noun, for where the whole does not fit: Scrap Hound is Hound, and so is Hound Mk II.

    A remark in brackets stays with its word.
    """
    named, bracket, remark = name.strip().partition(" (")
    return _AFTER_THE_NOUN.sub("", named).rpartition(" ")[2] + bracket + remark


def brief(name: str, most: int = 18) -> str:
    """A name that leaves room on its line for the numbers after it."""
    shorter = name if cell_len(name) <= most else nickname(name)
    return shorter if cell_len(shorter) <= most else f"{set_cell_size(shorter, most - 3)}..."


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def tallied(names: Iterable[str]) -> list[str]:
    """Each name once, with its count if it has one, such as `2 x Torch`."""
    return [f"{count} x {name}" if count > 1 else name for name, count in Counter(names).items()]


def joined(*parts: str) -> str:
    """The parts that are not empty, with a space between each."""
    return " ".join(filter(None, parts))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if abs(number) == 1 else "s")


def percent(odds: float) -> str:
    """Rounded, but never to 0% or 100% unless that is certain."""
    if 1e-12 < odds < 0.01:
        return "<1%"
    if 0.99 < odds < 1 - 1e-12:
        return ">99%"
    return f"{odds:.0%}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
