"""The footer: the keys that work now, each of which can also be clicked."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture


class Hint(NamedTuple):
    keys: str
    does: str
    action: str = ""
    """The screen's action that a click runs."""


class KeyBar(Picture):
    def __init__(self, *hints: Hint) -> None:
        super().__init__()
        self.hints: Sequence[Hint] = hints

    def show(self, hints: Sequence[Hint]) -> None:
        self.hints = hints
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        words = sum(len(hint.keys) + 1 + len(hint.does) for hint in self.hints)
        gap = max(1, min(3, (canvas.width - 1 - words) // max(1, len(self.hints) - 1)))
        x = 1
        for hint in self.hints:
            end = canvas.spans(x, 0, ((hint.keys, "accent bold"), (f" {hint.does}", "")))
            canvas.spot(Region(x, 0, end - x, 1), hint)
            x = end + gap

    async def on_picture_clicked(self, message: Picture.Clicked) -> None:
        message.stop()
        if isinstance(message.target, Hint) and message.target.action:
            await self.screen.run_action(message.target.action)
