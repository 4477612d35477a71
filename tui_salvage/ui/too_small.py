"""Covers the game while the terminal is too small for it. Play waits underneath."""

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import ModalScreen

from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture

LEAST = Size(80, 24)


def is_too_small(size: Size) -> bool:
    return size.width < LEAST.width or size.height < LEAST.height


class Notice(Picture):
    def draw(self, canvas: Canvas) -> None:
        text = (
            f"Needs {LEAST.width}x{LEAST.height}; this is {canvas.width}x{canvas.height}. "
            "Enlarge the window to go on, or press Ctrl+C and use --plain. Nothing is lost."
        )
        canvas.paragraph(Region(0, 0, canvas.width, canvas.height), text, "accent bold")


class TooSmallScreen(ModalScreen[None]):
    def compose(self) -> ComposeResult:
        yield Notice()
