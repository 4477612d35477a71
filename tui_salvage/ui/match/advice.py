"""The coach during a game: the hint, from which the player can choose directly, and the tutor."""

from collections.abc import Collection, Mapping
from threading import Event

from rich.cells import cell_len
from textual.geometry import Region, clamp

from tui_salvage.ai.coach import ranking as coach
from tui_salvage.ai.search import Verdict
from tui_salvage.engine import Action, Move, State
from tui_salvage.ui.keyed_screen import KeyLabel
from tui_salvage.ui.match.picker import Option, Picker
from tui_salvage.ui.match.table.stage import FULL_WIDTH
from tui_salvage.ui.widgets.canvas import Canvas, fit, padded
from tui_salvage.words.match.coaching import action_name
from tui_salvage.words.match.inspection import OnMap, Subject
from tui_salvage.words.match.reasons import reason
from tui_salvage.words.names import percent, sentence


class Advice:
    """Making one takes a moment's thought."""

    def __init__(self, state: State, stop: Event, chosen: Action | None = None) -> None:
        self.ranking = coach.rank(state, stop)
        self.objection = ""
        """What the tutor says to the chosen action; nothing unless it is a blunder."""
        if chosen and coach.grade(self.ranking, chosen):
            second_look = coach.examine(state, chosen, stop)
            if coach.grade(second_look, chosen) == "blunder":
                best, worse = percent(second_look[0].odds), percent(dict(second_look)[chosen])
                name = sentence(action_name(state, chosen))
                self.objection = (
                    f"{name}? That looks like a blunder: your chances fall from {best} to {worse}."
                )

    def picker(self, instead_of: Picker[Action]) -> Picker[Action]:
        """The hint or, if that is already in view, the choice that it replaced."""
        return (
            instead_of.go_back()
            if isinstance(instead_of, HintPicker)
            else HintPicker(instead_of, self.ranking)
        )


class HintPicker(Picker[Action]):
    width = FULL_WIDTH

    def __init__(self, instead_of: Picker[Action], ranking: list[Verdict]) -> None:
        super().__init__(instead_of.state, instead_of.cast)
        self.instead_of, self.ranking = instead_of, ranking
        self.options = len(ranking)
        self.targets = tuple(action.to for action, _ in ranking if isinstance(action, Move))
        self._names = [sentence(action_name(self.state, action)) for action, _ in ranking]
        self._reasons = [reason(self.state, action) for action, _ in ranking]

    def confirm(self) -> Action:
        return self.ranking[self.cursor].action

    def go_back(self) -> Picker[Action]:
        return self.instead_of

    def lit(self) -> Collection[Subject]:
        return (OnMap(self.targets[self.cursor]),) if self.targets else ()

    def key_labels(self) -> Mapping[str, KeyLabel]:
        return {"down": KeyLabel("choose", "↑↓"), "enter": KeyLabel("play it")}

    def draw(self, canvas: Canvas) -> None:
        more = f", {self.cursor + 1} of {self.options}" * (self.options > canvas.height - 2)
        self.draw_title(canvas, f"Hint: chances of winning the game{more}")
        rows = canvas.height - 2
        top = clamp(self.cursor - rows // 2, 0, max(0, self.options - rows))
        name_width = min(42, max(map(cell_len, self._names)))
        for y, number in enumerate(range(top, min(self.options, top + rows)), start=1):
            chosen = number == self.cursor
            name = padded(fit(self._names[number], name_width), name_width)
            label = f"{'►' if chosen else ' '}{percent(self.ranking[number].odds):>4} {name} "
            x = canvas.put(1, y, label, "accent bold reverse" if chosen else "accent")
            shown = fit(self._reasons[number], canvas.width - x - 2)
            canvas.put(x + 1, y, shown, "bold" if chosen else "")
            canvas.spot(Region(0, y, canvas.width, 1), Option(number))
            if chosen and shown != self._reasons[number]:
                whole = fit(sentence(f"{self._reasons[number]}."), canvas.width - 2)
                canvas.put(1, canvas.height - 1, whole, "muted")
