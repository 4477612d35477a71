"""The whole table, and how it shares out the terminal."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from tui_salvage.engine.board import SEATS
from tui_salvage.ui.table.board import Board
from tui_salvage.ui.table.dashboard import Dashboard
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.header import Header
from tui_salvage.ui.table.journal import Journal
from tui_salvage.ui.table.stage import Act, Stage
from tui_salvage.words.names import Cast
from tui_salvage.words.prose import Line

_LOG_WIDTH = 30


def floor_plan(size: Size, stage_needs: int) -> list[Region]:
    """The areas of the header, the board, both dashboards, the stage and the log."""
    width, height = size
    board = 21 if height >= 36 else 17 if height >= 30 else 14 if height >= 26 else 12
    header, rest = Region(0, 0, width, height).split_horizontal(1)
    map_area, rest = rest.split_horizontal(board)
    dashboards, bottom = rest.split_horizontal(4)
    log = max(_LOG_WIDTH, width * 3 // 8)
    stage = width - log if stage_needs <= width - log else width
    return [header, map_area, *dashboards.split_vertical(width // 2), *bottom.split_vertical(stage)]


class Table(Widget):
    def __init__(self, frame: Frame, cast: Cast, lines: Iterable[Line]) -> None:
        super().__init__()
        self.board = Board(frame, cast)
        self.stage = Stage(frame, cast)
        self.journal = Journal(lines)
        self._panes = (
            Header(frame, cast),
            self.board,
            *(Dashboard(frame, cast, seat) for seat in SEATS),
            self.stage,
        )
        self._plan: list[Region] = []

    def compose(self) -> ComposeResult:
        yield from self._panes
        yield self.journal

    def show(self, frame: Frame) -> None:
        for pane in self._panes:
            pane.show(frame)
        if frame.lines:
            self.journal.add(frame.lines)

    def give_stage(self, act: Act | None, caption: Line | None = None) -> None:
        """Show an act on the stage or, with None, a caption and whatever the frames hold."""
        self.stage.act = act
        self.stage.caption = (caption,) if caption else ()
        self._arrange_panes()
        self.stage.redraw()

    def on_resize(self) -> None:
        self._arrange_panes()

    def _arrange_panes(self) -> None:
        plan = floor_plan(self.size, self.stage.act.width if self.stage.act else 0)
        if plan != self._plan:
            self._plan = plan
            for pane, area in zip((*self._panes, self.journal), plan, strict=True):
                pane.styles.offset = area.offset
                pane.styles.width, pane.styles.height = max(0, area.width), max(0, area.height)
