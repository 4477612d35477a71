"""The application, and the ways from one screen to another."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar

from textual import work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tui_salvage.assets import FOLDER
from tui_salvage.engine import Components
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.errors import DamagedSaveError
from tui_salvage.saves.match import Match, read_match, rescue
from tui_salvage.session import Session
from tui_salvage.ui.menus.menu import Dialog
from tui_salvage.ui.palette import THEMES
from tui_salvage.words.names import counted


def _lazy(module: str, name: str) -> Callable[..., Screen[Any]]:
    """A screen whose code loads when it is first opened, so that the title comes up sooner."""

    def make(*args: object) -> Screen[Any]:
        screen: Screen[Any] = getattr(import_module(f"tui_salvage.ui.{module}"), name)(*args)
        return screen

    return make


_game = _lazy("match.game", "GameScreen")
_replay = _lazy("match.replay", "ReplayScreen")


class SalvageApp(App[None]):
    """Opens on the title screen, or on `opening`: a game to play or a match to replay."""

    TITLE = "SALVAGE"
    CSS_PATH = FOLDER / "salvage.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    SCREENS: ClassVar[dict[str, Callable[[], Screen[Any]]]] = {
        "title": _lazy("menus.title", "TitleScreen"),
        "new": _lazy("menus.new_game", "NewGameScreen"),
        "saves": _lazy("menus.saved_games", "SavedGamesScreen"),
    }

    def __init__(self, opening: Session | Match | None = None, pace: float = 1) -> None:
        super().__init__()
        self.opening = opening
        self.pace = pace
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = THEMES[0].name

    def on_mount(self) -> None:
        self.push_screen("title")
        if isinstance(self.opening, Session):
            self.push_screen(_game(self.opening))
        elif self.opening:
            self.push_screen(_replay(self.opening))

    def go_home(self) -> None:
        self.get_screen("title").pop_until_active()

    def report(self, error: SalvageError) -> None:
        self.push_screen(Dialog("That did not work", printable(error), {"ok": "OK"}))

    def start_game(
        self, players: tuple[str, str], seed: int | None = None, components: Components | None = None
    ) -> None:
        try:
            self._play(Session.new(players, seed, components))
        except SalvageError as error:
            self.report(error)

    def _play(self, session: Session) -> None:
        while self.screen is not self.get_screen("title"):
            self.pop_screen()
        self.push_screen(_game(session))

    def resume_game(self, path: Path) -> None:
        self._open(path, lambda save: self._play(Session.resume(save)))

    def replay_game(self, path: Path) -> None:
        self._open(path, lambda save: self.push_screen(_replay(read_match(save))))

    @work(group="open")
    async def _open(self, path: Path, show: Callable[[Path], object]) -> None:
        """Show a save, or say what is wrong with it and offer what can be rescued."""
        try:
            try:
                show(path)
            except DamagedSaveError as damage:
                if damage.intact is None:
                    raise
                text = f"{printable(damage)}\n\nThe damaged file stays as it is."
                options = {
                    "copy": f"Copy the intact part: {counted(damage.intact, 'decision')}",
                    "back": "Back",
                }
                if await self.push_screen_wait(Dialog("Damaged save", text, options)) == "copy":
                    show(rescue(path))
        except SalvageError as error:
            self.report(error)
