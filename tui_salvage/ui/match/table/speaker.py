"""The rival's portrait, which borrows some of the log's room while a remark stands."""

from textual.geometry import Region

from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.widgets.art import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, portrait
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.remarks import Remark

FACE_WIDTH, _HEIGHT = PORTRAIT_WIDTH + 2, PORTRAIT_HEIGHT + 1
_LOG_WIDTH, _LOG_HEIGHT = 28, 6
"""The least that the log keeps."""


def share_with_log(area: Region, is_speaking: bool) -> tuple[Region, Region]:
    """The areas of the log and the speaker, who gets room for face and words, for the face, or none."""
    if is_speaking and area.height >= _HEIGHT + _LOG_HEIGHT:
        speaker, log = area.split_horizontal(_HEIGHT)
        return log, speaker
    if is_speaking and area.height >= _HEIGHT and area.width >= FACE_WIDTH + _LOG_WIDTH:
        return area.split_vertical(-FACE_WIDTH)
    return area, Region()


class Speaker(Picture):
    remark: Remark | None = None

    def __init__(self, cast: Cast) -> None:
        super().__init__()
        self.cast = cast

    def draw(self, canvas: Canvas) -> None:
        if not self.remark:
            return
        ink = SEAT_INKS[self.remark.seat]
        canvas.rule(0, (self.cast.names[self.remark.seat], f"{ink} bold"))
        portrait(self.remark.speaker).draw(canvas, 1, 1, ink)
        if canvas.width > FACE_WIDTH:
            words = Region(FACE_WIDTH + 1, 3, canvas.width - FACE_WIDTH - 2, 3)
            canvas.paragraph(words, f'"{self.remark.text}"', ink)
