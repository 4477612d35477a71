"""The base of screens that open by themselves when a game ends. Their menus ignore a held key."""

from collections.abc import Callable
from functools import partial

from tui_salvage.ui.live.guard import CommitGuard
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.widgets.menu import Menu

Leave = Callable[[], None]
"""A callback that returns from a contract to its campaign."""

ONWARD = {"onward": "On with the campaign"}


class OutcomeScreen(SalvageScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.guard = CommitGuard(self.app.inputs.clock)

    def go_to(self, choice: str) -> None:
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        self.guard.show_decision()

    def on_option_list_option_highlighted(self) -> None:
        self.guard.other_key()

    def on_option_list_option_selected(self, message: Menu.OptionSelected) -> None:
        self.choose(str(message.option_id))

    def choose(self, choice: str) -> None:
        self.guard.press(partial(self.call_next, self.go_to, choice))
