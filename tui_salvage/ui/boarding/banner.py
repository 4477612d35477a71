"""The line above the map: the round, the alarm, what is left of the job, and the conditions aboard."""

from tui_salvage.boarding import alarm
from tui_salvage.boarding.state import State
from tui_salvage.boarding.wreck import LAST_ROUND
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, span_width
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.boarding.describe import progress
from tui_salvage.words.names import sentence

_WARN_WITHIN = 3


class Banner(Picture):
    days_left = ""
    """The days left in words, if the job is part of a campaign."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        ink = "bad bold reverse" if LAST_ROUND - state.round < _WARN_WITHIN else "bold"
        clocks = [("Round ", "muted"), (f"{state.round}/{LAST_ROUND}", ink), ("  ", ""), *self._alarm()]
        task = (progress(state), "accent bold")
        notes = self._notes(canvas.width - span_width([*clocks, task]) - 3)
        title = (f"{sentence(state.contract.objective)} job: ", "muted")
        has_room = span_width([*clocks, title, task, *notes]) + 3 <= canvas.width
        canvas.right(canvas.width - 1, 0, *notes)
        canvas.spans(1, 0, [*clocks, *[title] * has_room, task])

    def _alarm(self) -> list[Span]:
        if not alarm.swarming_breed(self.state):
            return []
        level = alarm.level(self.state)
        ink = "bad bold reverse" if alarm.FULL - level < _WARN_WITHIN else "bold"
        return [("Alarm ", "muted"), (f"{level}/{alarm.FULL}", ink), ("  ", "")]

    def _notes(self, room: int) -> list[Span]:
        condition = self.state.contract.condition
        has_lost_air = not self.state.has_air and condition != "vacuum"
        notes = [condition] * (condition != "normal") + ["no air"] * has_lost_air
        days = f"  {self.days_left}" * bool(self.days_left)
        # Short of room, "partial darkness" would not be true as "darkness", nor "no air" as "air".
        words = first_that_fits(room - len(days), ", ".join(notes), *reversed(notes), "")
        return [(sentence(words), "east"), (days, "muted")]
