"""The rivals as the menus show them: their faces on the new-game form, and their board in the record."""

from collections.abc import Sequence

from textual.geometry import Region

from tui_salvage.ai.levels import LEVELS, STYLES, level_and_style, styled
from tui_salvage.record.games import Record
from tui_salvage.record.rivals import board_of_rivals, next_challenge
from tui_salvage.ui.palette import SEAT_INKS
from tui_salvage.ui.widgets.art import portrait
from tui_salvage.ui.widgets.canvas import Canvas, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words import record as words
from tui_salvage.words.match.characters import character
from tui_salvage.words.match.names import call_sign
from tui_salvage.words.names import listed

RANDOM = "random"
"""In place of a style: the seed picks one."""

_FACE_WIDTH, _FACE_HEIGHT = 14, 6


def draw_face(canvas: Canvas, x: int, y: int, rival: str, ink: str) -> None:
    if known := character(rival):
        portrait(known).draw(canvas, x, y, ink)


def _about(rival: str) -> str:
    return known.about if (known := character(rival)) else ""


class LineUp(Picture):
    """The portraits of the rival to be played, or of two to watch. A rival's style may be RANDOM."""

    rivals: Sequence[str] = ()
    ink = "east"

    def draw(self, canvas: Canvas) -> None:
        if len(self.rivals) != 1:
            for seat, rival in enumerate(self.rivals):
                width = canvas.width // 2
                self._introduce(canvas, Region(2 + seat * width, 0, width - 2, 6), rival, SEAT_INKS[seat])
            return
        level, style = level_and_style(self.rivals[0])
        if style != RANDOM:
            self._introduce(canvas, Region(12, 0, 56, 6), self.rivals[0], self.ink)
            return
        for number, style in enumerate(STYLES):
            x, rival = 2 + number * (canvas.width // len(STYLES)), styled(level, style)
            draw_face(canvas, x, 0, rival, self.ink)
            canvas.put(x + _FACE_WIDTH + 1, 2, call_sign(rival), f"{self.ink} bold")
            canvas.put(x + _FACE_WIDTH + 1, 3, style, "muted")

    def _introduce(self, canvas: Canvas, area: Region, rival: str, ink: str) -> None:
        level, style = level_and_style(rival)
        if style == RANDOM:
            canvas.box(Region(area.x + 1, 0, _FACE_WIDTH - 2, _FACE_HEIGHT - 1))
            canvas.centre(area.x, 2, _FACE_WIDTH, ("?", f"{ink} bold"))
            names = [call_sign(styled(level, one)) for one in STYLES]
            name, about = f"Any {level}", f"{listed(names, 'or')}."
        else:
            draw_face(canvas, area.x, 0, rival, ink)
            name, about = call_sign(rival), _about(rival)
        x = area.x + _FACE_WIDTH + 2
        canvas.put(x, 1, name, f"{ink} bold")
        canvas.paragraph(Region(x, 2, area.right - x, _FACE_HEIGHT - 2), about)


class RivalsBoard(Picture):
    """The table of wins against each rival, with the portrait of the next one to try."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record.part(is_rated=True)
        self.board = board_of_rivals(record.games)
        self.challenge = next_challenge(record.games)

    def draw(self, canvas: Canvas) -> None:
        headings, *rows = words.board_rows(self.board)
        is_roomy = canvas.height >= len(rows) + len(LEVELS) + 5
        right = canvas.put(2, 0, "".join(headings), "accent bold")
        y = 0
        for tally, row in zip(self.board, rows, strict=True):
            starts_level = not level_and_style(tally.rival)[1]
            y += 1 + (is_roomy and starts_level and y > 0)
            is_next = self.challenge is not None and tally.rival == self.challenge.rival
            ink = "accent bold" if is_next else "" if tally.won else "muted"
            x = canvas.put(2, y, row[0], "bold")
            canvas.put(x - 2, y, "►" * is_next, ink)
            canvas.spans(x, y, ((cell, "good bold" if "[x]" in cell else ink) for cell in row[1:]))
        y += 1 + is_roomy
        canvas.put(2, y, words.challenge_line(self.challenge), "accent bold")
        canvas.put(2, y + 1, f"{words.board_progress(self.board)} {words.rating_line(self.record.games)}.")
        canvas.put(2, y + 2, words.abandoned_line(self.record.abandoned))
        if self.challenge:
            self._draw_next(canvas, Region(right, 1, canvas.width - right, y - 1), self.challenge.rival)

    def _draw_next(self, canvas: Canvas, area: Region, rival: str) -> None:
        draw_face(canvas, area.x + (area.width - _FACE_WIDTH) // 2, area.y, rival, "east")
        y = area.y + _FACE_HEIGHT + 1
        canvas.centre(area.x, y, area.width, (call_sign(rival), "east bold"))
        for number, line in enumerate(wrap(_about(rival), min(30, area.width - 2)), start=y + 1):
            canvas.centre(area.x, number, area.width, (line, "muted"))
