"""A screen of rows to fill in, which the arrows move between."""

from collections.abc import Mapping
from dataclasses import dataclass

from textual.binding import Binding
from textual.geometry import Region
from textual.message import Message

from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.widgets.canvas import Canvas, fit
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.ui.widgets.rows import cycled

LABEL_WIDTH = 11


class FormScreen(SalvageScreen[None]):
    AUTO_FOCUS = "Selector"
    BINDINGS = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next", "row", key_display="↑↓"),
        Binding("enter", "submit"),
    ]

    def action_submit(self) -> None:
        self.dismiss()

    def value_of(self, label: str) -> str:
        return self.query_one(f"#{label}", Selector).value


class Submit(Picture, can_focus=True):
    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = label

    def draw(self, canvas: Canvas) -> None:
        canvas.put(0, 0, "►" if self.has_focus else "", "accent bold")
        ink = "accent bold reverse" if self.has_focus else "bold"
        end = canvas.put(LABEL_WIDTH, 0, f"[ {self.label} ]", ink)
        canvas.spot(Region(LABEL_WIDTH, 0, end - LABEL_WIDTH, 1), self.label)

    async def on_picture_clicked(self, message: Picture.Clicked) -> None:
        if message.target:
            await self.screen.run_action("submit")


class Selector(Picture, can_focus=True):
    """A form's row for choosing one value. Unlike a `Select`, it shows them all.

    `notes` maps each value to a line about it, shown while it is chosen.
    """

    BINDINGS = [
        Binding("left", "turn(-1)"),
        Binding("right,space", "turn(1)", "change", key_display="←→"),
    ]

    @dataclass
    class Changed(Message):
        selector: "Selector"

    def __init__(self, label: str, notes: Mapping[str, str], value: str, id: str | None = None) -> None:
        super().__init__(id=id or label.lower())
        self.label, self.notes, self.value = label, notes, value

    def choose(self, value: str) -> None:
        self.value = value
        self.redraw()
        self.post_message(self.Changed(self))

    def action_turn(self, by: int) -> None:
        self.choose(cycled(self.notes, self.value, by))

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        message.stop()
        if isinstance(message.target, str):
            self.choose(message.target)

    def draw(self, canvas: Canvas) -> None:
        canvas.put(0, 0, f"{' ►'[self.has_focus]} {self.label}", "accent bold" * self.has_focus)
        ink = "accent bold reverse" if self.has_focus else "accent bold"
        canvas.tabs(LABEL_WIDTH, 0, {value: value for value in self.notes}, self.value, ink)
        canvas.put(LABEL_WIDTH + 1, 1, fit(self.notes[self.value], canvas.width - LABEL_WIDTH - 1), "muted")
