"""The whole table, and how it shares out the terminal."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.geometry import Region, Size

from tui_salvage.engine.board import SEATS
from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.match.table.board import Board
from tui_salvage.ui.match.table.dashboard import ROOMY_HEIGHT, Dashboard
from tui_salvage.ui.match.table.frames import Frame
from tui_salvage.ui.match.table.header import Header
from tui_salvage.ui.match.table.speaker import FACE_WIDTH, Speaker, share_with_log
from tui_salvage.ui.match.table.stage import Act, Stage
from tui_salvage.ui.widgets.picture import PaneLayout
from tui_salvage.words.lines import Line
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.remarks import Remark

_ROOMY = Size(120, 35)


def _floor_plan(size: Size, stage_needs: int) -> list[Region]:
    """The areas of the header, the board, both dashboards, the stage and the log."""
    width, height = size
    if width >= _ROOMY.width and height >= _ROOMY.height:
        main, side = size.region.split_vertical(width - min(60, 40 + (width - _ROOMY.width) // 4))
        header, main = main.split_horizontal(3)
        west, side = side.split_horizontal(ROOMY_HEIGHT)
        east, log = side.split_horizontal(ROOMY_HEIGHT)
        board, stage = main.split_horizontal(-min(14, 11 + (height - _ROOMY.height) // 4))
        return [header, board, west, east, stage, log]

    header, rest = size.region.split_horizontal(1)
    board, rest = rest.split_horizontal(
        21 if height >= 33 else 17 if height >= 29 else 14 if height >= 26 else 12
    )
    dashboards, bottom = rest.split_horizontal(4)
    # Where dice are drawn in their shapes, the stage needs more of the width.
    stage_width = width - max(30, width * 3 // 8) if bottom.height < 10 else max(80, width - 40)
    stage, log = bottom.split_vertical(stage_width if stage_needs <= stage_width <= width - 24 else width)
    return [header, board, *dashboards.split_vertical(width // 2), stage, log]


class Table(PaneLayout):
    def __init__(self, frame: Frame, cast: Cast, lines: Iterable[Line]) -> None:
        super().__init__()
        self.board = Board(frame, cast)
        self.stage = Stage(frame, cast)
        self.journal = Journal(lines)
        self._dashboards = [Dashboard(frame, cast, seat) for seat in SEATS]
        self._header, self._speaker = Header(frame, cast), Speaker(cast)
        self._panes = (self._header, self.board, *self._dashboards, self.stage)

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
        """Show an act as it now stands or, with None, whatever the frames hold."""
        self.stage.act = act
        self.arrange_panes()
        self.stage.redraw()
        lit = act.lit() if act else ()
        self.board.light(lit, act.targets if act else ())
        for dashboard in self._dashboards:
            dashboard.light(lit)

    def pane_regions(self, size: Size) -> list[Region]:
        *panes, log = _floor_plan(size, self.stage.act.width if self.stage.act else 0)
        return [*panes, *share_with_log(log, self._speaker.remark is not None)]

    def quote(self, remark: Remark | None) -> None:
        """Show what a rival has said or, with None, take it away."""
        if remark != self._speaker.remark:
            self._speaker.remark = remark
            self.arrange_panes()
            self._speaker.redraw()

    def arrange_panes(self) -> None:
        super().arrange_panes()
        has_words = self.pane_regions(self.size)[-1].width > FACE_WIDTH
        remark = None if has_words else self._speaker.remark
        if remark != self._header.remark:
            self._header.remark = remark
            self._header.redraw()
