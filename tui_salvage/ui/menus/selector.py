"""One row of a form: a label, and values to choose between."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from tui_salvage.ui.canvas import Canvas, fit
from tui_salvage.ui.picture import Picture

LABEL_WIDTH = 10


class Selector(Picture, can_focus=True):
    """`notes` maps each value to a line about it, shown while it is chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "turn(-1)"), Binding("right,space", "turn(1)")]

    @dataclass
    class Changed(Message):
        selector: "Selector"

    def __init__(self, label: str, notes: Mapping[str, str], value: str) -> None:
        super().__init__(id=label.lower())
        self.label, self.notes, self.value = label, notes, value

    def choose(self, value: str) -> None:
        self.value = value
        self.redraw()
        self.post_message(self.Changed(self))

    def action_turn(self, by: int) -> None:
        values = list(self.notes)
        self.choose(values[(values.index(self.value) + by) % len(values)])

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        message.stop()
        if isinstance(message.target, str):
            self.choose(message.target)

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        canvas.put(
            0, 0, f"{'►' if self.has_focus else ' '} {self.label}", "accent bold" if self.has_focus else ""
        )
        x = LABEL_WIDTH
        for value in self.notes:
            if value == self.value:
                end = canvas.put(
                    x, 0, f"[{value}]", "accent bold reverse" if self.has_focus else "accent bold"
                )
            else:
                end = canvas.put(x, 0, f" {value} ")
            canvas.spot(Region(x, 0, end - x, 1), value)
            x = end + 1
        canvas.put(LABEL_WIDTH + 1, 1, fit(self.notes[self.value], canvas.width - LABEL_WIDTH - 1), "muted")
