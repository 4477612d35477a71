"""The line above the map: the round, what is left of the job, and the conditions aboard."""

from tui_salvage.boarding.state import State
from tui_salvage.boarding.wreck import LAST_ROUND
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.describe import progress
from tui_salvage.words.names import sentence

_LATE = 3


class Banner(Picture):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        ink = "bad bold reverse" if LAST_ROUND - state.round < _LATE else "bold"
        x = canvas.spans(1, 0, [("Round ", "muted"), (f"{state.round}/{LAST_ROUND}", ink)])
        condition = state.contract.condition
        notes = [condition] * (condition != "normal") + ["no air"] * (
            not state.has_air and condition != "vacuum"
        )
        canvas.right(canvas.width - 1, 0, (sentence(", ".join(notes)), "east"))
        canvas.spans(
            x + 3,
            0,
            [(f"{sentence(state.contract.objective)} job: ", "muted"), (progress(state), "accent bold")],
        )
