"""The application: its settings, and the ways from one screen to another."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeAlias

from msgspec.structs import replace
from textual import work
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from tui_salvage.ai.levels import LEVELS
from tui_salvage.assets import FOLDER
from tui_salvage.core.errors import RuleBreakError
from tui_salvage.engine.audit import audit
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.puzzles.course import Topic
from tui_salvage.puzzles.progress import Progress
from tui_salvage.saves.errors import AlreadyRescuedError, DamagedSaveError
from tui_salvage.saves.folder import check_folder, save_folder
from tui_salvage.saves.games import Game, read_lawful_match, read_save, rescue
from tui_salvage.saves.match.game import Match
from tui_salvage.session.base import SavedGame
from tui_salvage.session.match import RivalNeededError
from tui_salvage.session.new_game import NewGame
from tui_salvage.session.puzzles import Study, open_course
from tui_salvage.session.resume import AnySession, resume_any
from tui_salvage.settings import PACES, Settings, load_settings, save_changes
from tui_salvage.ui.navigation import Navigator
from tui_salvage.ui.notices import NoticeApp
from tui_salvage.ui.palette import THEMES, theme_for
from tui_salvage.ui.routes import (
    Place,
    page_screen,
    play_screen,
    puzzles_screen,
    replay_screen,
    review_screen,
    screen_at,
)
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.terminal.ascii import AsciiFilter
from tui_salvage.ui.terminal.habits import TerminalApp
from tui_salvage.ui.terminal.rebinding import RebindingApp
from tui_salvage.ui.widgets.menu import Dialog, PagedCommandPalette
from tui_salvage.words.match.names import player_name
from tui_salvage.words.names import counted, sentence

Opening: TypeAlias = "AnySession | Game | NewGame | Study"


class SalvageApp(TerminalApp, Navigator, NoticeApp, RebindingApp):
    """Opens on the title screen, or on `opening`: a game to play, start or replay, or the puzzles."""

    TITLE = "SALVAGE"
    CSS_PATH = FOLDER / "salvage.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True, tooltip="Quit"),
        Binding("f2,ctrl+p", "command_palette"),
    ]

    def __init__(self, opening: "Opening | None" = None, ascii_only: bool = False) -> None:
        self.opening = opening
        self.last_game: SavedGame[Any, Any] | None = opening if isinstance(opening, SavedGame) else None
        self.progress: list[Progress] = []
        """Of each time that the puzzles were opened, in case some answers could not be saved."""
        self._kept_saves: set[Path] = set()
        self.settings = Settings()
        self._ascii_only = ascii_only
        self._ascii_filter = AsciiFilter()
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        for theme in THEMES:
            self.register_theme(theme)
        self.settings, fault = load_settings()
        # If the whole folder is at fault, the title screen says so.
        with suppress(SalvageError):
            check_folder(save_folder())
            if fault:
                self.warn(fault)
        self._apply_settings()
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        self.action_show("title")
        if self.opening:
            self.show_game(self.opening)

    # Settings

    @property
    def pace(self) -> float:
        return PACES[self.settings.speed]

    def change_settings(self, **changes: object) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        self._apply_settings()
        self.refresh_css(animate=False)
        try:
            save_changes(before, self.settings)
        except SalvageError as error:
            self.warn(f"{error}. The change lasts until you quit.")

    def _apply_settings(self) -> None:
        self.theme = theme_for(self.settings.theme, self.no_color, self.console.color_system)
        self._ascii_filter.enabled = self._ascii_only or self.settings.symbols == "ascii"
        self.player_keys = self.settings.keymap

    def simulate_key(self, key: str) -> None:
        """Press the player's key for a standard one, as a click on the footer does."""
        super().simulate_key(self.player_keys.key_for(key))

    def refresh_css(self, animate: bool = True) -> None:
        """Parse and apply the styles again, except for the first theme, with which they were just parsed."""
        if len(self.screen_stack) > 1:
            super().refresh_css(animate)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_filter] if self._ascii_filter.enabled else filters

    # The palette

    def action_command_palette(self) -> None:
        if isinstance(self.screen, SalvageScreen):
            self.push_screen(PagedCommandPalette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        for title, action, key in screen.all_commands() if isinstance(screen, SalvageScreen) else ():
            yield SystemCommand(f"{title}  ({key})" if key else title, "", partial(screen.run_action, action))

    # Getting about

    def action_show(self, place: Place) -> None:
        self.push_screen(screen_at(place))

    def action_read(self, page: str) -> None:
        self.push_screen(page_screen(page))

    def show_game(self, game: "Opening") -> None:
        if isinstance(game, Study):
            self.progress.append(game.course.progress)
            self.push_screen(puzzles_screen(game))
        elif isinstance(game, NewGame):
            if game.kind == "job":
                from tui_salvage.ui.boarding.entry import begin
            else:
                from tui_salvage.ui.campaign.entry import begin
            begin(self, game.seed)
        else:
            self.push_screen(play_screen(game) if isinstance(game, SavedGame) else replay_screen(game))

    def action_puzzles(self, topic: Topic = "all") -> None:
        try:
            self.show_game(Study(open_course(), topic))
        except SalvageError as error:
            self.report(error)

    def action_start(self, kind: Literal["job", "campaign"]) -> None:
        self.action_go_home()
        # From the app's own queue: the screen that asked is closing, and could not be told the answer.
        self.call_later(self.show_game, NewGame(kind))

    def action_go_home(self) -> None:
        self._keep_last_game()
        # Under the title screen lies only Textual's blank one.
        self.return_to(self.screen_stack[1])

    def _keep_last_game(self) -> None:
        """If its save has lost some of it, copy it and say so, before the title picks a game to continue."""
        try:
            if self.last_game and (kept := self.last_game.keep()) and kept.path not in self._kept_saves:
                self._kept_saves.add(kept.path)
                self.notify(str(kept))
        except SalvageError as error:
            self.warn(f"What was played could not be kept: {error}")

    def warn(self, text: object) -> None:
        self.notify(printable(text), severity="error")

    def report(self, error: SalvageError) -> None:
        if isinstance(error, RivalNeededError):
            self._offer_a_level(error)
        else:
            self.push_screen(Dialog("That did not work", printable(error), {"ok": "OK"}))

    @work(group="open")
    async def _offer_a_level(self, need: RivalNeededError) -> None:
        text = (
            f"{sentence(str(need))}. To play the bot, quit and run one of:\n\n"
            "salvage resume SAVE --level exec:COMMAND\nsalvage play --level exec:COMMAND\n\n"
            "Or a level can take its seat. A game that it takes over is practice."
        )
        options = {"back": "Back"} | {level: f"Play against {player_name(level)}" for level in LEVELS}
        level = await self.push_screen_wait(Dialog("Outside bot", text, options))
        if level in LEVELS:
            self.play(partial(need.with_rival, level))

    def play(self, open_session: Callable[[], AnySession]) -> None:
        self._open(lambda: self._play(open_session()), self.resume_game)

    def _play(self, session: AnySession) -> None:
        self.action_go_home()
        self.last_game = session
        self.show_game(session)

    def resume_game(self, path: Path) -> None:
        self.play(partial(resume_any, path))

    def reopen_game(self, path: Path) -> None:
        """Let go of the game in play, and go on from what this save holds now."""
        assert self.last_game is not None
        self.action_go_home()
        self.last_game.close()
        self.resume_game(path)

    def replay_game(self, path: Path) -> None:
        self._open(lambda: self.show_game(read_save(path)), self.replay_game)

    def can_review(self, match: Match) -> bool:
        """Whether the rules allow every decision, as the coach needs. Warns of one that they refuse."""
        try:
            audit(match.steps)
        except RuleBreakError as error:
            self.warn(f"The coach cannot review this game: the rules do not allow {error}")
            return False
        return True

    def review_game(self, path: Path) -> None:
        self._open(lambda: self.push_screen(review_screen(read_lawful_match(path))), self.review_game)

    def rescue_game(self, path: Path, show: Callable[[Path], None]) -> None:
        try:
            show(rescue(path))
        except AlreadyRescuedError as earlier:
            self.notify(sentence(earlier.cause))
            show(earlier.copy)
        except SalvageError as error:
            self.report(error)

    def _open(self, show: Callable[[], object], show_rescued: Callable[[Path], None]) -> None:
        """Show a game, or say what is wrong with it and offer what can be rescued."""
        try:
            show()
        except SalvageError as error:
            if isinstance(error, DamagedSaveError) and error.intact is not None:
                self._offer_rescue(error, error.intact, show_rescued)
            else:
                self.report(error)

    @work(group="open")
    async def _offer_rescue(
        self, damage: DamagedSaveError, intact: int, show: Callable[[Path], None]
    ) -> None:
        text = f"{printable(damage)}\n\nThe damaged file stays as it is."
        options = {"copy": f"Copy the intact part: {counted(intact, 'decision')}", "back": "Back"}
        if await self.push_screen_wait(Dialog("Damaged save", text, options)) == "copy":
            self.rescue_game(damage.path, show)
