"""The dialog that asks which of several things to do."""

from collections.abc import Mapping

from textual import events, on
from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widgets import Static

from tui_salvage.ui.screen import SalvageScreen, panel
from tui_salvage.ui.widgets.backdrop import Backdrop
from tui_salvage.ui.widgets.menu import Menu


class Dialog(SalvageScreen[str | None], ModalScreen[str | None]):
    """A modal menu. It returns the id of the chosen option, or None if the player backs out."""

    # The app's breakpoints would style and lay out the dialog a second time.
    VERTICAL_BREAKPOINTS = []
    BLANK = True  # The backdrop covers it.
    help_page = ""

    def __init__(self, heading: str, text: str, options: Mapping[str, str], wide: bool = False) -> None:
        super().__init__()
        self.heading, self.text, self.options = heading, text, options
        self.wide = wide
        self._has_been_shown = False

    def compose(self) -> ComposeResult:
        stack = self.app.screen_stack
        yield Backdrop(stack[stack.index(self) - 1] if self in stack else stack[-1])
        with panel(self.heading, "wide" * self.wide):
            if self.text:
                yield Static(self.text, markup=False, classes="text")
            yield Menu(self.options)

    @on(events.ScreenResume)
    def _come_into_view(self, event: events.ScreenResume) -> None:
        if self._has_been_shown:
            self.query_one(Backdrop).catch_up()
        else:
            event.refresh_styles = False  # Mounting has just applied them.
        self._has_been_shown = True

    def on_option_list_option_selected(self, message: Menu.OptionSelected) -> None:
        self.dismiss(message.option_id)

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Backdrop):
            self.dismiss(None)


def are_you_sure(warning: str, label: str) -> Dialog:
    """A dialog to confirm something that cannot be undone. It returns "yes" to go on."""
    return Dialog("Are you sure?", warning, {"no": "No, go back", "yes": label})
