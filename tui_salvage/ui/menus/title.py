"""The title screen."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from tui_salvage.assets import read_text
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.folder import latest_unfinished
from tui_salvage.ui.keybar import KeyBar
from tui_salvage.ui.menus.menu import CHOOSE, SELECT, Menu
from tui_salvage.ui.screen import SalvageScreen


class TitleScreen(SalvageScreen[None]):
    unfinished: Path | None = None

    def compose(self) -> ComposeResult:
        yield Static(read_text("art/logo.txt").rstrip(), markup=False, id="logo")
        yield Static("Two mecha. One wreck. One way off before the sun goes.", id="tagline")
        yield Menu({})
        yield KeyBar(CHOOSE, SELECT)

    def on_screen_resume(self) -> None:
        try:
            self.unfinished = latest_unfinished()
        except SalvageError as error:
            self.notify(printable(error), severity="error", markup=False)
        labels = {"continue": "Continue"} if self.unfinished else {}
        self.query_one(Menu).offer({**labels, "new": "New game", "saves": "Saved games", "quit": "Quit"})

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        match event.option_id:
            case "continue" if self.unfinished:
                self.app.resume_game(self.unfinished)
            case "quit":
                self.app.exit()
            case str(screen):
                self.app.push_screen(screen)
