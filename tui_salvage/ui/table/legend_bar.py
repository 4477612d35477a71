"""The footer of a table, which also explains the marks while reach is shown."""

from tui_salvage.engine import State
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.lookahead import meeting_odds
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.table.overlay import Overlay, reach_mark
from tui_salvage.ui.widgets.canvas import Canvas, Span, span_width
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.words.match.names import Cast
from tui_salvage.words.names import percent


class LegendBar(KeyBar):
    def __init__(self, overlay: Overlay, cast: Cast) -> None:
        super().__init__()
        self._overlay, self._cast = overlay, cast

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._overlay.is_on and (state := self._overlay.state):
            room = canvas.width - len("".join(canvas.chars[0]).rstrip()) - 3
            canvas.right(canvas.width - 1, 0, *_legend(state, self._cast, room))


def _legend(state: State, cast: Cast, width: int) -> list[Span]:
    """What the marks mean, and each side's chance as the attacker, as fully as the width allows."""
    if state.result:
        return []
    odds = {seat: meeting_odds(state, seat) for seat in SEATS}
    chances = {seat: "no clash" if chance is None else percent(chance) for seat, chance in odds.items()}

    def sides(is_named: bool) -> list[Span]:
        return [
            (f" {ARROWS[seat]}{f'{cast.names[seat]} ' * is_named}{chances[seat]}", f"{SEAT_INKS[seat]} bold")
            for seat in SEATS
        ]

    key = [reach_mark(0, 1, False), reach_mark(1, 2, False), (" turns away", "muted")]
    collapse = [("  !", "bold"), (" collapses there", "muted")]
    versions = (
        [*key, *collapse, ("   To win a clash now, attacking:", "muted"), *sides(True)],
        [*key, ("   To win a clash, attacking:", "muted"), *sides(True)],
        [*key, ("  Clash as attacker:", "muted"), *sides(False)],
        [key[0], (" turns", "muted"), ("  Clash as attacker:", "muted"), *sides(False)],
        [("Clash as attacker:", "muted"), *sides(False)],
    )
    return next((spans for spans in versions if span_width(spans) <= width), versions[-1])
