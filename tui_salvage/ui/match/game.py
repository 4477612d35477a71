"""The game in play: asks each side for its decision, saves it, and plays it out."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from tui_salvage.ai import pilot
from tui_salvage.engine import Action, Seeded
from tui_salvage.printable import printable
from tui_salvage.saves.errors import WriteError
from tui_salvage.saves.records import HUMAN
from tui_salvage.session import Session
from tui_salvage.ui.keybar import Hint
from tui_salvage.ui.match.ending import EndingScreen
from tui_salvage.ui.match.note import Note
from tui_salvage.ui.match.play_screen import PlayScreen
from tui_salvage.ui.menus.menu import Dialog
from tui_salvage.ui.screen import Command
from tui_salvage.ui.table.frames import at_rest
from tui_salvage.words.ending import explanation, verdict
from tui_salvage.words.names import Cast
from tui_salvage.words.prose import tell_game

# At the instant speed, a game between two bots would be over before anyone saw it.
_FASTEST_WATCHED = 0.15


class GameScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("u", "undo")]

    def __init__(self, session: Session) -> None:
        super().__init__(session.steps, Cast.of(session.header.players))
        self.session = session

    def on_mount(self) -> None:
        self.run_game()

    def on_unmount(self) -> None:
        self.session.close()

    @property
    def _can_undo(self) -> bool:
        return self.is_at_rest and self.session.can_undo

    def extra_hints(self) -> list[Hint]:
        return [Hint("u", "undo", "undo")] if self._can_undo else []

    def commands(self) -> list[Command]:
        undo = [Command("Undo my last decision", "undo", "u")] if self._can_undo else []
        return [*undo, *super().commands()]

    def menu_text(self) -> str:
        facts = (f"Saved as {printable(self.session.path.stem)}", f"seed {self.session.header.seed}")
        return f"{', '.join((*facts, *self.session.marks))}."

    @work(exclusive=True, group="game")
    async def run_game(self) -> None:
        session = self.session
        self.restage()
        while not (before := session.state).result:
            action = await (self._ask_human() if session.human_to_act else asyncio.to_thread(session.think))
            await self.playback.in_view.wait()
            if not await self._save(partial(session.play, action)):
                return
            is_watched = HUMAN not in session.header.players
            await self.play_out(before, session.steps[-1], max(self.app.pace, _FASTEST_WATCHED * is_watched))
        while True:
            await self.playback.in_view.wait()
            await self.app.push_screen_wait(EndingScreen(session))
            text = explanation(session.state, self.cast)
            await self.ask(
                Note(session.state, self.cast, verdict(session.state, self.cast), text, then="result")
            )

    async def _ask_human(self) -> Action:
        state = self.session.state
        return await self.ask(self.picker_for(state, pilot.choose(state, Seeded("suggestion"))))

    async def _save(self, change: Callable[[], object]) -> bool:
        """Make a change to the game once it can be saved. If the player gives up, leave the game."""
        while True:
            try:
                change()
            except WriteError as error:
                text = f"{printable(error)}\n\nThis has not been played. Everything before it is saved."
                options = {"retry": "Try again", "leave": "Leave the game"}
                if await self.app.push_screen_wait(Dialog("Cannot save", text, options)) == "leave":
                    self.app.action_go_home()
                    return False
            else:
                return True

    @work(exclusive=True, group="undo")
    async def action_undo(self) -> None:
        if not self._can_undo:
            return
        if "practice" not in self.session.marks:
            text = "This makes it a practice game. The dice do not change: the same throw rolls the same."
            if (
                await self.app.push_screen_wait(Dialog("Undo", text, {"no": "Play on", "yes": "Undo"}))
                != "yes"
            ):
                return
        if await self._save(self.session.undo):
            self.table.journal.rewrite(tell_game(self.session.steps, self.cast))
            self.table.show(at_rest(self.session.state, self.cast))
            self.picker = None
            self.run_game()
