"""An ending's picture, which plays once."""

from typing import Literal

from tui_salvage.engine.state import Ending
from tui_salvage.ui.widgets.art import ENDING_FRAMES, art
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture

Tableau = Literal[Ending, "haul", "cores"]
"""An ending's picture: "cells" is a launch, "count" the sun going out. "cores" and "haul" show neither."""


class Finale(Picture):
    DEFAULT_CSS = "Finale { height: 10; }"

    scene = ENDING_FRAMES

    def __init__(self, ending: Tableau, ink: str, pace: float) -> None:
        super().__init__()
        self.ending, self.ink, self.pace = ending, ink, pace

    def on_mount(self) -> None:
        if self.pace:
            self.scene = 1
            self.set_interval(0.45 * self.pace, self.next_scene, repeat=ENDING_FRAMES - 2)

    def next_scene(self, by: int = 1) -> None:
        self.scene = min(ENDING_FRAMES, self.scene + by)
        self.redraw()

    def skip(self) -> None:
        self.next_scene(ENDING_FRAMES)

    def draw(self, canvas: Canvas) -> None:
        self.draw_scene(canvas, canvas.width)

    def draw_scene(self, canvas: Canvas, width: int) -> None:
        """Draw the picture in the middle of the first `width` columns."""
        picture = art(f"endings/{self.ending}-{self.scene}")
        picture.draw(canvas, (width - picture.width) // 2, 0, self.ink)
