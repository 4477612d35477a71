"""The footer of a table. While reach is shown, it explains the marks and says what is left to seed."""

from tui_salvage.engine import State
from tui_salvage.ui.table.overlay import Overlay, reach_mark
from tui_salvage.ui.widgets.canvas import Canvas, Span, spans_that_fit
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.words.match.names import dice_names
from tui_salvage.words.names import counted


class LegendBar(KeyBar):
    def __init__(self, overlay: Overlay) -> None:
        super().__init__()
        self._overlay = overlay

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._overlay.is_on and (state := self._overlay.state):
            room = canvas.width - len("".join(canvas.chars[0]).rstrip()) - 3
            canvas.right(canvas.width - 1, 0, *_legend(state, room))


def _legend(state: State, width: int) -> list[Span]:
    key = [reach_mark(0, 1, False), reach_mark(1, 2, False), (" turns away", "muted")]
    collapse = [("  !", "bold"), (" collapses there", "muted")]
    pieces = f"{dice_names(state.supply) or 'no dice'}, {counted(len(state.chips), 'chip')}"
    supply = [("  To seed: ", "muted"), (pieces, "loot")]
    return spans_that_fit(width, [*key, *collapse, *supply], [*key, *supply], supply)
