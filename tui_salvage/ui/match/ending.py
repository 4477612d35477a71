"""The end of a game: who won and how, and the score sheet."""

import asyncio
from collections.abc import Sequence
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from tui_salvage.engine import State
from tui_salvage.engine.board import SEATS
from tui_salvage.saves.match import HUMAN
from tui_salvage.session.coach import Coach
from tui_salvage.session.match import Session
from tui_salvage.session.news import closing_news, coachs_news, record_news
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.live.outcome import ONWARD, Finale, Leave, OutcomeScreen, Tableau, Ways
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.screen import BACK_KEYS
from tui_salvage.ui.shell import Review
from tui_salvage.ui.widgets.art import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, portrait
from tui_salvage.ui.widgets.canvas import Canvas, fit, wrap
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.ending import explanation, score_sheet, verdict
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.remarks import Remark, fresh_remark

_IN_A_CAMPAIGN: dict[Tableau, Tableau] = {"cells": "cores", "count": "haul"}


def tableau(session: Session) -> Tableau:
    """The ending's picture. In a campaign the sun shines on, and only the crew's own Launch lifts off."""
    result = session.state.result
    assert result is not None
    if session.is_launch and session.header.players[result.winner] == HUMAN:
        return "cells"
    return _IN_A_CAMPAIGN.get(result.by, result.by) if session.is_contract else result.by


class WinnerBanner(Picture):
    def __init__(self, state: State, cast: Cast, marks: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.state, self.cast, self.marks = state, cast, marks

    def draw(self, canvas: Canvas) -> None:
        assert self.state.result is not None
        ink = f"{SEAT_INKS[self.state.result.winner]} bold reverse"
        marks = f" ({', '.join(self.marks)})" * bool(self.marks)
        canvas.centre(0, 0, canvas.width, (f"  {verdict(self.state, self.cast)}  ", ink), (marks, "muted"))
        for y, line in enumerate(wrap(explanation(self.state, self.cast), canvas.width), start=1):
            canvas.centre(0, y, canvas.width, (line, ""))


class NewsLines(Picture):
    """The news at a game's end: the rating, the deal's other side, and the coach's grade if it fits."""

    lines: Sequence[str] = ()
    coach: Sequence[str] = ()

    def draw(self, canvas: Canvas) -> None:
        top = (canvas.height - len(self.lines)) // 2
        for y, line in enumerate(self.lines, start=top):
            ink = "accent bold" if y == top + len(self.lines) - 1 else ""
            is_aside = line.startswith("Not rated")
            canvas.centre(0, y, canvas.width, (fit(line, canvas.width), "muted" if is_aside else ink))
        for line in self.coach:
            canvas.centre(0, top + len(self.lines), canvas.width, (fit(line, canvas.width), "muted"))


class ScoreSheet(WinnerBanner):
    def draw(self, canvas: Canvas) -> None:
        ends = (canvas.width - 11, canvas.width)
        for seat in SEATS:
            name = f"{ARROWS[seat]} {self.cast.names[seat]}"
            canvas.right(ends[seat], 0, (name, f"{SEAT_INKS[seat]} bold"))
        *rows, total = score_sheet(self.state)
        canvas.rule(len(rows) + 1)
        for y, (heading, *points) in (*enumerate(rows, start=1), (len(rows) + 2, total)):
            weight = "bold" if heading == total[0] else ""
            canvas.put(0, y, heading, weight or "muted")
            for seat in SEATS:
                canvas.right(ends[seat], y, (str(points[seat]), weight))


class EndingScreen(OutcomeScreen):
    help_page = "ending"
    BINDINGS = [Binding(BACK_KEYS, "dismiss", "board")]

    def __init__(self, session: Session, coach: Coach, leave: Leave | None = None) -> None:
        super().__init__()
        self.session, self.coach, self.leave = session, coach, leave

    def compose(self) -> ComposeResult:
        state, cast = self.session.state, Cast.of(self.session.header.players)
        with Vertical():
            assert state.result is not None
            yield FinaleWithLastWord(
                tableau(self.session),
                SEAT_INKS[state.result.winner],
                self.app.pace,
                fresh_remark(self.session.steps, cast) if self.app.settings.remarks == "on" else None,
            )
            yield WinnerBanner(state, cast, self.session.marks)
            yield NewsLines()
            with Horizontal():
                yield ScoreSheet(state, cast)
                yield self.menu(self._ways_on())

    def on_mount(self) -> None:
        self.call_after_refresh(self._read_news)

    @work
    async def _read_news(self) -> None:
        """Fill in the news in the background, since that reads every save."""
        news = self.query_one(NewsLines)
        found = await asyncio.to_thread(record_news, self.session)
        news.lines = closing_news(self.session, found)
        news.redraw()
        news.coach = await asyncio.to_thread(coachs_news, self.session, found, self.coach)
        news.redraw()

    def _ways_on(self) -> Ways:
        app, session = self.app, self.session
        again = {
            "Same deal, from the other side": partial(app.play, session.from_the_other_side),
            "Rematch on a new deal": partial(app.play, session.rematch),
        }
        return {
            **({"Copy the result to share": self._share} if session.header.daily else {}),
            **({ONWARD: self.leave} if self.leave else {}),
            "Watch the replay": partial(app.show, session.game),
            "Review: mistakes and luck": partial(app.show, Review(session.game)),
            **({} if self.leave else again),
            "See the final board": self.dismiss,
        }

    def _share(self) -> None:
        self.app.copy_to_clipboard(result := self.session.result_to_share)
        note = "Copied, if your terminal allows it. It is also printed when you quit."
        self.app.push_screen(Dialog("To share", f"{result}\n\n{note}", {"ok": "OK"}))


_WIDTH = 26


class FinaleWithLastWord(Finale):
    def __init__(self, ending: Tableau, ink: str, pace: float, remark: Remark | None) -> None:
        super().__init__(ending, ink, pace)
        self.remark = remark

    def draw(self, canvas: Canvas) -> None:
        if not self.remark:
            super().draw(canvas)
            return
        x, ink = canvas.width - _WIDTH, SEAT_INKS[self.remark.seat]
        self.draw_scene(canvas, x)
        portrait(self.remark.speaker).draw(canvas, x + (_WIDTH - PORTRAIT_WIDTH) // 2, 0, ink)
        for y, line in enumerate(wrap(f'"{self.remark.text}"', _WIDTH), start=PORTRAIT_HEIGHT + 1):
            canvas.centre(x, y, _WIDTH, (line, ink))
