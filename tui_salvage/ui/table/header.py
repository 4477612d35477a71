"""The countdown, the three races, the alert when a side can win, and what the rival just did."""

from collections.abc import Sequence
from math import hypot

from rich.cells import cell_len
from textual.geometry import Region

from tui_salvage.engine import other
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.score import score
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.table.pane import Pane
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, fit, span_width
from tui_salvage.words.match.digest import digests, latest_turns
from tui_salvage.words.match.inspection import Races
from tui_salvage.words.match.remarks import Remark
from tui_salvage.words.names import Line

ROOMY, TALLEST = 4, 5
"""The heights of a header with the sun in it."""


class Header(Pane):
    days_left = ""
    """The days left in words, if the match is part of a campaign."""

    _remark: Remark | None = None
    log_lines: Sequence[Line] = ()
    """The log from which the rival's latest turn is summed up."""

    def quote(self, remark: Remark | None) -> None:
        """Show what a rival has said or, with None, take it away."""
        self._remark = remark
        self.redraw()

    @property
    def _progress(self) -> float:
        return self.frame.state.round / self.frame.state.components.rounds

    def draw(self, canvas: Canvas) -> None:
        canvas.spot(Region(0, 0, canvas.width, canvas.height), Races())
        if canvas.height >= ROOMY:
            self._draw_roomy(canvas)
            return
        x, standings = canvas.spans(1, 0, self._clock()), self._standings()
        end, last = canvas.width - 1 - span_width(standings), canvas.width - 1
        if canvas.height > 1:
            after = canvas.spans(1, 1, self._recap(last - 1))
            canvas.right(last, 1, *self._quote(last - after - 2))
            x = canvas.spans(x, 0, self._alert(last - x) or self._round_bar(end - x))
        elif not self.lit:
            x = self._draw_news(canvas, x, end)
        # The standings give way to news that cannot be shortened: the dashboards and the camps show them too.
        if x <= end:
            canvas.right(last, 0, *standings)

    def _draw_news(self, canvas: Canvas, start: int, end: int) -> int:
        """Draw the alert, rival's turn and remark on one row, or else the round bar. Returns the end."""
        x, last = start, canvas.width - 1
        shortest = span_width(self._recap(0))
        if alert := self._alert(last - x):
            x = canvas.spans(x, 0, alert) + 1
        if x + shortest <= last and (recap := self._recap((end if x + shortest <= end else last) - x)):
            x = canvas.spans(x, 0, recap) + 1
        x = canvas.spans(x, 0, self._quote(last - x))
        return x - 1 if x > start else canvas.spans(x, 0, self._round_bar(end - x))

    def _draw_roomy(self, canvas: Canvas) -> None:
        sun = Region(1, 0, 2 * canvas.height + 8, canvas.height)
        draw_sun(canvas, sun, self._progress)
        x, top = sun.right + 2, canvas.height - ROOMY
        canvas.right(canvas.width - 1, top, *self._standings())
        room = canvas.width - 1 - span_width(self._standings()) - x
        after = canvas.spans(x, top, self._clock())
        canvas.spans(after, top, self._round_bar(x + room - after))
        canvas.spans(x, top + 1, self._alert(canvas.width - 1 - x))
        canvas.spans(x, top + 2, self._recap(canvas.width - 1 - x))
        canvas.spans(x, top + 3, self._quote(canvas.width - 1 - x))

    def _clock(self) -> list[Span]:
        state = self.frame.state
        rounds = f"/{state.components.rounds}" + f", {self.days_left}" * bool(self.days_left)
        return [("Round ", "muted"), (str(state.round), "bold"), (f"{rounds} ", "muted")]

    def _round_bar(self, room: int) -> list[Span]:
        """A progress bar with a mark for each round, or nothing if they do not all fit."""
        state, ink = self.frame.state, sun_ink(self._progress)
        rounds = state.components.rounds
        if rounds > room or self.is_lean:
            return []
        return [("━" * (state.round - 1), ink), ("●", f"{ink} bold"), ("─" * (rounds - state.round), "line")]

    def _alert(self, width: int) -> list[Span]:
        alerts = self.frame.alerts
        if not alerts:
            return []
        text = "; ".join(alert.text for alert in alerts)
        text = text if len(text) + 4 <= width or len(alerts) == 1 else "Either side can win"
        is_good = all(alert.seat == self.cast.you for alert in alerts)
        return [(f" ! {fit(text, width - 4)} ", f"{'good' if is_good else 'bad'} bold reverse")]

    def _recap(self, width: int) -> list[Span]:
        """The rival's latest turn as fully as it fits. A width of 0 asks for its shortest whole form."""
        # With no one person to address, the rival is whoever is not to decide.
        seat = other(self.frame.state.actor if self.cast.you is None else self.cast.you)
        forms = next(
            (digests(lines) for turn, lines in latest_turns(self.log_lines) if turn.seat == seat), None
        )
        if not forms:
            return []
        name = f"{ARROWS[seat]} {self.cast.names[seat]}: "
        if cell_len(name + forms[-1]) > width:
            name = f"{ARROWS[seat]} "
        text = first_that_fits(width - cell_len(name), *forms) if width else forms[-1]
        return [(name, f"{SEAT_INKS[seat]} bold"), (text, "")]

    def _quote(self, width: int) -> list[Span]:
        """The whole remark after its speaker's name or arrow, or nothing if it does not fit."""
        if not self._remark:
            return []
        seat, words = self._remark.seat, f' "{self._remark.text}"'
        if cell_len(words) >= width:
            return []
        speaker = first_that_fits(width - cell_len(words), f" {self.cast.names[seat]} ", ARROWS[seat])
        return [(speaker, f"{SEAT_INKS[seat]} bold reverse"), (words, SEAT_INKS[seat])]

    def _standings(self) -> list[Span]:
        state, spans = self.frame.state, list[Span]()
        races = {
            "Cells": [len(mech.cells) for mech in state.mechs],
            "Raids": [mech.base_damage for mech in reversed(state.mechs)],
            "Points": [score(state, seat).total for seat in SEATS],
        }
        for race, (west, east) in races.items():
            spans += [
                (f"  {race} ", "accent bold" if self.lit else "muted"),
                (str(west), f"{SEAT_INKS[0]} bold"),
            ]
            spans += [(":", "muted"), (str(east), f"{SEAT_INKS[1]} bold")]
        return spans


_INKS = ("yellow", "accent", "east", "bad")
_RADII = (2.0, 2.6, 3.0, 3.6, 4.0, 4.6, 5.0)
"""In pixels, of which a cell is one wide and two high. At radii between these a disc looks square."""


def sun_ink(burnt: float) -> str:
    """The sun's colour when this share of the game, from 0 to 1, has gone."""
    return _INKS[int(burnt**2 * (len(_INKS) - 0.01))]


def draw_sun(canvas: Canvas, area: Region, burnt: float) -> None:
    """Draw the sun as a disc with rays. By the last round it fills the area's height."""
    ink = sun_ink(burnt)
    radii = [radius for radius in _RADII if radius <= area.height]
    radius = radii[int(burnt * (len(radii) - 0.01))]
    centre = area.x + area.width // 2
    for row in range(area.height):
        above = area.height - 2 * row - 1
        blocks = ""
        for across in range(area.width // 2):
            upper, lower = (hypot(across + 0.5, above + half) < radius for half in (0.5, -0.5))
            blocks += " ▀▄█"[upper + 2 * lower]
        blocks = blocks.rstrip()
        right, left = _rays(above, area.height, burnt)
        gap = " " * max(1, round(radius) - len(blocks))
        canvas.put(centre, area.y + row, (blocks + gap + right)[: area.width // 2], ink)
        canvas.right(centre, area.y + row, ((blocks + gap + left)[: area.width // 2][::-1], ink))


def _rays(above: int, height: int, burnt: float) -> tuple[str, str]:
    """The rays to the right and to the left of the row that is so many pixels above the middle."""
    if abs(above) == height - 1:
        return ("╱", "╲") if above > 0 else ("╲", "╱")
    level = "─" * (1 + int(2 * burnt)) if abs(above) <= 1 else ""
    return level, level
