"""The ending's picture, with the rival and its last word beside it."""

from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.widgets.art import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, portrait
from tui_salvage.ui.widgets.canvas import Canvas, wrap
from tui_salvage.ui.widgets.finale import Finale, Tableau
from tui_salvage.words.match.remarks import Remark

_WIDTH = 26


class FinaleWithLastWord(Finale):
    def __init__(self, ending: Tableau, ink: str, remark: Remark | None) -> None:
        super().__init__(ending, ink)
        self.remark = remark

    def draw(self, canvas: Canvas) -> None:
        if not self.remark:
            super().draw(canvas)
            return
        x, ink = canvas.width - _WIDTH, SEAT_INKS[self.remark.seat]
        self.draw_scene(canvas, x)
        portrait(self.remark.speaker).draw(canvas, x + (_WIDTH - PORTRAIT_WIDTH) // 2, 0, ink)
        for y, line in enumerate(wrap(f'"{self.remark.text}"', _WIDTH), start=PORTRAIT_HEIGHT + 1):
            canvas.centre(x, y, _WIDTH, (line, ink))
