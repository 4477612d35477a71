"""The application: it opens each screen, and each save."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal

from textual import work
from textual.app import SystemCommand
from textual.screen import Screen

from tui_salvage.ai.levels import LEVELS
from tui_salvage.core.actions import RuleBreakError
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.puzzles import Progress, Topic
from tui_salvage.saves.errors import AlreadyRescuedError, DamagedSaveError
from tui_salvage.saves.games import read_lawful_match, read_save, rescue
from tui_salvage.saves.match import audit
from tui_salvage.session.base import SavedGame
from tui_salvage.session.match import RivalNeededError
from tui_salvage.session.new_game import NewGame
from tui_salvage.session.resume import AnySession, Study, open_course, resume_any
from tui_salvage.ui import routes
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.shell import Opening, Place, Purpose, Review, Shell
from tui_salvage.ui.widgets.menu import PagedCommandPalette
from tui_salvage.words.match.names import player_name
from tui_salvage.words.names import counted, sentence


class SalvageApp(Shell):
    """The app. It starts on the title screen, with `opening` over it if one is given."""

    def __init__(self, opening: "Opening | None" = None, ascii_only: bool = False) -> None:
        super().__init__(ascii_only)
        self.opening = opening
        self.last_game: SavedGame[Any, Any] | None = opening if isinstance(opening, SavedGame) else None
        self.progress: list[Progress] = []
        """The progress from each opening of the puzzles, in case some answers could not be saved."""
        self._kept_saves: set[Path] = set()

    def on_mount(self) -> None:
        self.show("title")
        if self.opening:
            self.show(self.opening)

    def show(self, opening: Opening) -> None:
        if isinstance(opening, NewGame):
            routes.begin(self, opening)
            return
        if isinstance(opening, Study):
            self.progress.append(opening.course.progress)
        elif isinstance(opening, Review):
            try:
                audit(opening.match.steps)
            except RuleBreakError as error:
                self.warn(f"The coach cannot review this game: the rules do not allow {error}")
                return
            if opening.at is not None:
                self.pop_screen()
        self.push_screen(routes.screen_for(opening))

    # For menus and the palette

    def action_show(self, place: Place) -> None:
        self.show(place)

    def action_read(self, page: str) -> None:
        from tui_salvage.ui.reference.page import PageScreen  # Markdown loads only if it is needed.

        self.push_screen(PageScreen(page))

    def action_puzzles(self, topic: Topic = "all") -> None:
        try:
            self.show(Study(open_course(), topic))
        except SalvageError as error:
            self.report(error)

    def action_start(self, kind: Literal["job", "campaign"]) -> None:
        self.action_go_home()
        # From the app's own queue: the screen that asked is closing, and could not be told the answer.
        self.call_later(self.show, NewGame(kind))

    def action_go_home(self) -> None:
        """Go to the title screen. A game that its save has lost is copied first, for Continue to find."""
        try:
            if self.last_game and (kept := self.last_game.keep()) and kept.path not in self._kept_saves:
                self._kept_saves.add(kept.path)
                self.tell(kept)
        except SalvageError as error:
            self.warn(f"What was played could not be kept: {error}")
        super().action_go_home()

    def action_command_palette(self) -> None:
        if isinstance(self.screen, SalvageScreen) and not self.screen.is_modal:
            self.push_screen(PagedCommandPalette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        for title, action, key in screen.all_commands() if isinstance(screen, SalvageScreen) else ():
            yield SystemCommand(f"{title}  ({key})" if key else title, "", partial(screen.run_action, action))

    # Opening games

    @work(group="open")
    async def play(self, open_session: Callable[[], AnySession]) -> None:
        try:
            # In a thread, because finding a fair deal is a search.
            with self.inputs.held():
                session = await asyncio.to_thread(open_session)
        except SalvageError as error:
            self._explain(error, "play")
        else:
            self.action_go_home()
            self.last_game = session
            self.show(session)

    def open_save(self, path: Path, purpose: Purpose) -> None:
        try:
            if purpose == "play":
                if self.last_game:
                    self.last_game.close()  # It may be this very save.
                self.play(partial(resume_any, path))
            else:
                self.show(read_save(path) if purpose == "replay" else Review(read_lawful_match(path)))
        except SalvageError as error:
            self._explain(error, purpose)

    def open_rescued(self, path: Path, purpose: Purpose) -> None:
        try:
            self.open_save(rescue(path), purpose)
        except AlreadyRescuedError as earlier:
            self.tell(sentence(earlier.cause))
            self.open_save(earlier.copy, purpose)
        except SalvageError as error:
            self.report(error)

    def report(self, error: SalvageError) -> None:
        self.push_screen(Dialog("That did not work", printable(error), {"ok": "OK"}))

    @work(group="open")
    async def _explain(self, error: SalvageError, purpose: Purpose) -> None:
        """Say why a game did not open, and offer any way round that."""
        if isinstance(error, DamagedSaveError) and error.intact is not None:
            text = f"{printable(error)}\n\nThe damaged file stays as it is."
            options = {"copy": f"Copy the intact part: {counted(error.intact, 'decision')}", "back": "Back"}
            if await self.push_screen_wait(Dialog("Damaged save", text, options)) == "copy":
                self.open_rescued(error.path, purpose)
        elif isinstance(error, RivalNeededError):
            text = (
                f"{sentence(str(error))}. To play the bot, quit and run one of:\n\n"
                "salvage resume SAVE --level exec:COMMAND\nsalvage play --level exec:COMMAND\n\n"
                "Or a level can take its seat. A game that it takes over is practice."
            )
            options = {"back": "Back"} | {level: f"Play against {player_name(level)}" for level in LEVELS}
            level = await self.push_screen_wait(Dialog("Outside bot", text, options))
            if level in LEVELS:
                self.play(partial(error.with_rival, level))
        else:
            self.report(error)
