"""A line of any game's log."""

from typing import Literal

from msgspec import Struct

from tui_salvage.engine import Seat

Weight = Literal["heading", "minor", "plain", "major"]


class Line(Struct, frozen=True):
    text: str
    seat: Seat | None = None
    weight: Weight = "plain"
