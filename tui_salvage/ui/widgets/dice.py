"""A thrown die or coin, drawn in a box or in its own shape."""

from typing import NamedTuple

from textual.geometry import Region

from tui_salvage.ui.widgets.art import DIE_HEIGHT, DIE_WIDTH, draw_shape
from tui_salvage.ui.widgets.canvas import Canvas

BOX_WIDTH, BOX_HEIGHT = 6, 3


class Piece(NamedTuple):
    name: str
    face: str
    sides: int = 0
    note: str = ""


def piece_height(shaped: bool) -> int:
    return DIE_HEIGHT + 2 if shaped else BOX_HEIGHT


def draw_piece(
    canvas: Canvas, x: int, y: int, piece: Piece, ink: str, is_tumbling: bool, shaped: bool
) -> int:
    """Draw a piece in its own shape or in a small box, and return the column after it."""
    face_ink = "muted" if is_tumbling else "bold"
    if shaped:
        shape = f"d{piece.sides}" if piece.sides else piece.name
        draw_shape(canvas, x, y + 1, shape, piece.face, ink, face_ink)
        caption = (piece.name, ink), (piece.note and f" {piece.note}", "muted")
        canvas.centre(x, y + DIE_HEIGHT + 1, DIE_WIDTH, *caption)
        return x + DIE_WIDTH + 1
    canvas.box(Region(x, y, BOX_WIDTH, BOX_HEIGHT), ink=ink)
    for row, span in enumerate(((piece.note, "muted"), (piece.face.rjust(2), face_ink), (piece.name, ink))):
        canvas.centre(x, y + row, BOX_WIDTH, span)
    return x + BOX_WIDTH
