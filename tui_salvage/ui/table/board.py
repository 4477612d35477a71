"""The map of the wreck-field."""

from collections.abc import Sequence

from textual.geometry import Offset, Region, Size

from tui_salvage.engine import Node, Seat, State
from tui_salvage.engine.board import CAMPS, LINKS, NODES, SEATS, SITES
from tui_salvage.engine.state import Contents
from tui_salvage.ui.canvas import DOUBLE, HEAVY, ROUND, Border, Canvas, Span, first_that_fits
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.layout import link_path, node_areas
from tui_salvage.ui.table.pane import ARROWS, Pane, pile
from tui_salvage.words.names import mob_name, nickname

_BENDS = {(0, -1, 1, 0): "╭", (0, -1, -1, 0): "╮", (0, 1, 1, 0): "╰", (0, 1, -1, 0): "╯"}


class Board(Pane):
    is_animated = True

    targets: Sequence[Node] = ()
    """The nodes that the player can move to, in the order of their numbers."""
    cursor: Node | None = None

    def aim(self, targets: Sequence[Node], cursor: Node | None) -> None:
        if (targets, cursor) != (self.targets, self.cursor):
            self.targets, self.cursor = targets, cursor
            self.redraw()

    def draw(self, canvas: Canvas) -> None:
        size = Size(canvas.width, canvas.height)
        areas = node_areas(size)
        for node in NODES:
            canvas.box(areas[node], *self._border(node))
            canvas.spot(areas[node], node)
        for link in LINKS:
            self._draw_link(canvas, size, *(link[::-1] if link[1] in CAMPS else link))
        for node in NODES:
            self._draw_node(canvas, node, areas[node])
        if travel := self.frame.travel:
            path = link_path(size, travel.origin, travel.to)
            x, y = path[int(travel.progress * len(path))]
            canvas.centre(x - 3, y, 7, self._token(travel.seat, 7))

    def _standing(self, node: Node) -> list[Seat]:
        travel = self.frame.travel
        away = travel.seat if travel else None
        return [seat for seat in SEATS if self.frame.state.mechs[seat].at == node and seat != away]

    def _border(self, node: Node) -> tuple[Border, str]:
        border = DOUBLE if node in SITES else ROUND
        if self.frame.flash and self.frame.flash.node == node:
            return HEAVY, f"{self.frame.flash.ink} bold"
        if node == self.cursor:
            return HEAVY, "accent bold"
        if standing := self._standing(node):
            return border, SEAT_INKS[standing[0]]
        if node in self.targets:
            return border, "text"
        return border, SITES[node] if SITES.get(node) in self.frame.state.site_cells else "line"

    def _draw_link(self, canvas: Canvas, size: Size, start: Node, end: Node) -> None:
        areas = node_areas(size)
        taken = self.targets and {start, end} == {self.frame.state.mover.at, self.cursor}
        ink = "accent bold" if taken else "line"
        path = link_path(size, start, end)
        for before, cell, after in zip(path, path[1:], path[2:], strict=False):
            node = next((node for node in (start, end) if areas[node].contains_point(cell)), None)
            if node is None:
                turn = (*(cell - before), *(after - cell))
                canvas.put(*cell, _BENDS.get(turn, "│" if before.x == cell.x else "─"), ink)
            elif (side := _side(areas[node], cell)) is not None:
                border, border_ink = self._border(node)
                canvas.put(*cell, border.joints[side], border_ink)

    def _draw_node(self, canvas: Canvas, node: Node, area: Region) -> None:
        state = self.frame.state
        width = area.width - 2
        canvas.put(area.x + 1, area.y, node, "accent bold" if node == self.cursor else "muted")
        if node in self.targets:
            ink = "accent bold reverse" if node == self.cursor else "accent bold"
            canvas.put(area.x + 1, area.bottom - 1, f"[{self.targets.index(node) + 1}]", ink)

        tokens = [self._token(seat, width) for seat in self._standing(node)]
        rows: list[Sequence[Span]] = []
        if mob := _mob_label(state, node, width):
            canvas.right(area.right - 1, area.y, ("♥" * state.hits_left(node), "mob"))
            rows.append(mob)
        rows += [[token] for token in tokens]
        if (cell := SITES.get(node)) in state.site_cells:
            canvas.right(area.right - 1, area.y, ("◆", f"{cell} bold"))
            if not rows:
                rows.append([(f"◆ {cell}", f"{cell} bold")])
        if loot := _loot_label(state.contents(node), width):
            rows.insert(1 if mob else len(rows), [(loot, "loot")])
        if node in CAMPS:
            rows = [*(rows or [[]]), [("base", "muted")], self._base_track(SEATS[CAMPS.index(node)], width)]

        # A crowded node lends its bottom border, then its top one.
        top = area.y + 1 + max(0, (area.height - 2 + (node in CAMPS) - len(rows)) // 2)
        for y, row in zip([*range(top, area.bottom), area.y], rows, strict=False):
            canvas.centre(area.x + 1, y, width, *row)

    def _token(self, seat: Seat, width: int) -> Span:
        name = self.cast.token(seat)
        marked = f"{name}{ARROWS[seat]}" if seat == 0 else f"{ARROWS[seat]}{name}"
        return first_that_fits(width, f" {marked} ", marked, name), f"{SEAT_INKS[seat]} bold reverse"

    def _base_track(self, seat: Seat, width: int) -> list[Span]:
        damage, length = self.frame.state.mechs[seat].base_damage, self.frame.state.components.base_track
        if length > width:
            return [(f"{damage}/{length}", "bad bold" if damage else SEAT_INKS[seat])]
        gap = " " * (2 * length - 1 <= width)
        marks = [("×", "bad bold") if step < damage else ("■", SEAT_INKS[seat]) for step in range(length)]
        return [span for mark in marks for span in ((gap, ""), mark)][1:]


def _side(area: Region, cell: Offset) -> int | None:
    """Which side of a box the cell is on, clockwise from the top; None inside it."""
    sides = (cell.y == area.y, cell.x == area.right - 1, cell.y == area.bottom - 1, cell.x == area.x)
    return sides.index(True) if any(sides) else None


def _mob_label(state: State, node: Node, width: int) -> list[Span]:
    key = state.contents(node).mob
    if key is None:
        return []
    name, threat = mob_name(state.components, key), f" {state.components.mobs[key].threat}+"
    return [(first_that_fits(width - len(threat), name, nickname(name)), "mob"), (threat, "mob bold")]


def _loot_label(contents: Contents, width: int) -> str:
    short = pile(contents.dice, contents.scrap)
    shortest = f"{len(contents.dice)} dice {pile((), contents.scrap)}"
    return first_that_fits(
        width, short.replace("$", "scrap $"), short, shortest.strip(), shortest.replace(" dice", "d")
    )
