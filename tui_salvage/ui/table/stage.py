"""Where things happen: the choice that the player faces, or the dice as they fall."""

from typing import Protocol

from textual.geometry import Region

from tui_salvage.ui.canvas import Canvas
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.table.dice import draw_throws
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.pane import Pane
from tui_salvage.words.names import sentence
from tui_salvage.words.prose import Line


class Act(Protocol):
    """Something that takes the stage."""

    @property
    def width(self) -> int:
        """The columns that it needs. The log gives way if it must."""

    def draw(self, canvas: Canvas) -> None: ...


class Stage(Pane):
    is_animated = True

    act: Act | None = None
    caption: tuple[Line, ...] = ()
    """What has happened so far in the step that is playing out."""
    status = ""

    def show(self, frame: Frame) -> None:
        self.caption += tuple(line for line in frame.lines if line.weight in ("plain", "major"))
        super().show(frame)

    def draw(self, canvas: Canvas) -> None:
        if self.act:
            self.act.draw(canvas)
            return
        state = self.frame.state
        seats = [line.seat for line in self.caption if line.seat is not None]
        seat = self.frame.throws[0].seat if self.frame.throws else seats[0] if seats else state.turn
        title = "Game over" if state.result and not seats else sentence(f"{self.cast.whose(seat)} turn")
        canvas.rule(0, (title, f"{SEAT_INKS[seat]} bold"))
        if self.status:
            canvas.right(canvas.width - 1, 0, (f" {self.status} ", "accent"))
        area = Region(2, 1, canvas.width - 3, canvas.height - 1)
        if self.frame.throws:
            draw_throws(canvas, area, self.frame, self.cast)
        elif self.caption:
            line = self.caption[-1]
            canvas.paragraph(area.shrink((1, 0, 0, 0)), line.text, "bold" if line.weight == "major" else "")
