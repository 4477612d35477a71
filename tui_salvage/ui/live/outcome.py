"""The base of screens that open by themselves when a game ends. Their menus ignore a held key."""

from collections.abc import Callable, Mapping
from functools import partial

from tui_salvage.ui.live.guard import CommitGuard
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.widgets.finale import Finale
from tui_salvage.ui.widgets.menu import Menu

Leave = Callable[[], None]
"""A callback that returns from a contract to its campaign."""

Ways = Mapping[str, Callable[[], object]]
"""What each choice of a menu does, by its label."""
ONWARD = "On with the campaign"


class OutcomeScreen(SalvageScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.guard = CommitGuard(self.app.inputs.clock)

    def menu(self, ways: Ways) -> Menu:
        """The menu of these ways on, and of the way to the title screen."""
        self._ways = {**ways, "Title screen": self.app.action_go_home}
        return Menu({label: label for label in self._ways})

    def go_to(self, choice: str) -> None:
        self._ways[choice]()

    def on_key(self) -> None:
        for finale in self.query(Finale):
            finale.skip()

    def on_screen_resume(self) -> None:
        self.guard.show_decision()

    def on_option_list_option_highlighted(self) -> None:
        self.guard.other_key()

    def on_option_list_option_selected(self, message: Menu.OptionSelected) -> None:
        self.action_choose(str(message.option_id))

    def action_choose(self, choice: str) -> None:
        self.guard.press(partial(self.call_next, self.go_to, choice))
