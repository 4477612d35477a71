"""The countdown, the three races, the alert when a side can win, and what the rival just did."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from tui_salvage.engine import Seat, State, other
from tui_salvage.engine.board import CELLS, SEATS
from tui_salvage.engine.score import score
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.table.pane import Pane
from tui_salvage.ui.table.sun import draw_sun, sun_ink
from tui_salvage.ui.widgets.canvas import Canvas, Span, first_that_fits, fit, span_width
from tui_salvage.words.match.digest import digests, latest_turns
from tui_salvage.words.match.inspection import Races, Subject
from tui_salvage.words.match.remarks import Remark
from tui_salvage.words.names import Line, counted

ROOMY, TALLEST = 4, 5
"""The heights of a header with the sun in it."""


def races(state: State) -> dict[str, tuple[list[int], int | None]]:
    """For each way to win, both seats' standing and the number that wins at once, if there is one."""
    return {
        "Cells": ([len(mech.cells) for mech in state.mechs], len(CELLS)),
        "Raids": ([mech.base_damage for mech in reversed(state.mechs)], state.components.base_track),
        "Points": ([score(state, seat).total for seat in SEATS], None),
    }


class Header(Pane):
    is_animated = True

    is_last_day = True
    """Whether the sun goes when the match ends. In a campaign it shines on."""
    days_left = ""
    """The days left in words, if the match is part of a campaign."""

    _remark: Remark | None = None
    _log: Sequence[Line] = ()

    def quote(self, remark: Remark | None) -> None:
        """Show what a rival has said, on a table with no other room for it."""
        if remark != self._remark:
            self._remark = remark
            self.redraw()

    def recap(self, log: Sequence[Line]) -> None:
        """Set the log from which the rival's latest turn is summed up."""
        self._log = log
        self.redraw()

    def shows(self, subject: Subject) -> bool:
        return subject == Races()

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
        state, sun = self.frame.state, Region(1, 0, 2 * canvas.height + 8, canvas.height)
        draw_sun(canvas, sun, self._progress)
        x, top = sun.right + 2, canvas.height - ROOMY
        room = self._draw_races(canvas, top) - 2 - x
        after = canvas.spans(x, top, self._clock())
        canvas.spans(after, top, self._round_bar(x + room - after))
        left = state.components.rounds - state.round + 1
        ending = "The sun goes" if self.is_last_day else "The match ends"
        countdown = [(fit(f"{ending} in {counted(left, 'round')}", room), "muted")]
        canvas.spans(x, top + 1, self._alert(canvas.width - 1 - x) or countdown)
        recap = self._recap(canvas.width - 1 - x)
        canvas.spans(x, top + 3, recap or self._quote(canvas.width - 1 - x))
        canvas.spans(x, top + 2, self._quote(room) if recap else [])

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
        forms = next((digests(lines) for turn, lines in latest_turns(self._log) if turn.seat == seat), None)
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
        spans: list[Span] = []
        for race, ((west, east), _) in races(self.frame.state).items():
            spans += [("  ", ""), (f"{race} ", "accent bold" if self.lit else "muted")]
            spans += [
                (str(west), f"{SEAT_INKS[0]} bold"),
                (":", "muted"),
                (str(east), f"{SEAT_INKS[1]} bold"),
            ]
        return spans

    def _draw_races(self, canvas: Canvas, top: int) -> int:
        """Draw each race as two tracks that run towards each other. Returns their first column."""
        table = races(self.frame.state)
        track = max(goal or 0 for _, goal in table.values())
        left = canvas.width - 2 * track - 21
        middle = left + 5 + track
        for y, (race, (standing, goal)) in enumerate(table.items(), top):
            west, east = (_track(seat, standing, goal) for seat in SEATS)
            canvas.put(left, y, f"{ARROWS[0]}{standing[0]:>3}", f"{SEAT_INKS[0]} bold")
            canvas.right(middle, y, *west)
            canvas.centre(middle, y, 8, (race, "accent bold" if self.lit else "muted"))
            canvas.spans(middle + 8, y, reversed(east))
            canvas.right(canvas.width - 3, y, (f"{standing[1]:<3}{ARROWS[1]}", f"{SEAT_INKS[1]} bold"))
        return left


def _track(seat: Seat, standing: Sequence[int], goal: int | None) -> list[Span]:
    """A mark for each step to the goal. A race with no goal shows who leads."""
    if goal is None:
        return [("▲" if standing[seat] > min(standing) else "", SEAT_INKS[seat])]
    return [("■" * standing[seat], SEAT_INKS[seat]), ("·" * (goal - standing[seat]), "line")]
