"""Paints a wreck as the crew knows it: its light, its walls, and what stands in it."""

from collections.abc import Collection

from textual.geometry import Offset, Region, Size

from tui_salvage.ai.boarding.fighting import covered_from
from tui_salvage.boarding.sight import LIGHT_RANGE, is_lit
from tui_salvage.boarding.state import Figure
from tui_salvage.boarding.wreck import EXIT, WALL, WIDTH, XY, Cell, distance, shifted
from tui_salvage.ui.boarding.plan import DeckPlan
from tui_salvage.ui.boarding.sprites import GLYPH, Look, look_of, looks, stamp
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.describe import readiness
from tui_salvage.words.boarding.knowledge import Knowledge, Thing, things

IN_SIGHT, REMEMBERED = ("·", "muted"), (",", "plan")
"""The marks on bare floor, which keep the two apart without colour. Unseen floor has none."""
NEAR, FAR, IN_COVER = ("•", "west bold"), ("◦", "muted"), ("◆", "good bold")

_DASHED = {"─": "╌", "│": "╎"}
_TORCH_GLARE = 3
_URGENT = ("cargo", "terminal", "reactor", "breach", "vault", "strongbox", "exit", "fire", "charge")


class Scenery:
    """The painted map at one moment. `near` and `far` are where the member `who` can go."""

    def __init__(
        self,
        known: Knowledge,
        plan: DeckPlan,
        has_sprites: bool,
        who: str,
        near: Collection[Cell],
        far: Collection[Cell],
    ) -> None:
        self.known, self.state, self.plan = known, known.state, plan
        self.who, self.near, self.far = who, near, far
        self.is_under_fire = bool(known.threats)
        self.sprite_room = plan.cell if has_sprites else GLYPH
        self.canvas = Canvas(*plan.size)
        self.things = {cell: thing for cell, thing in things(known).items() if thing.kind != "wall"}
        self.grounds = {cell: self._ground(cell, thing) for cell, thing in self.things.items()}
        self._paint_walls()
        for cell, thing in self.things.items():
            self._paint_cell(cell, thing)

    def _ground(self, cell: Cell, thing: Thing) -> str:
        """The colour of a cell's floor."""
        state, is_in_sight = self.state, cell in self.known.in_sight
        if thing.figure and thing.figure.id == self.who and state.wreck.tiles[cell] != EXIT:
            return "acting"
        if is_in_sight and (thing.kind == "fire" or _is_burning(thing.figure)):
            return "danger"
        if state.wreck.tiles[cell] == EXIT and cell in self.known.explored:
            return "airlock"
        if not is_in_sight:
            return "remembered" if cell in self.known.explored else "background"
        if not is_lit(state, cell):
            return "unlit"
        if state.contract.condition not in LIGHT_RANGE:
            return "lit"
        torches = (member.at for member in state.crew if member.is_aboard and member.effects["torch"])
        return "torchlit" if any(distance(cell, torch) <= _TORCH_GLARE for torch in torches) else "torch-edge"

    def _paint_walls(self) -> None:
        chars, inks = self.canvas.chars, self.canvas.inks
        for x, y, line, faces in self.plan.walls:
            if faces.isdisjoint(self.known.explored):
                chars[y][x], inks[y][x] = _DASHED.get(line, line), "plan"
            else:
                chars[y][x], inks[y][x] = (
                    line,
                    "memory" if faces.isdisjoint(self.known.in_sight) else "wall bold",
                )

    def _paint_cell(self, cell: Cell, thing: Thing) -> None:
        area, ground = self.plan.areas[cell], f" on {self.grounds[cell]}"
        for y in area.line_range:
            self.canvas.inks[y][area.x : area.right] = [ground] * area.width
        if thing.kind == "floor":
            mark, ink = self._floor_mark(cell)
            x, y = self.plan.middle(cell)
            self.canvas.chars[y][x], self.canvas.inks[y][x] = mark, ink + ground
            if cell in self.far and self.grounds[cell] == "remembered":
                self.canvas.put(x + 1, y, REMEMBERED[0], REMEMBERED[1] + ground)
            return
        look = look_of(self.state.catalogue, thing)
        if thing.figure and thing.kind in ("standing", "downed"):
            self._paint_figure(cell, thing.figure, look)
            return
        # Crates that are only on the plan stay small, so that the rooms which the crew has seen stand out.
        is_slight = thing.kind == "crate" and cell not in self.known.explored
        rows = list(look.rows(GLYPH if is_slight else self.sprite_room))
        if thing.kind == self.known.doors.get(cell):
            rows = _door(area.size, thing.kind, self._is_in_upright_wall(cell))
        elif thing.kind == "exit":
            rows = [_outwards(cell, row) for row in rows]
        stamp(self.canvas, area, rows, self._ink(cell, thing, look) + ground)

    def _floor_mark(self, cell: Cell) -> tuple[str, str]:
        if cell in self.near and self.is_under_fire and covered_from(self.state, cell):
            return IN_COVER
        if cell in self.far:
            return NEAR if cell in self.near else FAR
        if cell in self.known.in_sight:
            return IN_SIGHT
        return REMEMBERED if cell in self.known.explored else (" ", "")

    def _ink(self, cell: Cell, thing: Thing, look: Look) -> str:
        """A thing's ink. Out of sight it fades, unless it is a hostile, a hazard or the job's objective."""
        if cell in self.known.in_sight or thing.figure or (thing.kind in _URGENT and not thing.is_done):
            return look.ink
        if thing.kind == "crate":
            return "memory" if cell in self.known.explored else "plan"
        return look.ink if cell in self.known.explored else "memory"

    def _paint_figure(self, cell: Cell, figure: Figure, look: Look) -> None:
        canvas, area, ground = self.canvas, self.plan.areas[cell], f" on {self.grounds[cell]}"
        rows, is_on_exit = look.rows(self.sprite_room), self.state.wreck.tiles[cell] == EXIT
        ink = "muted" if figure.is_crew and readiness(self.state, figure) == "done" else look.ink
        stamp(canvas, area, rows, ink + " underline" * (is_on_exit and len(rows) == 1) + ground)
        if figure.id == self.who:
            tint(canvas, self.badge(cell), "reverse")
        corner = Offset(area.right - 1, area.bottom - 1)
        if _is_burning(figure):
            # In the smallest cells the flame takes the place of the figure's sign.
            place = area.offset if area.size == GLYPH else corner
            canvas.put(*place, looks()["fire"].glyph, "accent bold" + ground)
        elif is_on_exit and area.size != GLYPH:
            canvas.put(*corner, _outwards(cell, looks()["exit"].glyph), "good" + ground)

    def badge(self, cell: Cell) -> Region:
        """The part of a cell to highlight when it is picked. Of a figure's sprite, that is only its id."""
        area, thing = self.plan.areas[cell], self.things.get(cell)
        if thing and thing.figure:
            rows = look_of(self.state.catalogue, thing).rows(self.sprite_room)
            left, top = area.x + (area.width - len(rows[0])) // 2, area.y + (area.height - len(rows)) // 2
            if len(rows) == 1:
                return Region(left, top, *GLYPH)
            y = next((y for y, row in enumerate(rows) if row.endswith(thing.figure.id)), 0)
            return Region(left + len(rows[0]) - 1, top + y, 1, 1)
        return area

    def _is_in_upright_wall(self, door: Cell) -> bool:
        return all(
            near is None or self.state.wreck.tiles[near] == WALL
            for near in (shifted(door, 0, -1), shifted(door, 0, 1))
        )


def tint(canvas: Canvas, area: Region, ink: str) -> None:
    """Add an ink, such as a background, to every character in an area."""
    area = area.intersection(Region(0, 0, canvas.width, canvas.height))
    for y in area.line_range:
        row = canvas.inks[y]
        row[area.x : area.right] = [f"{under} {ink}" for under in row[area.x : area.right]]


def _outwards(cell: Cell, sign: str) -> str:
    """An exit's sign, turned to the nearer side of the wreck."""
    return sign.replace("◄", "►") if XY[cell][0] >= WIDTH // 2 else sign


def _is_burning(figure: Figure | None) -> bool:
    return figure is not None and "burning" in figure.statuses


def _door(size: Size, door: str, is_upright: bool) -> list[str]:
    """A door's sprite: a bar across the doorway, only its ends if open, and with a letter if fastened."""
    length, glyph = size.height if is_upright else size.width, looks()[door].glyph
    if door == "open":
        first, last = "╹╻" if is_upright else "╸╺"
        bar = first + " " * (length - 2) + last if length > 2 or (is_upright and length == 2) else glyph
    else:
        bar = ("╏" if is_upright else "╍") * length
        if door != "closed":
            bar = bar[: length // 2] + glyph + bar[length // 2 + 1 :]
    return list(bar) if is_upright else [bar]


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
    """The map's legend. It lists only what is on the map, with what is in sight first."""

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
