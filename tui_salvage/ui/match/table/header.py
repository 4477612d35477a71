"""The countdown, the three races, and the alert when a side can win."""

from math import sqrt

from textual.geometry import Region

from tui_salvage.engine import State
from tui_salvage.engine.board import CELLS, SEATS
from tui_salvage.engine.score import score
from tui_salvage.ui.match.table.pane import Pane
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, fit, span_width
from tui_salvage.words.match.inspection import Races
from tui_salvage.words.match.remarks import Remark

_SUN_INKS = ("yellow", "accent", "east", "bad")
_SUN_GLYPHS = "·•●●"
_RACE_BAR = 6


def races(state: State) -> dict[str, tuple[list[int], int]]:
    """For each win, both seats' standing and what fills the bar."""
    points = [score(state, seat).total for seat in SEATS]
    return {
        "Cells": ([len(mech.cells) for mech in state.mechs], len(CELLS)),
        "Raids": ([mech.base_damage for mech in reversed(state.mechs)], state.components.base_track),
        "Points": (points, max(_RACE_BAR, *points)),
    }


class Header(Pane):
    is_animated = True

    remark: Remark | None = None
    """What a rival has just said, on a table with no other room for it."""

    @property
    def _burnt(self) -> float:
        return self.frame.state.round / self.frame.state.components.rounds

    @property
    def _heat(self) -> int:
        return int(self._burnt**2 * (len(_SUN_INKS) - 0.01))

    def draw(self, canvas: Canvas) -> None:
        canvas.spot(Region(0, 0, canvas.width, canvas.height), Races())
        state = self.frame.state
        clock = [("Round ", "muted"), (str(state.round), "bold"), (f"/{state.components.rounds} ", "muted")]
        if canvas.height == 1:
            self._draw_line(canvas, canvas.spans(1, 0, clock))
            return
        canvas.spans(1, 1, clock)
        right = self._draw_races(canvas)
        self._draw_sun(canvas, 16, right - 1)
        canvas.spans(1, 0, self._quote(right - 2) or [("S A L V A G E", "accent bold")])
        left = state.components.rounds - state.round + 1
        canvas.spans(1, 2, self._alert(right - 2) or [(f"Sun goes in {left}", "muted")])

    def _alert(self, width: int) -> list[Span]:
        alerts = self.frame.alerts
        if not alerts:
            return []
        text = "; ".join(alert.text for alert in alerts)
        text = text if len(text) + 4 <= width or len(alerts) == 1 else "Either side can win"
        is_good = all(alert.seat == self.cast.you for alert in alerts)
        return [(f" ! {fit(text, width - 4)} ", f"{'good' if is_good else 'bad'} bold reverse")]

    def _quote(self, width: int) -> list[Span]:
        """The remark after its speaker's name or, with less room, after the speaker's arrow."""
        if not self.remark:
            return []
        seat, words = self.remark.seat, f' "{self.remark.text}"'
        speaker = first_that_fits(max(1, width - len(words)), f" {self.cast.names[seat]} ", ARROWS[seat])
        words = fit(words, width - len(speaker))
        return [(speaker, f"{SEAT_INKS[seat]} bold reverse"), (words, SEAT_INKS[seat])]

    def _draw_line(self, canvas: Canvas, x: int) -> None:
        standings: list[Span] = []
        for race, ((west, east), _) in races(self.frame.state).items():
            standings += [(f"  {race} ", "muted"), (str(west), f"{SEAT_INKS[0]} bold")]
            standings += [(":", "muted"), (str(east), f"{SEAT_INKS[1]} bold")]
        end = canvas.width - span_width(standings)
        if self.remark:
            if alert := self._alert(canvas.width - x):
                x = canvas.spans(x, 0, alert) + 1
            x = canvas.spans(x, 0, self._quote(canvas.width - x))
        else:
            canvas.spans(x, 0, self._alert(end - x) or self._fuse(min(48, end - x - 2)))
        # The standings give way to a long remark: the dashboards and the camps show them too.
        if x < end:
            canvas.right(canvas.width - 1, 0, *standings)

    def _fuse(self, length: int) -> list[Span]:
        lit, ink = round(length * self._burnt), _SUN_INKS[self._heat]
        return [("━" * lit, ink), (_SUN_GLYPHS[self._heat], f"{ink} bold"), ("─" * (length - lit), "line")]

    def _draw_races(self, canvas: Canvas) -> int:
        """Each race as two bars that grow towards each other. Returns the column where they start."""
        left = canvas.width - 2 * _RACE_BAR - 21
        for y, (race, (standing, full)) in enumerate(races(self.frame.state).items()):
            length = min(full, _RACE_BAR)
            west, east = (
                [
                    ("■" * (lit := max(0, value) * length // full), SEAT_INKS[seat]),
                    ("·" * (length - lit), "line"),
                ]
                for seat, value in enumerate(standing)
            )
            middle = left + 5 + _RACE_BAR
            canvas.put(left, y, f"{ARROWS[0]}{standing[0]:>3}", f"{SEAT_INKS[0]} bold")
            canvas.right(middle, y, *west)
            canvas.centre(middle, y, 8, (race, "muted"))
            canvas.spans(middle + 8, y, reversed(east))
            canvas.right(canvas.width - 3, y, (f"{standing[1]:<3}{ARROWS[1]}", f"{SEAT_INKS[1]} bold"))
        return left

    def _draw_sun(self, canvas: Canvas, left: int, right: int) -> None:
        """A disc that swells with the rounds, until only its lower edge fits."""
        centre, tall = (left + right) // 2, 2 * canvas.height
        radius = 2.4 + 22 * self._burnt**3 + 4 * self._burnt
        middle = min(tall / 2, tall - radius)
        for x in range(left, right):
            half = sqrt(max(0.0, radius**2 - (x + 0.5 - centre) ** 2))
            for y in range(canvas.height):
                upper, lower = (abs(row + 0.5 - middle) < half for row in (2 * y, 2 * y + 1))
                if upper or lower:
                    canvas.put(x, y, " ▀▄█"[upper + 2 * lower], _SUN_INKS[self._heat])
