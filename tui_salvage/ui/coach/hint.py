"""The hint panel, from which the player can play an action directly."""

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region, clamp

from tui_salvage.ai.coach.analysis import Analysis
from tui_salvage.engine import Action, Move
from tui_salvage.ui.pickers.base import OnOption, Picker
from tui_salvage.ui.screen import KeyLabel
from tui_salvage.ui.table.stage import FULL_WIDTH
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.words.match.coaching import action_name
from tui_salvage.words.names import percent, sentence

_WIDEST_NAME = 30


class HintPicker(Picker[Action]):
    """A list of the actions by their odds of winning. Reasons are added as the coach finds them."""

    width = FULL_WIDTH
    can_go_back = True
    labels = {
        "down": KeyLabel("choose", "↑↓"),
        "enter": KeyLabel("play it"),
        **dict.fromkeys(("h", "u", "tab"), KeyLabel()),
    }

    def __init__(self, instead_of: Picker[Action], analysis: Analysis, tried: Action | None = None) -> None:
        """Make a hint. If the tutor stopped an action, `tried`, the best one is compared with it."""
        super().__init__(instead_of.state, instead_of.cast)
        self.instead_of, self.analysis = instead_of, analysis
        self.actions = [verdict.action for verdict in analysis.ranking]
        self._compared = [tried or self.actions[0], *self.actions[1:]]
        self.options = len(self.actions)
        self.targets = tuple(action.to for action in self.actions if isinstance(action, Move))
        self._names = [
            sentence(action_name(self.state, action).removeprefix("install ")) for action in self.actions
        ]
        self.reasons: dict[Action, list[str]] = {}

    @property
    def action_to_explain(self) -> Action:
        """The action whose comparison with the best explains the row under the cursor."""
        return self._compared[self.cursor]

    def next_to_explain(self) -> Action | None:
        """The next action that needs a reason: the cursor's, or else the best that has none."""
        wanted = (self.action_to_explain, *self._compared)
        return next((action for action in wanted if action not in self.reasons), None)

    def confirm(self) -> Action:
        return self.actions[self.cursor]

    def go_back(self) -> Picker[Action]:
        return self.instead_of

    def draw(self, canvas: Canvas) -> None:
        rows = canvas.height - 1
        more = f", {self.cursor + 1} of {self.options}" * (self.options > rows)
        self.draw_title(canvas, f"Hint: chances of winning the game{more}")
        top = clamp(self.cursor - rows // 2, 0, max(0, self.options - rows))
        name_width = min(_WIDEST_NAME, max(map(cell_len, self._names)))
        for y, number in enumerate(range(top, min(self.options, top + rows)), start=1):
            chosen = number == self.cursor
            name = set_cell_size(fit(self._names[number], name_width), name_width)
            label = f"{'►' if chosen else ' '}{percent(self.analysis.ranking[number].odds):>4} {name} "
            x = canvas.put(1, y, label, "accent bold reverse" if chosen else "accent")
            canvas.spot(Region(0, y, x, 1), OnOption(number))
        canvas.sentences(
            Region(x + 2, 1, canvas.width - x - 3, rows),
            self.reasons.get(self.action_to_explain, ["Thinking..."]),
        )
