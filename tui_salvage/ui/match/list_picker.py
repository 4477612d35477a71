"""Choosing from a short list: where to move, or whether to close the run."""

from textual.geometry import Region, Size

from tui_salvage.engine import Action, Move, State, legal_actions
from tui_salvage.ui.canvas import Canvas, fit
from tui_salvage.ui.match.picker import Direction, Option, Picker, draw_consequence
from tui_salvage.ui.table.layout import node_areas
from tui_salvage.words.names import Cast
from tui_salvage.words.previews import preview

_MAP = node_areas(Size(80, 12))


class ListPicker(Picker):
    def __init__(self, state: State, cast: Cast, suggestion: Action) -> None:
        super().__init__(state, cast)
        actions = list(legal_actions(state))
        # Moves are listed as they lie on the map, so Up and Down mean the same in both.
        actions.sort(key=lambda action: _MAP[action.to].center[::-1] if isinstance(action, Move) else ())
        self.previews = [preview(state, action) for action in actions]
        self.targets = tuple(action.to for action in actions if isinstance(action, Move))
        self.options = len(actions)
        self.cursor = actions.index(suggestion)

    def steer(self, direction: Direction) -> None:
        if direction in ("left", "right"):
            here, sign = _MAP[self.state.mover.at].x, 1 if direction == "right" else -1
            that_way = [
                number for number, node in enumerate(self.targets) if (_MAP[node].x - here) * sign > 0
            ]
            if len(that_way) == 1:
                self.cursor = that_way[0]
                return
        super().steer(direction)

    def confirm(self) -> Action:
        return self.previews[self.cursor].action

    def draw(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        label_width = max(len(option.label) for option in self.previews)
        for number, option in enumerate(self.previews):
            y, chosen = 1 + number, number == self.cursor
            label = f"{'►' if chosen else ' '}{number + 1} {option.label:<{label_width}} "
            x = canvas.put(1, y, label, "accent bold reverse" if chosen else "accent")
            x = canvas.put(x, y, "!" if option.warning else " ", "bad bold")
            canvas.put(x, y, fit(option.gist, canvas.width - x), "bold" if chosen else "")
            canvas.spot(Region(0, y, canvas.width, 1), Option(number))
        y = 1 + self.options + (canvas.height > self.options + 3)
        draw_consequence(
            canvas, Region(1, y, canvas.width - 2, canvas.height - y), self.previews[self.cursor]
        )
