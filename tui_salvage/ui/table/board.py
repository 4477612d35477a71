"""The map of the wreck-field."""

from collections.abc import Collection, Mapping
from functools import cache, cached_property

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from tui_salvage.engine import Components, Node, Seat, State
from tui_salvage.engine.board import CAMPS, LANES, LINKS, NODES, SEATS, SITES
from tui_salvage.engine.combat import threat_at
from tui_salvage.engine.state import Contents
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.table.figures import draw_figures, figures_at, mecha_figure
from tui_salvage.ui.table.layout import PICTURED_NODE, link_path, node_areas, picture_area
from tui_salvage.ui.table.overlay import Overlay
from tui_salvage.ui.table.pane import Pane, pile
from tui_salvage.ui.widgets.canvas import (
    DOUBLE,
    HEAVY,
    ROUND,
    Border,
    Canvas,
    Span,
    first_that_fits,
    fit_name,
    span_width,
)
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import mob_name

_BENDS = {(0, -1, 1, 0): "╭", (0, -1, -1, 0): "╮", (0, 1, 1, 0): "╰", (0, 1, -1, 0): "╯"}


class Board(Pane):
    targets: Mapping[Node, int] = {}
    """The nodes that the player can move to, each with its digit key."""

    @cached_property
    def overlay(self) -> Overlay:
        return Overlay()

    def mark(self, lit: Collection[Subject], targets: Mapping[Node, int]) -> None:
        if (lit, targets) != (self.lit, self.targets):
            self.lit, self.targets = lit, targets
            self.redraw()

    def _is_lit(self, node: Node) -> bool:
        return OnMap(node) in self.lit

    def draw(self, canvas: Canvas) -> None:
        size = Size(canvas.width, canvas.height)
        areas = node_areas(size)
        for node in NODES:
            canvas.box(areas[node], *self._border(node))
            canvas.spot(areas[node], OnMap(node))
        for link in LINKS:
            self._draw_link(canvas, size, *(link[::-1] if link[1] in CAMPS else link))
        for node in NODES:
            self._draw_node(canvas, node, areas[node])
        if travel := self.frame.travel:
            path = link_path(size, travel.origin, travel.to)
            x, y = path[int(travel.progress * len(path))]
            box = areas[LANES[0][0]]
            if box.height >= PICTURED_NODE:
                figure = mecha_figure(travel.seat).sizes_within(picture_area(box).size)[0]
                figure.draw(canvas, x - figure.width // 2, y - figure.height // 2, SEAT_INKS[travel.seat])
                y += (figure.height + 1) // 2
            canvas.centre(x - 4, y, 9, self._token(travel.seat, 9))
        self.overlay.draw(canvas, self.frame, self.cast)

    def _standing(self, node: Node) -> list[Seat]:
        travel = self.frame.travel
        away = travel.seat if travel else None
        return [seat for seat in SEATS if self.frame.state.mechs[seat].at == node and seat != away]

    def _border(self, node: Node) -> tuple[Border, str]:
        border = DOUBLE if node in SITES else ROUND
        if self.frame.flash and self.frame.flash.node == node:
            return HEAVY, f"{self.frame.flash.ink} bold"
        if self._is_lit(node):
            return HEAVY, "accent bold"
        if standing := self._standing(node):
            return border, f"{SEAT_INKS[standing[0]]} bold"
        if node in self.targets:
            return border, "text"
        return border, SITES[node] if SITES.get(node) in self.frame.state.site_cells else "line"

    def _draw_link(self, canvas: Canvas, size: Size, start: Node, end: Node) -> None:
        at = self.frame.state.mover.at
        taken = self.targets and at in (start, end) and self._is_lit(end if at == start else start)
        ink = "accent bold" if taken else "line"
        strokes, joints = _link_marks(size, start, end)
        for cell, stroke in strokes:
            canvas.put(*cell, stroke, ink)
        for cell, node, side in joints:
            border, border_ink = self._border(node)
            canvas.put(*cell, border.joints[side], border_ink)

    def _draw_node(self, canvas: Canvas, node: Node, area: Region) -> None:
        state, is_camp = self.frame.state, node in CAMPS
        above_base = area.shrink((0, 0, 2 * is_camp, 0))
        if above_base.height >= PICTURED_NODE:
            stand = picture_area(above_base)
            flash = self.frame.flash
            ink = flash.ink if flash and flash.node == node else None
            is_fought = node == state.mover.at and (state.phase == "fight" or self.frame.is_fight)
            draw_figures(canvas, stand, figures_at(state, node, self._standing(node), is_fought), ink)
            top = stand.bottom
            rows = self._labels(node, area.width - 2, above_base.bottom - 1 - top)
            mob = _mob_label(state, node, area.width - 2)
            if is_fought and top + len(rows) > area.bottom and mob in rows:
                rows.remove(mob)  # The stage names it, and its picture stays whole.
        else:
            rows = self._labels(node, area.width - 2, above_base.height - 2)
            top = area.y + 1 + max(0, (area.height - 2 + is_camp - len(rows)) // 2)
        # A crowded node lends its bottom border, then its picture's feet.
        top = min(top, area.bottom - len(rows))
        for y, row in enumerate(rows, top):
            canvas.centre(area.x + 1, y, area.width - 2, *row)

        x = area.x + 1
        if node in self.targets and not self.is_lean:  # From the corner, to leave the link above in sight.
            ink = "accent bold reverse" if self._is_lit(node) else "accent bold"
            x = canvas.put(area.x, area.y, f"[{self.targets[node]}]", ink)
        canvas.put(x, area.y, node, "accent bold" if self._is_lit(node) else "muted")
        if state.contents(node).mob:
            canvas.right(area.right - 1, area.y, ("♥" * state.hits_left(node), "mob"))
        if (cell := SITES.get(node)) in state.site_cells:
            canvas.right(area.right - 1, area.y, ("◆", f"{cell} bold"))

    def _labels(self, node: Node, width: int, height: int) -> list[list[Span]]:
        """A row each for who stands on the node, the mob, the cell and the loot, in about so many rows."""
        state, tokens, cell = self.frame.state, self._tokens(node, width), SITES.get(node)
        mob, loot = _mob_label(state, node, width), _loot_label(state.components, state.contents(node), width)
        things = [mob, [(loot, "loot")] if loot else [("no loot", "muted")] * bool(mob and not tokens)]
        if mob and loot and len(tokens) + 2 > height and span_width(mob) + 1 + len(loot) <= width:
            things = [[*mob, (f" {loot}", "loot")]]
        if cell in state.site_cells and not tokens:
            things.insert(0, [(f"◆ {cell}", f"{cell} bold")])
        rows = [*tokens, *filter(None, things)]
        if node in CAMPS:
            return [*(rows or [[]]), [("base", "muted")], self._base_track(SEATS[CAMPS.index(node)], width)]
        return rows

    def _tokens(self, node: Node, width: int) -> list[list[Span]]:
        """A node's mecha as name bars. Two share a row if they fit; only the attacker then has an arrow."""
        standing, attacker = self._standing(node), self.frame.state.turn
        if len(standing) < len(SEATS):
            return [[self._token(seat, width)] for seat in standing]
        west, east = (cell_len(self.cast.token(seat)) + (seat == attacker) for seat in SEATS)
        if west + east > width:
            return [[self._token(seat, width, seat == attacker)] for seat in SEATS]
        share = west + (width - west - east + 1) // 2
        return [[self._token(0, share, attacker == 0), self._token(1, width - share, attacker == 1)]]

    def _token(self, seat: Seat, width: int, has_arrow: bool = True) -> Span:
        """The mecha's name on a bar of its colour."""
        name = self.cast.token(seat)
        marked = f"{name} {ARROWS[seat]}" if seat == 0 else f"{ARROWS[seat]} {name}"
        text = first_that_fits(width, marked, marked.replace(" ", ""), name) if has_arrow else name
        spare = width - cell_len(text)
        return " " * (spare // 2) + text + " " * (spare - spare // 2), f"{SEAT_INKS[seat]} bold reverse"

    def _base_track(self, seat: Seat, width: int) -> list[Span]:
        damage, length = self.frame.state.mechs[seat].base_damage, self.frame.state.components.base_track
        if length > width or self.is_lean:
            return [(f"{damage}/{length}", "bad bold" if damage else SEAT_INKS[seat])]
        gap = " " * (2 * length - 1 <= width)
        marks = [("×", "bad bold") if step < damage else ("■", SEAT_INKS[seat]) for step in range(length)]
        return [span for mark in marks for span in ((gap, ""), mark)][1:]


@cache
def _link_marks(
    size: Size, start: Node, end: Node
) -> tuple[list[tuple[Offset, str]], list[tuple[Offset, Node, int]]]:
    """A link's strokes between its two nodes, and the side on which it joins each."""
    areas, path = node_areas(size), link_path(size, start, end)
    strokes, joints = [], []
    for before, cell, after in zip(path, path[1:], path[2:], strict=False):
        node = next((node for node in (start, end) if areas[node].contains_point(cell)), None)
        if node is None:
            turn = (*(cell - before), *(after - cell))
            strokes.append((cell, _BENDS.get(turn, "│" if before.x == cell.x else "─")))
        elif (side := _side(areas[node], cell)) is not None:
            joints.append((cell, node, side))
    return strokes, joints


def _side(area: Region, cell: Offset) -> int | None:
    """Which side of a box the cell is on, clockwise from the top; None inside it."""
    sides = (cell.y == area.y, cell.x == area.right - 1, cell.y == area.bottom - 1, cell.x == area.x)
    return sides.index(True) if any(sides) else None


def _mob_label(state: State, node: Node, width: int) -> list[Span]:
    key = state.contents(node).mob
    if key is None:
        return []
    name, threat = mob_name(state.components, key), f" {threat_at(state, node)}+"
    return [(fit_name(name, width - len(threat)), "mob"), (threat, "mob bold")]


def _loot_label(box: Components, contents: Contents, width: int) -> str:
    short = pile(box, contents.dice, contents.scrap)
    named = short if contents.dice or contents.mob else short.replace("$", "scrap $")
    shortest = f"{len(contents.dice)} dice {pile(box, (), contents.scrap)}"
    return first_that_fits(width, named, short, shortest.strip(), shortest.replace(" dice", "d"))
