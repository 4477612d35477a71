"""The map of the wreck-field."""

from collections.abc import Collection, Sequence
from functools import cached_property

from textual.geometry import Offset, Region, Size

from tui_salvage.engine import Node, Seat, State
from tui_salvage.engine.board import CAMPS, LINKS, NODES, SEATS, SITES
from tui_salvage.engine.state import Contents
from tui_salvage.ui.match.table.layout import link_path, node_areas
from tui_salvage.ui.match.table.overlay import Overlay
from tui_salvage.ui.match.table.pane import Pane, mecha_art, pile
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.widgets.art import Art, art, mob_art
from tui_salvage.ui.widgets.canvas import DOUBLE, HEAVY, ROUND, Border, Canvas, Span, first_that_fits
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import mob_name
from tui_salvage.words.names import nickname

_ART_HEIGHT = 7
_BENDS = {(0, -1, 1, 0): "╭", (0, -1, -1, 0): "╮", (0, 1, 1, 0): "╰", (0, 1, -1, 0): "╯"}


class Board(Pane):
    is_animated = True

    targets: Sequence[Node] = ()
    """The nodes that the player can move to, in the order of their numbers."""

    @cached_property
    def overlay(self) -> Overlay:
        return Overlay()

    def light(self, lit: Collection[Subject], targets: Sequence[Node] = ()) -> None:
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
            if areas[CAMPS[0]].height > _ART_HEIGHT:
                figure = mecha_art(travel.seat, small=True)
                figure.draw(canvas, x - figure.width // 2, y - figure.height + 1, SEAT_INKS[travel.seat])
                y += 1
            canvas.centre(x - 3, y, 7, self._token(travel.seat, 7))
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
            return border, SEAT_INKS[standing[0]]
        if node in self.targets:
            return border, "text"
        return border, SITES[node] if SITES.get(node) in self.frame.state.site_cells else "line"

    def _draw_link(self, canvas: Canvas, size: Size, start: Node, end: Node) -> None:
        areas = node_areas(size)
        at = self.frame.state.mover.at
        taken = self.targets and at in (start, end) and self._is_lit(end if at == start else start)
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
        canvas.put(area.x + 1, area.y, node, "accent bold" if self._is_lit(node) else "muted")
        if node in self.targets:
            ink = "accent bold reverse" if self._is_lit(node) else "accent bold"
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
        if area.height >= _ART_HEIGHT + 2 * (node in CAMPS):
            top = self._draw_art(canvas, node, area)
        for y, row in zip([*range(top, area.bottom), area.y], rows, strict=False):
            canvas.centre(area.x + 1, y, width, *row)

    def _draw_art(self, canvas: Canvas, node: Node, area: Region) -> int:
        """The most important thing on the node. Returns the row under it."""
        state, here = self.frame.state, self.frame.state.contents(node)
        choices: list[tuple[Art, str]] = []
        if here.mob:
            choices.append((mob_art(here.mob, state.components.mobs[here.mob].rank, small=True), "mob"))
        choices += [(mecha_art(seat, small=True), SEAT_INKS[seat]) for seat in self._standing(node)]
        if node in CAMPS:
            choices.append((art("camp"), SEAT_INKS[CAMPS.index(node)]))
        elif SITES.get(node) in state.site_cells:
            choices.append((art("cell"), SITES[node]))
        elif here.dice or here.scrap:
            choices.append((art("scrap" if here.scrap else "die"), "loot"))
        elif node in SITES:
            choices.append((art("wreck"), "line"))
        under = area.y + 4
        for figure, ink in choices:
            if figure.width <= area.width - 2:
                ink = self.frame.flash.ink if self.frame.flash and self.frame.flash.node == node else ink
                figure.draw(canvas, area.x + (area.width - figure.width) // 2, under - figure.height, ink)
                break
        return under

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
