"""A list of things to do, the dialog that asks which, and the command palette."""

from collections.abc import Mapping
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.command import CommandPalette
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tui_salvage.ui.keyed_screen import BACK_KEYS, KeyedScreen
from tui_salvage.ui.palette import ink_style
from tui_salvage.ui.widgets.backdrop import Backdrop
from tui_salvage.ui.widgets.keybar import KeyBar

_PAGE_KEYS = (Binding("pageup", "turn_page(-1)"), Binding("pagedown", "turn_page(1)"))


def _turn_page(options: OptionList, by: int) -> None:
    """Move the cursor by pages. Textual's own paging crashes on a list that has not been laid out."""
    options.highlighted = (options.highlighted or 0) + by * options.size.height


class Menu(OptionList):
    """A list of labels by id, with a cursor that follows the pointer and shows without colour."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", "choose", key_display="↑↓"),
        Binding("enter", "select", "select"),
        *_PAGE_KEYS,
    ]

    def __init__(self, labels: Mapping[str, str]) -> None:
        super().__init__(compact=True)
        self._labels: list[tuple[str, str]] = []
        self.offer(labels)

    def offer(self, labels: Mapping[str, str]) -> None:
        """Show these options. The cursor goes to the first, unless they are the same as before."""
        if list(labels.items()) != self._labels:
            self._labels = list(labels.items())
            self.set_options(Option(Content(f"  {label}"), id) for id, label in labels.items())
            self.styles.height, self.highlighted = len(labels), 0

    def point_to(self, id: str) -> None:
        self.highlighted = self.get_option_index(id)

    def action_turn_page(self, by: int) -> None:
        _turn_page(self, by)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.highlighted = event.style.meta.get("option", self.highlighted)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return line
        ink = self.rich_style + ink_style(self.app.theme, "accent bold reverse")
        cursor = Segment(f"►{line.text[1:]}", ink + Style.from_meta({"option": self.highlighted}))
        return Strip([cursor], line.cell_length)


class Dialog(KeyedScreen[str | None], ModalScreen[str | None]):
    """Answers with the id of the chosen option, or None if the player backs out."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding(BACK_KEYS, "dismiss(None)", "back")]
    # The app's breakpoints would style and lay out the dialog a second time.
    VERTICAL_BREAKPOINTS = []  # noqa: RUF012
    BLANK = True  # The backdrop covers it.

    def __init__(self, heading: str, text: str, options: Mapping[str, str], wide: bool = False) -> None:
        super().__init__()
        self.heading, self.text, self.options = heading, text, options
        self.wide = wide
        self._has_been_shown = False

    def compose(self) -> ComposeResult:
        stack = self.app.screen_stack
        yield Backdrop(stack[stack.index(self) - 1] if self in stack else stack[-1])
        with Vertical(classes="panel wide" if self.wide else "panel") as panel:
            panel.border_title = Content(self.heading)
            if self.text:
                yield Static(self.text, markup=False, classes="text")
            yield Menu(self.options)
        yield KeyBar()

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
    """Asks before something that cannot be undone. It answers "yes" to go on."""
    return Dialog("Are you sure?", warning, {"no": "No, go back", "yes": label})


class PagedCommandPalette(CommandPalette):
    """Textual's command palette, with paging that is safe before its list is laid out."""

    BINDINGS: ClassVar[list[BindingType]] = [*_PAGE_KEYS]

    def action_turn_page(self, by: int) -> None:
        _turn_page(self.query_one(OptionList), by)
