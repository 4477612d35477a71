"""A page from assets/help, to read and scroll."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui_salvage.assets import builtin_components, read_text
from tui_salvage.engine import Components
from tui_salvage.ui.reference.typeset import typeset
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.terminal.keys import with_keys
from tui_salvage.words.match.manual import with_components

_WIDEST, _NARROWEST = 90, 20


def components_in_play(screens: Sequence[object]) -> Components:
    """The components of the topmost screen that shows a match, or else the built-in ones."""
    held = (screen.components for screen in reversed(screens) if isinstance(screen, SalvageScreen))
    return next(filter(None, held), builtin_components())


class Page(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = """
    Page {
        height: 1fr;
        overflow: hidden auto;
        scrollbar-gutter: stable;
    }
    """

    def __init__(self, source: str) -> None:
        super().__init__()
        self.source = source

    @property
    def lines(self) -> list[Strip]:
        return typeset(self.source, max(_NARROWEST, min(_WIDEST, self.size.width - 3)), self.app.theme)

    def on_resize(self) -> None:
        self.virtual_size = Size(0, len(self.lines))

    def render_line(self, y: int) -> Strip:
        lines, row, width = self.lines, self.scroll_offset.y + y, self.size.width
        if row >= len(lines):
            return Strip.blank(width, self.rich_style)
        margin = Strip.blank(max(0, width - lines[row].cell_length) // 2)
        return (margin + lines[row]).adjust_cell_length(width).apply_style(self.rich_style)


class PageScreen(SalvageScreen[None]):
    help_page = ""
    BINDINGS = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)", "scroll", key_display="↑↓"),
        Binding("pageup", "turn(-1)", "page up"),
        Binding("pagedown,space", "turn(1)", "page down"),
        Binding("home", "turn(-1000000)", "top"),
        Binding("end", "turn(1000000)", "end"),
        Binding("enter", "dismiss"),
    ]

    def __init__(self, name: str) -> None:
        super().__init__()
        source = with_components(read_text(f"help/{name}.md"), components_in_play(self.app.screen_stack))
        self.page = Page(with_keys(source, self.app.player_keys))

    def compose(self) -> ComposeResult:
        yield self.page

    def action_step(self, by: int) -> None:
        self.page.scroll_to(y=self.page.scroll_y + by, animate=False)

    def action_turn(self, by: int) -> None:
        """Scroll by pages. They overlap by a line, so that the eye finds its place."""
        self.action_step(by * (self.page.size.height - 1))
