"""The end of a game: who won and how, and the score sheet."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Region

from tui_salvage.engine import State
from tui_salvage.engine.board import SEATS
from tui_salvage.session.match import Session
from tui_salvage.ui.keyed_screen import BACK_KEYS
from tui_salvage.ui.live.outcome import ONWARD, Leave, OutcomeScreen
from tui_salvage.ui.match.last_word import FinaleWithLastWord
from tui_salvage.ui.palette import ARROWS, SEAT_INKS
from tui_salvage.ui.routes import review_screen
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.finale import Finale
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.menu import Dialog, Menu
from tui_salvage.ui.widgets.picture import Picture
from tui_salvage.words.match.ending import explanation, score_sheet, verdict
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.remarks import fresh_remark


class Verdict(Picture):
    def __init__(self, state: State, cast: Cast, marks: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.state, self.cast, self.marks = state, cast, marks

    def draw(self, canvas: Canvas) -> None:
        assert self.state.result is not None
        ink = f"{SEAT_INKS[self.state.result.winner]} bold reverse"
        canvas.centre(0, 0, canvas.width, (f"  {verdict(self.state, self.cast)}  ", ink))
        canvas.centre(0, 1, canvas.width, (f"({', '.join(self.marks)})" * bool(self.marks), "muted"))
        canvas.paragraph(Region(0, 2, canvas.width, canvas.height - 2), explanation(self.state, self.cast))


class ScoreSheet(Verdict):
    def draw(self, canvas: Canvas) -> None:
        ends = (canvas.width - 11, canvas.width)
        for seat in SEATS:
            canvas.right(
                ends[seat], 0, (f"{ARROWS[seat]} {self.cast.names[seat]}", f"{SEAT_INKS[seat]} bold")
            )
        *rows, total = score_sheet(self.state)
        canvas.rule(len(rows) + 1)
        for y, (heading, *points) in (*enumerate(rows, start=1), (len(rows) + 2, total)):
            weight = "bold" if heading == total[0] else ""
            canvas.put(0, y, heading, weight or "muted")
            for seat in SEATS:
                canvas.right(ends[seat], y, (str(points[seat]), weight))


class EndingScreen(OutcomeScreen):
    HELP_PAGE = "ending"
    BINDINGS: ClassVar[list[BindingType]] = [Binding(BACK_KEYS, "dismiss", "board")]

    def __init__(self, session: Session, leave: Leave | None = None) -> None:
        super().__init__()
        self.session, self.leave = session, leave

    def compose(self) -> ComposeResult:
        state, cast = self.session.state, Cast.of(self.session.header.players)
        with Vertical():
            assert state.result is not None
            yield FinaleWithLastWord(
                "cells" if state.result.by == "resignation" else state.result.by,
                SEAT_INKS[state.result.winner],
                fresh_remark(self.session.steps, cast) if self.app.settings.remarks == "on" else None,
            )
            yield Verdict(state, cast, self.session.marks)
            with Horizontal():
                yield ScoreSheet(state, cast)
                yield Menu(
                    {
                        **({"share": "Copy the result to share"} if self.session.header.daily else {}),
                        **(ONWARD if self.leave else {}),
                        "replay": "Watch the replay",
                        "review": "Review: mistakes and luck",
                        **({} if self.leave else {"rematch": "Rematch, seats swapped"}),
                        "board": "See the final board",
                        "title": "Title screen",
                    }
                )
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(Finale).play(self.app.pace)

    def on_key(self) -> None:
        self.query_one(Finale).skip()

    def go_to(self, choice: str) -> None:
        match choice:
            case "share":
                self.app.copy_to_clipboard(self.session.result_to_share)
                note = "Copied, if your terminal allows it. It is also printed when you quit."
                self.app.push_screen(
                    Dialog("To share", f"{self.session.result_to_share}\n\n{note}", {"ok": "OK"})
                )
            case "onward" if self.leave:
                self.leave()
            case "replay":
                self.app.show_game(self.session.game)
            case "review" if self.app.can_review(self.session.game):
                self.app.push_screen(review_screen(self.session.game))
            case "rematch":
                self.app.play(self.session.rematch)
            case "board":
                self.dismiss()
            case "title":
                self.app.action_go_home()
