"""Choosing from a short list: where to move, or whether to close the run."""

from collections.abc import Collection

from rich.cells import cell_len
from textual.geometry import Region, Size

from tui_salvage.engine import Action, Move, Node, State, legal_actions
from tui_salvage.ui.match.picker import Option, Picker, draw_consequence, width_for
from tui_salvage.ui.match.table.layout import node_areas
from tui_salvage.ui.match.table.portrait import draw_foe, portrait_column
from tui_salvage.ui.match.table.stage import Direction
from tui_salvage.ui.widgets.canvas import Canvas, fit, padded
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import preview

_MAP = node_areas(Size(80, 12))
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_ROWS = 5
"""Under the title, on the smallest stage."""


def _way(origin: Node, to: Node) -> Direction:
    here, there = _MAP[origin], _MAP[to]
    if here.x != there.x:
        return "right" if there.x > here.x else "left"
    return "down" if there.y > here.y else "up"


class ListPicker(Picker[Action]):
    def __init__(self, state: State, cast: Cast, start: Action) -> None:
        super().__init__(state, cast)
        actions = list(legal_actions(state))
        actions.sort(key=lambda action: _MAP[action.to].center[::-1] if isinstance(action, Move) else ())
        self.previews = [preview(state, action) for action in actions]
        self.targets = tuple(action.to for action in actions if isinstance(action, Move))
        self.options = len(actions)
        self.cursor = actions.index(start)
        self.width = width_for(self.previews, _ROWS - self.options)
        self._ways = [_way(state.mover.at, node) for node in self.targets]

    def steer(self, direction: Direction) -> None:
        """Move the cursor to the node that lies that way or, if none or several do, along the list."""
        if self._ways.count(direction) == 1:
            self.cursor = self._ways.index(direction)
        else:
            super().steer(direction)

    def _arrow(self, number: int) -> str:
        is_signed = self._ways and self._ways.count(self._ways[number]) == 1
        return f"{_ARROWS[self._ways[number]]} " if is_signed else ""

    def confirm(self) -> Action:
        return self.previews[self.cursor].action

    def lit(self) -> Collection[Subject]:
        return (OnMap(self.targets[self.cursor]),) if self.targets else ()

    def draw(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        right = portrait_column(canvas)
        top = 1 + (right < canvas.width)
        label_width = max(cell_len(option.label) for option in self.previews)
        for number, option in enumerate(self.previews):
            y, chosen = top + number, number == self.cursor
            name = padded(option.label, label_width)
            label = f"{'►' if chosen else ' '}{number + 1} {self._arrow(number)}{name} "
            x = canvas.put(1, y, label, "accent bold reverse" if chosen else "accent")
            x = canvas.put(x, y, "!" if option.warning else " ", "bad bold")
            canvas.put(x, y, fit(option.gist, right - x), "bold" if chosen else "")
            canvas.spot(Region(0, y, right, 1), Option(number))
        y = top + self.options + (canvas.height > self.options + 3)
        draw_consequence(canvas, Region(1, y, right - 2, canvas.height - y), self.previews[self.cursor])
        if self.targets:
            draw_foe(canvas, self.state, self.targets[self.cursor], self.cast)
