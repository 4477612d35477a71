"""The stage: the pane that shows the player's choice, or the dice as they fall."""

from collections.abc import Collection, Mapping
from typing import Literal, get_args

from textual.geometry import Region

from tui_salvage.engine import Node
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.pane import Pane
from tui_salvage.ui.table.throws import draw_throws
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.words.match.inspection import Subject
from tui_salvage.words.names import Line, sentence

FULL_WIDTH, WIDEST_BESIDE_LOG = 76, 56
"""The stage's width on the smallest table: without the log, and with it."""
ROOMY_STAGE = 10

Direction = Literal["up", "down", "left", "right"]
DIRECTIONS: dict[str, Direction] = {direction: direction for direction in get_args(Direction)}


class Act:
    """The base of whatever the stage can show, such as a picker or the inspector."""

    width = 50
    """The columns that it needs. The log gives way if it must."""
    height = 0
    """The rows that it would like, even at the cost of the board's larger pictures."""
    targets: tuple[Node, ...] = ()
    """The nodes on the map that stand for its options, if any do."""
    labels: Mapping[str, KeyLabel] = {}
    """What the footer says of the keys that this act gives a meaning, if that never changes."""

    @property
    def digits(self) -> Mapping[Node, int]:
        """The digit key of each target."""
        return {}

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def lit(self) -> Collection[Subject]:
        """What to highlight elsewhere on the table."""
        return ()

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return self.labels


class Stage(Pane):
    act: Act | None = None
    caption: Line | None = None
    """The latest thing to have happened in the step that is playing out."""
    status = ""

    def draw(self, canvas: Canvas) -> None:
        if self.act:
            self.act.draw(canvas)
            return
        frame, caption = self.frame, self.caption
        seat = frame.state.turn if frame.mover is None else frame.mover
        is_over = frame.state.result and frame.mover is None
        title = "Game over" if is_over else sentence(f"{self.cast.whose(seat)} turn")
        canvas.rule(0, (title, f"{SEAT_INKS[seat]} bold"))
        if self.status:
            canvas.right(canvas.width - 1, 0, (f" {self.status} ", "accent"))

        if frame.throws:
            draw_throws(canvas, Region(2, 1, canvas.width - 3, canvas.height - 1), frame, self.cast)
        elif caption:
            area = Region(2, 2, canvas.width - 3, canvas.height - 2)
            canvas.paragraph(area, caption.text, "bold" if caption.weight == "major" else "")
