"""How the things on the map look: a glyph in a small cell, and a sprite in a large one."""

from collections.abc import Mapping, Sequence
from functools import cache

import msgspec.toml
from msgspec import Struct
from msgspec.structs import replace
from textual.geometry import Region, Size

from tui_salvage.assets import read_text
from tui_salvage.boarding.catalogue import Catalogue
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.boarding.knowledge import Thing, code, is_threat

GLYPH, SMALL, LARGE = Size(2, 1), Size(4, 2), Size(6, 3)
_ID_SLOT = "?"


class Look(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    ink: str = ""
    glyph: str = ""
    small: tuple[str, ...] = ()
    large: tuple[str, ...] = ()

    def rows(self, room: Size) -> Sequence[str]:
        """The largest picture that fits."""
        for sprite, size in ((self.large, LARGE), (self.small, SMALL)):
            if sprite and room.width >= size.width and room.height >= size.height:
                return sprite
        return [self.glyph]


@cache
def looks() -> Mapping[str, Look]:
    """The look of every kind of thing, in the order of the map's legend."""
    return msgspec.toml.decode(read_text("art/boarding/things.toml"), type=dict[str, Look])


def look_of(catalogue: Catalogue, thing: Thing) -> Look:
    look, figure = looks()[thing.kind], thing.figure
    if figure is None:
        return replace(look, ink="muted") if thing.is_done else look
    if thing.kind == "standing" and not figure.is_crew:
        look = looks().get(f"hostile-{figure.sheet.role}", Look())
    side = "west" if figure.is_crew else "east"
    sizes = look.small, look.large
    small, large = (tuple(row.replace(_ID_SLOT, figure.id) for row in rows) for rows in sizes)
    ink = f"{side} bold" if thing.kind == "standing" else look.ink or side
    if not (figure.is_crew or is_threat(figure)):
        ink = "muted"
    return Look(look.name, ink, code(catalogue, thing), small, large)


def stamp(canvas: Canvas, area: Region, rows: Sequence[str], ink: str) -> None:
    """Draw a picture in the middle of an area."""
    x = area.x + (area.width - len(rows[0])) // 2
    for y, row in enumerate(rows, area.y + (area.height - len(rows)) // 2):
        canvas.put(x, y, row, ink)
