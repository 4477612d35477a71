"""The review's graph of the chances of winning."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region

from tui_salvage.ai.coach.review import Comment
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.chart import draw_balance

SIGNS = {"doubtful": "?", "mistake": "!", "blunder": "X"}
_AXIS = 5


class Moment(NamedTuple):
    """What the pointer finds on the graph: the position after so many decisions."""

    decisions: int


class Graph(NamedTuple):
    """One seat's `chances` in those of the game's `positions` that the coach has judged so far."""

    chances: Mapping[int, float]
    positions: int
    said: Sequence[Comment]
    seat: int

    def draw(self, canvas: Canvas, area: Region, at: int) -> None:
        """A lead rises from the 50% line in the leader's colour, or hangs from it. The marks go beneath."""
        plot = Region(area.x + _AXIS, area.y, area.width - _AXIS, (area.height - 1) // 2 * 2)
        middle = plot.y + plot.height // 2 - 1
        for y, label in ((plot.y, "100%"), (middle, "50%"), (plot.bottom - 1, "0%")):
            canvas.right(plot.x - 1, y, (label, "muted"))
        canvas.put(plot.x, middle, "_" * plot.width, "line")
        for x in range(plot.width):
            number = x * self.positions // plot.width
            canvas.spot(Region(plot.x + x, plot.y, 1, plot.height + 1), Moment(number))
            if number in self.chances:
                draw_balance(
                    canvas, plot, x, self.chances[number], SEAT_INKS[self.seat], SEAT_INKS[1 - self.seat]
                )
        for comment in sorted(self.said, key=lambda comment: comment.cost):
            if comment.grade:
                x = self._column(plot, comment.number)
                canvas.put(x, plot.bottom, SIGNS[comment.grade], SEAT_INKS[comment.state.actor])
                canvas.spot(Region(x, plot.y, 1, plot.height + 1), Moment(comment.number))
        canvas.put(self._column(plot, at), plot.bottom, "▲", "accent bold")

    def _column(self, plot: Region, number: int) -> int:
        return plot.x + number * plot.width // self.positions
