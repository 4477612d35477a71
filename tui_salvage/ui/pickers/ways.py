"""Choosing from a short list: where to move, or whether to close the run."""

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from tui_salvage.choices.match.busywork import starts_certain_fight
from tui_salvage.engine import Action, Move, State, legal_actions
from tui_salvage.ui.pickers.base import OnOption, Picker, draw_consequence, width_for
from tui_salvage.ui.table.layout import way
from tui_salvage.ui.table.stage import ROOMY_STAGE, Direction
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.previews import Preview, preview

_ROWS = 5
"""The rows under the title on the smallest stage."""


class ListPicker(Picker[Action]):
    def __init__(self, state: State, cast: Cast, start: Action) -> None:
        super().__init__(state, cast)
        actions = list(legal_actions(state))
        actions.sort(key=lambda action: way(state.mover.at, action.to) if isinstance(action, Move) else ())
        self.previews = [preview(state, action) for action in actions]
        self.targets = tuple(action.to for action in actions if isinstance(action, Move))
        self._plays_itself = [starts_certain_fight(state, action) for action in actions]
        self.options = len(actions)
        self.cursor = actions.index(start)
        self._ways = [way(state.mover.at, node) for node in self.targets]
        label_width = max(cell_len(option.label) for option in self.previews)
        self._labels = [
            f"{self._keys(number)} {set_cell_size(option.label, label_width)} "
            for number, option in enumerate(self.previews)
        ]
        self._indent = cell_len(self._labels[0]) + 3
        shortest = [option.shorter or option for option in self.previews]
        self.width = width_for(shortest, _ROWS - self.options, self._indent)

    @property
    def can_throw_once(self) -> bool:
        return self._plays_itself[self.cursor]

    def steer(self, direction: Direction) -> None:
        """Move the cursor to the node that lies that way or, if none does, along the list."""
        directions = [way.direction for way in self._ways]
        if direction in directions:
            self.cursor = directions.index(direction)
        else:
            super().steer(direction)

    def _keys(self, number: int) -> str:
        return f"{self._ways[number].digit} {self._ways[number].arrow}" if self._ways else str(number + 1)

    def confirm(self) -> Action:
        return self.previews[self.cursor].action

    def _within(self, option: Preview, width: int) -> Preview:
        fits = self._indent + cell_len(option.gist) <= width and cell_len(option.detail) <= width - 2
        return option if fits else option.shorter or option

    def draw(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        right, top = canvas.width, 1 + (canvas.height >= ROOMY_STAGE)
        shown = [self._within(option, right) for option in self.previews]
        for number, option in enumerate(shown):
            y, chosen = top + number, number == self.cursor
            label = f"{'►' if chosen else ' '}{self._labels[number]}"
            x = canvas.put(1, y, label, "accent bold reverse" if chosen else "accent")
            x = canvas.put(x, y, "!" if option.warning else " ", "bad bold")
            canvas.put(x, y, fit(option.gist, right - x), "bold" if chosen else "")
            canvas.spot(Region(0, y, right, 1), OnOption(number))
        y = top + self.options + (canvas.height > self.options + 3)
        draw_consequence(canvas, Region(1, y, right - 2, canvas.height - y), shown[self.cursor])
