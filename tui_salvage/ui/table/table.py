"""The whole table."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.geometry import Region, Size

from tui_salvage.engine.board import SEATS
from tui_salvage.ui.live.screen import GameView
from tui_salvage.ui.table.board import Board
from tui_salvage.ui.table.dashboard import Dashboard
from tui_salvage.ui.table.floor_plan import floor_plan
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.header import Header
from tui_salvage.ui.table.log import TurnLog
from tui_salvage.ui.table.stage import Act, Stage
from tui_salvage.words.match.names import Cast
from tui_salvage.words.names import Line


class Table(GameView):
    """The panes of a match: the header, the board, both dashboards, the stage and the log."""

    def __init__(self, frame: Frame, cast: Cast, lines: Iterable[Line]) -> None:
        super().__init__()
        self.board = Board(frame, cast)
        self.stage = Stage(frame, cast)
        self._dashboards = [Dashboard(frame, cast, seat) for seat in SEATS]
        self.header = Header(frame, cast)
        self.journal = TurnLog(lines, self.header.recap)
        self._panes = (self.header, self.board, *self._dashboards, self.stage)

    def compose(self) -> ComposeResult:
        yield from self._panes
        yield self.journal

    @property
    def frame(self) -> Frame:
        return self.board.frame

    def show(self, frame: Frame) -> None:
        if told := [line for line in frame.lines if line.weight in ("plain", "major")]:
            self.stage.caption = told[-1]
        for pane in self._panes:
            pane.show(frame)
        if frame.lines:
            self.journal.add(frame.lines)

    def give_stage(self, act: Act | None) -> None:
        """Show an act on the stage or, with None, the current frame's dice and caption."""
        self.stage.act = act
        self.arrange_panes()
        self.stage.redraw()
        lit = act.lit() if act else ()
        self.board.light(lit, act.digits if act else {})
        for pane in (self.header, *self._dashboards):
            pane.light(lit)

    def pane_regions(self, size: Size) -> list[Region]:
        act = self.stage.act
        return list(floor_plan(size, act.width, act.height) if act else floor_plan(size, 0))
