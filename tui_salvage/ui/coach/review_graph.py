"""The review's graph of the chances of winning."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region

from tui_salvage.ai.coach.review import Comment
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.chart import draw_balance

SIGNS = {"doubtful": "?", "mistake": "!", "blunder": "X"}
_AXIS, _SCALED_HEIGHT = 5, 8


class Moment(NamedTuple):
    """What the pointer finds on the graph: the position after so many decisions."""

    decisions: int


class Graph(NamedTuple):
    """One seat's `chances` in the positions judged so far. `rounds` has the round of each decision."""

    chances: Mapping[int, float]
    rounds: Sequence[int]
    said: Iterable[Comment]
    seat: int

    def draw(self, canvas: Canvas, area: Region, at: int | None) -> None:
        """A lead rises from the 50% line in the leader's colour, or hangs from it. A tall one has scales."""
        has_scales = area.height >= _SCALED_HEIGHT
        rows = (area.height - 2 * has_scales) // 2 * 2
        plot = Region(area.x + _AXIS, area.y + has_scales, area.width - _AXIS, rows)
        columns, middle = self._columns(plot.width), plot.y + rows // 2 - 1
        lines = {plot.y - 1: "100%", middle: "50%", plot.bottom - 1: "0%"} if has_scales else {middle: "50%"}
        for y, label in lines.items():
            canvas.right(plot.x - 1, y, (label, "muted"))
            canvas.put(plot.x, y, "_" * plot.width, "line")
        above, below = SEAT_INKS[self.seat], SEAT_INKS[1 - self.seat]
        for x in range(plot.width):
            number = bisect_right(columns, x) - 1
            canvas.spot(Region(plot.x + x, plot.y, 1, rows), Moment(number))
            if number in self.chances:
                draw_balance(canvas, plot, x, self.chances[number], above, below)
        if has_scales:
            canvas.put(area.x, plot.bottom, "Round", "muted")
            for round in sorted(set(self.rounds))[1::2]:
                canvas.put(plot.x + columns[self.rounds.index(round)], plot.bottom, str(round), "muted")

        def mark(number: int, signs: str, ink: str) -> None:
            """Put a sign in the half of its column that the graph leaves empty."""
            is_below = self.chances.get(bisect_right(columns, columns[number]) - 1, 1) >= 0.5
            canvas.put(plot.x + columns[number], middle + is_below, signs[-is_below], ink)
            canvas.spot(Region(plot.x + columns[number], plot.y, 1, rows), Moment(number))

        for comment in sorted(self.said, key=lambda comment: comment.cost):
            if comment.grade:
                mark(comment.number, SIGNS[comment.grade], f"{SEAT_INKS[comment.state.actor]} bold")
        if at is not None:
            mark(min(at, len(self.rounds)), "▼▲", "accent bold")

    def _columns(self, width: int) -> list[int]:
        """Where each position starts. Every round is as wide, and the last position has the last columns."""
        sizes = [len(list(decisions)) for _, decisions in groupby(self.rounds)]
        times = [past + part / size for past, size in enumerate(sizes) for part in range(size)]
        return [int(time / len(sizes) * (width - 2)) for time in times] + [(width - 2) * bool(times)]
