"""The inspector, which shows the rule for one thing on the table."""

from collections.abc import Collection

from textual.geometry import Region, clamp

from tui_salvage.engine import State
from tui_salvage.engine.board import CAMPS, LANES, SEATS
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.stage import FULL_WIDTH, ROOMY_STAGE, Act, Direction
from tui_salvage.ui.widgets.canvas import Canvas, fit, wrap
from tui_salvage.words.match.inspection import OnMap, Races, Subject, holdings, inspect
from tui_salvage.words.match.names import Cast

_ROUTE_FACTS = 4
"""The most route facts that a node has. They are dropped, from the last, to make room for its rule."""


class Inspector(Act):
    """A panel that explains the thing under its cursor. The arrows move over the map and the dashboards."""

    width = FULL_WIDTH
    labels = {"right": KeyLabel("look at nodes, dice and mods", "←↑↓→"), "enter": KeyLabel("done")}

    def __init__(self, state: State, cast: Cast, subject: Subject) -> None:
        self.state, self.cast, self.subject = state, cast, subject
        self._rows: list[list[Subject]] = [
            [OnMap(node) for node in (CAMPS[0], *lane, CAMPS[1])] for lane in LANES
        ]
        self._rows += [holdings(state, seat) for seat in SEATS] + [[Races()]]
        self._row = 1

    def steer(self, direction: Direction) -> None:
        if self.subject not in self._rows[self._row]:
            self._row = next(number for number, row in enumerate(self._rows) if self.subject in row)
        column = self._rows[self._row].index(self.subject) + {"left": -1, "right": 1}.get(direction, 0)
        self._row = (self._row + {"up": -1, "down": 1}.get(direction, 0)) % len(self._rows)
        row = self._rows[self._row]
        self.subject = row[clamp(column, 0, len(row) - 1)]

    def lit(self) -> Collection[Subject]:
        return (self.subject,)

    def draw(self, canvas: Canvas) -> None:
        width, roomy = canvas.width - 2, canvas.height >= ROOMY_STAGE
        y = 1 + roomy
        for left_out in range(_ROUTE_FACTS):
            heading, paragraphs = inspect(self.state, self.subject, self.cast, left_out)
            rows = sum(len(wrap(text, width)) for text in paragraphs)
            if y + rows <= canvas.height:
                break
        canvas.rule(0, (fit(f"Inspect: {heading}", canvas.width - 4), "accent bold"))
        gap = y + rows + len(paragraphs) - 1 <= canvas.height and roomy
        for number, text in enumerate(paragraphs):
            ink = "bold" if number < len(paragraphs) - 1 else ""
            y = canvas.paragraph(Region(1, y, width, canvas.height - y), text, ink) + gap
