"""The log at the side of the table."""

from collections.abc import Sequence
from itertools import islice

from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits
from tui_salvage.words.match.digest import Turn, TurnLine, digests, latest_turns, open_throw
from tui_salvage.words.names import Line

_TALL, _TELLS_IN_FULL = 8, 14
"""The heights from which a turn may take two rows, and from which the latest keep all their lines."""
_LATEST = 2


class TurnLog(Journal):
    """A match's log, with a line for each turn under its round. Scrolling back shows every line."""

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.region.x:
            canvas.divider()

    def _rows_of(self, line: Line) -> list[list[Span]]:
        if line.weight != "heading":
            return super()._rows_of(line)
        return [[(line.text, "accent bold"), (" " + "╌" * (self.size.width - len(line.text) - 3), "line")]]

    def _at_a_glance(self) -> list[Line]:
        turns = list(islice(latest_turns(self.lines), self.size.height))
        if not turns:
            return [line for line in self.lines if line.seat is not None or line.weight != "minor"]
        for in_full in range(_LATEST if self.size.height >= _TELLS_IN_FULL else 0, 0, -1):
            if self._height_of(self._told(turns[:_LATEST], in_full)) < self.size.height:
                return self._told(turns, in_full)
        # The throw's arithmetic, then its outcome, give way to the rival's turn.
        throw: list[Line] = [*open_throw(turns[0][1])]
        turn_rows = self._height_of(self._in_short(*turn) for turn in turns[:_LATEST])
        while throw and 1 + turn_rows + self._height_of(throw) >= self.size.height:
            del throw[0]
        return self._told(turns, 0) + throw

    def _told(self, turns: Sequence[tuple[Turn, list[TurnLine]]], in_full: int) -> list[Line]:
        """Log lines for `turns`, which come newest first. All but the newest `in_full` are summed up."""
        told: list[Line] = []
        for age, (turn, lines) in reversed(list(enumerate(turns))):
            if age == len(turns) - 1 or turns[age + 1][0].round != turn.round:
                told.append(Line(f"Round {turn.round}", weight="heading"))
            told += lines if age < in_full else [self._in_short(turn, lines)]
        return told

    def _in_short(self, turn: Turn, lines: Sequence[TurnLine]) -> Line:
        """A turn's summary on one row, or on two if the log is tall or the shortest form needs them."""
        forms, width = digests(lines), self.size.width - 3
        rows = 2 if self.size.height >= _TALL or len(forms[-1]) > width else 1
        is_major = any(line.weight == "major" for line in lines)
        return Line(first_that_fits(rows * width, *forms), turn.seat, "major" if is_major else "plain")
