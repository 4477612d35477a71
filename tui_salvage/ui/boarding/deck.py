"""The map of the wreck."""

from collections.abc import Collection
from typing import NamedTuple

from textual.geometry import Region

from tui_salvage.boarding.grid import CELLS, COLUMNS, HEIGHT, WIDTH, XY, Cell, around
from tui_salvage.boarding.sight import is_lit, visible_hostiles
from tui_salvage.boarding.state import State
from tui_salvage.boarding.wreck import WALL
from tui_salvage.ui.boarding.frames import Frame
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.chart import marking

MARGIN = 3

_INKS = {
    "wall": "line",
    "crate": "muted",
    "gap": "blue",
    "exit": "good",
    "floor": "line",
    "door": "text",
    "crew": "west bold",
    "hostile": "east bold",
    "fallen": "muted",
    "goal": "accent bold",
    "loot": "loot",
    "used": "muted",
    "fire": "bad bold",
    "smoke": "muted",
}


class OnDeck(NamedTuple):
    """What the pointer finds on the map."""

    cell: Cell


class Aim(NamedTuple):
    """The member who is acting, where they can go with and without their action, and the cursor."""

    who: str = ""
    near: Collection[Cell] = ()
    far: Collection[Cell] = ()
    path: Collection[Cell] = ()
    cursor: Cell | None = None


class Deck(Picture):
    aim = Aim()

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame = frame

    def draw(self, canvas: Canvas) -> None:
        state = self.frame.state
        across, down = max(2, (canvas.width - MARGIN) // WIDTH), max(1, (canvas.height - 1) // HEIGHT)
        cursor_x, cursor_y = (-1, -1) if self.aim.cursor is None else XY[self.aim.cursor]
        for x, letter in enumerate(COLUMNS):
            canvas.put(
                MARGIN + x * across + across // 2, 0, letter, "accent bold" if x == cursor_x else "muted"
            )
        for y in range(HEIGHT):
            canvas.right(MARGIN - 1, 1 + y * down, (str(y + 1), "accent bold" if y == cursor_y else "muted"))

        visible = visible_hostiles(state)
        for cell in CELLS:
            x, y = XY[cell]
            area = Region(MARGIN + x * across, 1 + y * down, across, down)
            glyph, kind = marking(state, cell, visible)
            self._draw_cell(canvas, area, cell, glyph, kind)
            canvas.spot(area, OnDeck(cell))

    def _draw_cell(self, canvas: Canvas, area: Region, cell: Cell, glyph: str, kind: str) -> None:
        state, aim, ink = self.frame.state, self.aim, _INKS[kind]
        fill = " "
        if kind == "wall":
            glyph = fill = "█" if _faces_deck(state, cell) else " "
        elif kind == "floor":
            glyph, ink = self._floor(cell)
        elif kind == "crew":
            who = glyph[1]
            ink = "west bold reverse" if who == aim.who else "west" if who in state.finished else ink
        if cell in aim.near and kind != "crew":
            ink += " on surface"
        if cell == self.frame.struck:
            ink = "bad bold reverse"
        elif cell == aim.cursor and not (kind == "crew" and glyph[1] == aim.who):
            glyph, fill, ink = "+" if kind in ("floor", "wall") else glyph, " ", "accent bold reverse"
        for row in range(area.height):
            shown = glyph.rjust(area.width // 2 + 1, fill) if row == 0 else ""
            canvas.put(area.x, area.y + row, shown.ljust(area.width, fill), ink)

    def _floor(self, cell: Cell) -> tuple[str, str]:
        if cell in self.frame.shot:
            return "×", "bad bold"
        if cell in self.aim.path:
            return "●", "accent"
        if cell in self.aim.near:
            return "•", "west"
        if cell in self.aim.far:
            return "◦", "west"
        return "·" if is_lit(self.frame.state, cell) else " ", "line"


def _faces_deck(state: State, cell: Cell) -> bool:
    return any(state.wreck.tiles[near] != WALL for near in around(cell))
