"""The map of the wreck, with the cursor and the lines of fire over it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from textual.geometry import Offset

from tui_salvage.boarding.hostiles import intent
from tui_salvage.boarding.wreck import COLUMNS, HEIGHT, XY, Cell, cell_at, heading
from tui_salvage.ui.boarding.frames import Frame, Shot
from tui_salvage.ui.boarding.plan import MARGIN, plan_within
from tui_salvage.ui.boarding.scenery import FAR, IN_SIGHT, NEAR, REMEMBERED, Scenery, tint
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.knowledge import Knowledge

_ARROWS = ("↖↑↗", "← →", "↙↓↘")
_BARE = (" ", *(mark for mark, _ in (IN_SIGHT, REMEMBERED, NEAR, FAR)))
_ANY_ARROW = frozenset("".join(_ARROWS)) - {" "}


class OnDeck(NamedTuple):
    """The click target of a cell on the map."""

    cell: Cell


class Aim(NamedTuple):
    """The map's overlay: the acting member, their reach with and without their action, and the cursor.

    `path`, `shot` and `blast` are those of the choice under the cursor.
    """

    who: str = ""
    near: Collection[Cell] = ()
    far: Collection[Cell] = ()
    path: Collection[Cell] = ()
    cursor: Cell | None = None
    shot: Shot | None = None
    blast: Collection[Cell] = ()


class Deck(Picture):
    aim = Aim()

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.frame = frame
        self._painted: tuple[object, Scenery, list[Shot]] | None = None

    def _scenery(self) -> tuple[Scenery, list[Shot]]:
        """The painted map and the hostiles' lines of fire, cached while only the cursor moves."""
        known, aim = self.frame.known, self.aim
        plan = plan_within(known.state.wreck.tiles, self.size)
        subject = (known, plan, not self.is_ascii, aim.who, aim.near, aim.far)
        if self._painted is None or self._painted[0] != subject:
            self._painted = subject, Scenery(*subject), list(menaces(known)) if known.state.ready else []
        return self._painted[1:]

    def draw(self, canvas: Canvas) -> None:
        (scenery, threats), aim, shot = self._scenery(), self.aim, self.frame.shot
        for y in range(min(canvas.height, scenery.canvas.height)):
            width = min(canvas.width, scenery.canvas.width)
            canvas.chars[y][:width] = scenery.canvas.chars[y][:width]
            canvas.inks[y][:width] = scenery.canvas.inks[y][:width]
        for cell, area in enumerate(scenery.plan.areas):
            canvas.spot(area, OnDeck(Cell(cell)))
        self._draw_margins(canvas, scenery)
        for cell in aim.path:
            if scenery.things[cell].kind == "floor":
                canvas.put(*scenery.plan.middle(cell), "●", f"accent on {scenery.grounds[cell]}")
        for cell in aim.blast:
            tint(canvas, scenery.plan.areas[cell], "on danger")
        if line := shot or aim.shot:
            _draw_line(canvas, scenery, line)
        for threat in () if shot else threats:
            _draw_line(canvas, scenery, threat)
            tint(canvas, scenery.plan.areas[threat.end], "on danger")
        if shot:
            _highlight(canvas, scenery, shot.end, "bad")
        elif aim.cursor is not None and aim.cursor != self.frame.state.figures[aim.who].at:
            if aim.cursor not in scenery.things or scenery.things[aim.cursor].kind == "floor":
                canvas.put(*scenery.plan.middle(aim.cursor), "+")
            _highlight(canvas, scenery, aim.cursor, "accent")

    def _draw_margins(self, canvas: Canvas, scenery: Scenery) -> None:
        cursor_x, cursor_y = (-1, -1) if self.aim.cursor is None else XY[self.aim.cursor]
        for x, letter in enumerate(COLUMNS):
            ink = "accent bold" if x == cursor_x else "muted"
            canvas.put(scenery.plan.middle(cell_at(x, 0)).x, 0, letter, ink)
        for y in range(HEIGHT):
            number = (str(y + 1), "accent bold" if y == cursor_y else "muted")
            canvas.right(MARGIN.x - 1, scenery.plan.middle(cell_at(0, y)).y, number)


def menaces(known: Knowledge) -> Iterator[Shot]:
    """A line from each hostile in sight to whom it means to attack, if the crew can see them too."""
    state = known.state
    for hostile in known.visible:
        plan = intent(state, hostile)
        if hostile.id not in state.finished and plan.target and plan.deed in ("fire", "strike"):
            target = state.figures[plan.target]
            if target.is_crew or target in known.visible:
                yield Shot(hostile.at, target.at, is_crews=False)


def _highlight(canvas: Canvas, scenery: Scenery, cell: Cell, ink: str) -> None:
    tint(canvas, scenery.plan.areas[cell], f"{ink} bold")
    tint(canvas, scenery.badge(cell), "reverse")


def _draw_line(canvas: Canvas, scenery: Scenery, shot: Shot) -> None:
    """Draw a line of fire as arrows, on bare floor only."""
    plan, (dx, dy) = scenery.plan, heading(shot.start, shot.end)
    start, end = plan.middle(shot.start), plan.middle(shot.end)
    if not shot.is_crews and plan.cell.height > 1:
        # One row down, so that both lines show when two figures aim at each other.
        start, end = start + Offset(0, 1), end + Offset(0, 1)
    count = max(map(abs, end - start))
    for step in range(1, count):
        x, y = (round(one + (other - one) * step / count) for one, other in zip(start, end, strict=True))
        cell = plan.floor.get((x, y))
        is_drawn = x < canvas.width and y < canvas.height
        if cell is None or not is_drawn or not _ANY_ARROW.isdisjoint(canvas.chars[y][x - 1 : x + 2]):
            continue
        if canvas.chars[y][x] in _BARE:
            ink = "accent" if shot.is_crews else "bad"
            canvas.put(x, y, _ARROWS[dy + 1][dx + 1], f"{ink} bold on {scenery.grounds[cell]}")
