"""The map's legend. It lists only what is on the map, with what is in sight first."""

from textual.geometry import Region, Size

from tui_salvage.ui.boarding.scenery import FAR, IN_COVER, IN_SIGHT, NEAR, REMEMBERED
from tui_salvage.ui.boarding.sprites import GLYPH, Look, look_of, looks, stamp
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.knowledge import Knowledge, Thing, things

_NAME_WIDTH = 10
_GLYPH_ROWS = 4
"""The rows that sprites leave for the entries of one character."""
_MARKS = (
    Look("one move", NEAR[1], NEAR[0]),
    Look("two moves", FAR[1], FAR[0]),
    Look("in cover", IN_COVER[1], IN_COVER[0]),
    Look("their aim", "bad bold", "→"),
    Look("your aim", "accent bold", "→"),
    Look("in sight", "muted on lit", IN_SIGHT[0]),
    Look("remembered", "memory on remembered", REMEMBERED[0]),
    Look("unseen", "memory", "╌"),
)


class MapKey(Picture):
    cell = GLYPH
    """The size of the map's cells, so that the key has the same pictures."""

    def __init__(self, known: Knowledge) -> None:
        super().__init__()
        self.known = known

    def _entries(self) -> list[Look]:
        known = self.known
        # A doorway stays in the key while someone stands in it.
        found = [*things(known).items(), *((at, Thing(door)) for at, door in known.doors.items())]
        in_sight = {thing.kind for cell, thing in found if cell in known.in_sight}
        shown = {
            thing.kind: look_of(known.state.catalogue, thing) if thing.figure else looks()[thing.kind]
            for _, thing in found
            if thing.kind in looks() and thing.kind != "standing"
        }
        kinds = [kind for kind in looks() if kind in shown]
        entries = [shown[kind] for kind in sorted(kinds, key=lambda kind: kind not in in_sight)]
        # Where a cell has the room, an open door is drawn as its two ends.
        ends = ["╸╺", *["╹"] * (self.cell.height > 1)] if "open" in shown else []
        return entries + [Look("doorway", shown["open"].ink, glyph) for glyph in ends]

    def draw(self, canvas: Canvas) -> None:
        if canvas.height < 2:
            return
        canvas.rule(0, ("Key", "muted"))
        entries, picture = self._entries(), GLYPH if self.is_ascii else self.cell
        sprites = [look for look in entries if len(look.rows(picture)) > 1]
        y = self._draw_grid(canvas, range(1, canvas.height - _GLYPH_ROWS), sprites, picture)
        glyphs = [look for look in entries if look not in sprites]
        self._draw_grid(canvas, range(y, canvas.height), [*glyphs, *_MARKS], Size(1, 1))

    def _draw_grid(self, canvas: Canvas, rows: range, entries: list[Look], picture: Size) -> int:
        """Draw as many entries as fit, and return the row after them."""
        top = rows.start
        columns = max(1, canvas.width // (picture.width + _NAME_WIDTH + 1))
        width, bottom = canvas.width // columns, top
        for number, look in enumerate(entries[: len(rows) // picture.height * columns]):
            area = Region(1 + number % columns * width, top + number // columns * picture.height, *picture)
            stamp(canvas, area, look.rows(picture), look.ink)
            name = fit(look.name, min(width - picture.width, canvas.width - area.right) - 1)
            canvas.put(area.right + 1, area.y + (picture.height - 1) // 2, name, "muted")
            bottom = area.bottom
        return bottom
