"""The pane for a rival's remark, which takes some of the log's room while it is shown."""

from textual.geometry import Region

from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.widgets.art import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, portrait
from tui_salvage.ui.widgets.canvas import Canvas, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.remarks import Remark

_FACE_WIDTH, _FACE_HEIGHT = PORTRAIT_WIDTH + 3, PORTRAIT_HEIGHT + 1
_LEAST_WORDS_WIDTH, _LEAST_LOG_HEIGHT = 16, 3


def _words(remark: Remark, width: int) -> list[str]:
    return wrap(f'"{remark.text}"', width)


def share_with_log(area: Region, remark: Remark | None) -> tuple[Region, Region]:
    """Split an area between the log and a remark, which gets room for face and words, words, or none."""
    if remark and area:
        spare = area.height - _LEAST_LOG_HEIGHT
        if spare >= _FACE_HEIGHT and area.width > _FACE_WIDTH + _LEAST_WORDS_WIDTH:
            speaker, log = area.split_horizontal(_FACE_HEIGHT)
            return log, speaker
        if spare >= (height := 1 + len(_words(remark, area.width - 3))):
            return area.split_horizontal(-height)
    return area, Region()


class Speaker(Picture):
    remark: Remark | None = None

    def __init__(self, cast: Cast) -> None:
        super().__init__()
        self.cast = cast

    def draw(self, canvas: Canvas) -> None:
        if not self.remark:
            return
        ink, x = SEAT_INKS[self.remark.seat], 2
        canvas.rule(0, (self.cast.names[self.remark.seat], f"{ink} bold"))
        if canvas.height >= _FACE_HEIGHT:
            portrait(self.remark.speaker).draw(canvas, 2, 1, ink)
            x = _FACE_WIDTH
        elif self.region.x:
            canvas.divider("├")
        rows = _words(self.remark, canvas.width - x - 1)
        for y, row in enumerate(rows, 1 + (canvas.height - 1 - len(rows)) // 2):
            canvas.put(x, y, row, ink)
