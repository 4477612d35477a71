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
from tui_salvage.ui.table.speaker import Speaker, share_with_log
from tui_salvage.ui.table.stage import Act, Stage
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.remarks import Remark
from tui_salvage.words.names import Line


class Table(GameView):
    """The panes of a match: the header, the board, both dashboards, the stage and the log."""

    def __init__(self, frame: Frame, cast: Cast, lines: Iterable[Line]) -> None:
        super().__init__()
        self.board = Board(frame, cast)
        self.stage = Stage(frame, cast)
        self._dashboards = [Dashboard(frame, cast, seat) for seat in SEATS]
        self.header, self._speaker = Header(frame, cast), Speaker(cast)
        self.journal = TurnLog(lines, self.header.recap)
        self._panes = (self.header, self.board, *self._dashboards, self.stage)

    def compose(self) -> ComposeResult:
        yield from self._panes
        yield self.journal
        yield self._speaker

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
        *panes, log = floor_plan(size, self.stage.act.width if self.stage.act else 0)
        return [*panes, *share_with_log(log, self._speaker.remark)]

    def quote(self, remark: Remark | None) -> None:
        """Show what a rival has said or, with None, take it away."""
        if remark != self._speaker.remark:
            self._speaker.remark = remark
            self.arrange_panes()
            self._speaker.redraw()

    def arrange_panes(self) -> None:
        super().arrange_panes()
        self.header.quote(None if self.pane_regions(self.size)[-1] else self._speaker.remark)
