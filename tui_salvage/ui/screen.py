"""What every screen of the game has: a page of help, and commands for the menu and the palette."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar

from textual import getters

from tui_salvage.ui.navigation import StackedScreen

if TYPE_CHECKING:
    from tui_salvage.ui.app import SalvageApp

T = TypeVar("T")

BACK_KEYS = "escape,backspace"
"""Some terminals hold Esc back, so Backspace does the same."""


class Command(NamedTuple):
    title: str
    action: str
    key: str = ""


_MATCH_REFERENCE = (
    Command("Quick reference", "app.read('quick-reference')"),
    Command("Rules", "app.read('rules')"),
    Command("Components", "app.show('components')"),
)
BOARDING_REFERENCE = (Command("Rules of a boarding job", "app.read('boarding')"),)
CAMPAIGN_REFERENCE = (Command("Rules of the campaign", "app.read('campaign')"),)


class SalvageScreen(StackedScreen[T]):
    HELP_PAGE: ClassVar[str] = "menus"
    """A page in assets/help."""

    REFERENCE: ClassVar[tuple[Command, ...]] = _MATCH_REFERENCE

    if TYPE_CHECKING:
        app = getters.app(SalvageApp)

    def commands(self) -> list[Command]:
        """What can be done here and now, beside what is always on offer."""
        return []

    def all_commands(self) -> list[Command]:
        return [
            *self.commands(),
            Command("Help for this screen", "app.help", "?"),
            *self.REFERENCE,
            Command("Settings", "app.show('settings')"),
            Command("Title screen", "app.go_home"),
            Command("Quit", "app.quit", "Ctrl+C"),
        ]
