"""What is drawn over the board: each mecha's reach, the route to a node, a clash's throw, or a scene."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from textual.geometry import Offset, Region, Size

from tui_salvage.engine import Move, Node, Seat, State
from tui_salvage.engine.board import CAMPS, NODES, SEATS
from tui_salvage.engine.lookahead import Route, look_ahead
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.table.clash import draw_clash
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.layout import link_path, node_areas
from tui_salvage.ui.table.scene import draw_scene
from tui_salvage.ui.widgets.canvas import Canvas, Span, span_width, spans_that_fit
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.words.match.names import Cast, dice_names
from tui_salvage.words.names import counted

_HEAVY = dict(zip("─│╭╮╰╯", "━┃┏┓┗┛", strict=True))
_HEADS = {Offset(1, 0): "►", Offset(-1, 0): "◄", Offset(0, 1): "▼", Offset(0, -1): "▲"}
_TALL_NODE, _NARROW_NODE = 6, 9
_WEIGHTS = {1: "bold reverse", 2: "bold"}
"""A reach mark's style by turns away: the sooner a mecha can come, the bolder."""


class Overlay:
    is_on = False
    """Whether reach is shown."""
    inspected: Node | None = None
    state: State | None = None
    """The latest position that the game has stopped at."""

    def draw(self, canvas: Canvas, frame: Frame, cast: Cast) -> None:
        if not frame.is_midway:
            self.state = frame.state
        if self.state and not self.state.result:
            self._look_ahead(canvas, self.state)
        if frame.scene:
            draw_scene(canvas, frame.scene)
        elif frame.clash:
            draw_clash(canvas, frame.clash, frame.tumble, cast)

    def _look_ahead(self, canvas: Canvas, state: State) -> None:
        size, seat, goal = Size(canvas.width, canvas.height), state.actor, self.inspected
        areas = node_areas(size)
        marks: dict[Node, dict[Seat, Span]] = {node: {} for node in NODES}
        if self.is_on:
            for side in SEATS:
                for node, there in look_ahead(state, side).reach().items():
                    marks[node][side] = reach_mark(side, there.turns, there.legs[-1].collapses)

        route = look_ahead(state, seat).route(goal) if goal and goal != state.mechs[seat].at else None
        if route:
            for link in _links(route, state, seat):
                _trace(canvas, size, *link, f"{SEAT_INKS[seat]} bold")
            moves = [leg for leg in route.legs if isinstance(leg.action, Move)]
            for turns, leg in enumerate(moves, start=route.turns - len(moves) + 1):
                marks[leg.at][seat] = reach_mark(seat, turns, leg.collapses)

        for node, here in marks.items():
            _draw_marks(canvas, areas[node], here)


def _draw_marks(canvas: Canvas, area: Region, marks: Mapping[Seat, Span]) -> None:
    """Put a node's marks where they cover no words: in its picture's corners, or else on a border."""
    if area.height >= _TALL_NODE:
        margin = (" " * (area.width > _NARROW_NODE), "")
        if 0 in marks:
            canvas.spans(area.x + 1, area.y + 1, (marks[0], margin))
        if 1 in marks:
            canvas.right(area.right - 1, area.y + 1, margin, marks[1])
        return
    spans = [marks[seat] for seat in SEATS if seat in marks]
    width = span_width(spans)
    # A pair too wide to lie between the link's joint and the corner takes the corner too.
    end = area.right - (width <= (area.width - 3) // 2 or area.width < _NARROW_NODE)
    border = canvas.chars[min(area.bottom, canvas.height) - 1][end - width : end]
    if any(map(str.isalnum, border)):
        canvas.spans(area.x + 5, area.y, spans)
    else:
        canvas.right(end, area.bottom - 1, *spans)


def reach_mark(seat: Seat, turns: int, collapses: bool) -> Span:
    return f"{ARROWS[seat]}{turns}{'!' * collapses}", f"{SEAT_INKS[seat]} {_WEIGHTS.get(turns, '')}".rstrip()


def _links(route: Route, state: State, seat: Seat) -> Iterator[tuple[Node, Node]]:
    at = state.mechs[seat].at
    for leg in route.legs:
        if leg.at != at:
            yield at, leg.at
        at = CAMPS[seat] if leg.closes or leg.collapses else leg.at


def _is_line(canvas: Canvas, cell: Offset) -> bool:
    """Whether a cell holds a piece of a border or a link, which can be drawn over without losing a word."""
    is_shown = 0 <= cell.x < canvas.width and 0 <= cell.y < canvas.height
    return is_shown and "─" <= canvas.chars[cell.y][cell.x] <= "╿"


def _trace(canvas: Canvas, size: Size, start: Node, end: Node, ink: str) -> None:
    """Thicken a link, with an arrowhead where it meets the node that it leads to."""
    areas, path = node_areas(size), link_path(size, start, end)
    for before, cell in pairwise(path):
        if areas[end].contains_point(cell):
            free = [spot for spot in (cell, before) if _is_line(canvas, spot)]
            if free:
                canvas.put(*free[0], _HEADS[cell - before], ink)
            return
        if not areas[start].contains_point(cell) and _is_line(canvas, cell):
            line = canvas.chars[cell.y][cell.x]
            canvas.put(*cell, _HEAVY.get(line, line), ink)


class LegendBar(KeyBar):
    """A table's footer. While reach is shown, it explains the marks and says what is left to seed."""

    def __init__(self, overlay: Overlay) -> None:
        super().__init__()
        self._overlay = overlay

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._overlay.is_on and (state := self._overlay.state):
            room = canvas.width - len("".join(canvas.chars[0]).rstrip()) - 3
            canvas.right(canvas.width - 1, 0, *_legend(state, room))


def _legend(state: State, width: int) -> list[Span]:
    key = [reach_mark(0, 1, False), reach_mark(1, 2, False), (" turns away", "muted")]
    collapse = [("  !", "bold"), (" collapses there", "muted")]
    pieces = f"{dice_names(state.supply) or 'no dice'}, {counted(len(state.chips), 'chip')}"
    supply = [("  To seed: ", "muted"), (pieces, "loot")]
    return spans_that_fit(width, [*key, *collapse, *supply], [*key, *supply], supply)
