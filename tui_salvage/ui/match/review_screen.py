"""The replay viewer with the coach at its side."""

import asyncio
from threading import Event
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from tui_salvage.ai.coach.review import comments
from tui_salvage.saves.match.game import Match
from tui_salvage.ui.match.replay import ReplayScreen
from tui_salvage.ui.match.review import Moment, ReviewPanel, SheetScreen
from tui_salvage.ui.screen import Command
from tui_salvage.ui.widgets.keybar import Hint


class ReviewScreen(ReplayScreen):
    HELP_PAGE = "review"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s", "sheet"), Binding("n", "play")]

    def __init__(self, match: Match, at: int = 0) -> None:
        super().__init__(match, at)
        self.panel = ReviewPanel(self.steps, self.cast)
        self._stop = Event()
        self._has_finished = asyncio.Event()

    def on_mount(self) -> None:
        self._think()

    def on_unmount(self) -> None:
        self._stop.set()

    @work(group="review")
    async def _think(self) -> None:
        saying = comments(self.steps, self._stop)
        while comment := await asyncio.to_thread(next, saying, None):
            self.panel.said.append(comment)
            self.restage()
        self._has_finished.set()

    @property
    def act(self) -> ReviewPanel:
        self.panel.at = self.at
        return self.panel

    def hints(self) -> list[Hint]:
        return self.panel.hints()

    def own_commands(self) -> list[Command]:
        again = [Command("Try it again", "play_from_here", "p")] if self.can_play_on else []
        return [
            Command("Next mistake", "play", "n"),
            *again,
            Command("Skill and luck", "sheet", "s"),
            Command("Back to the plain replay", "review", "v"),
        ]

    def action_play(self) -> None:
        if (number := self.panel.next_mistake()) is not None:
            self.go_to(number)
        else:
            self.notify(
                "No mistakes to show." if self.panel.is_complete else "No mistakes yet; still thinking."
            )

    def action_review(self) -> None:
        self.app.replace_screen(ReplayScreen(self.match, self.at))

    @work(group="sheet", exclusive=True)
    async def action_sheet(self) -> None:
        if not self.panel.is_complete:
            self.notify("The sheet opens when the coach has finished.")
            await self._has_finished.wait()
        await self.answer_from(SheetScreen(self.panel))

    def takes_click(self, target: object) -> bool:
        if isinstance(target, Moment):
            self.go_to(target.decisions)
        return isinstance(target, Moment)
