"""A list of things to do, and the dialog that asks which."""

from collections.abc import Mapping
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tui_salvage.ui.keybar import Hint, KeyBar
from tui_salvage.ui.screen import BACK_KEYS

CHOOSE = Hint("↑↓", "choose")
SELECT = Hint("Enter", "select")


class Menu(OptionList):
    """Labels by id. They are shown as they are, never read as markup."""

    def __init__(self, labels: Mapping[str, str | Content]) -> None:
        super().__init__(markup=False, compact=True)
        self.offer(labels)

    def offer(self, labels: Mapping[str, str | Content]) -> None:
        self.set_options(Option(label, id=key) for key, label in labels.items())
        self.highlighted = 0


class Dialog(ModalScreen[str | None]):
    """Answers with the id of the chosen option, or None if the player backs out."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding(BACK_KEYS, "dismiss(None)")]

    def __init__(self, heading: str, text: str, options: Mapping[str, str]) -> None:
        super().__init__()
        self.heading, self.text, self.options = heading, text, options

    def compose(self) -> ComposeResult:
        with Vertical(classes="panel") as panel:
            panel.border_title = Content(self.heading)
            if self.text:
                yield Static(self.text, markup=False, classes="text")
            yield Menu(self.options)
        yield KeyBar(CHOOSE, SELECT, Hint("Esc", "back", "dismiss(None)"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.dismiss(event.option_id)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss(None)
