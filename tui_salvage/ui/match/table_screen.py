"""What the game and the replay viewer share: the table, its playback and the full log."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_salvage.engine import Step
from tui_salvage.ui.keybar import Hint, KeyBar
from tui_salvage.ui.match.playback import Playback
from tui_salvage.ui.screen import BACK_KEYS, SalvageScreen
from tui_salvage.ui.table.frames import Frame
from tui_salvage.ui.table.journal import Journal
from tui_salvage.ui.table.table import Table
from tui_salvage.words.names import Cast
from tui_salvage.words.prose import Line, tell_game


class TableScreen(SalvageScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "log"),
        Binding("pageup", "scroll_log(4)"),
        Binding("pagedown", "scroll_log(-4)"),
    ]

    def __init__(self, steps: Sequence[Step], cast: Cast) -> None:
        super().__init__()
        self.cast = cast
        self.table = Table(Frame(steps[-1].state), cast, tell_game(steps, cast))
        self.playback = Playback(self.table)
        self.keybar = KeyBar()

    def compose(self) -> ComposeResult:
        yield self.table
        yield self.keybar

    def on_screen_resume(self) -> None:
        self.playback.in_view.set()

    def on_screen_suspend(self) -> None:
        self.playback.in_view.clear()

    def action_log(self) -> None:
        self.app.push_screen(LogScreen(self.table.journal.lines))

    def action_scroll_log(self, rows: int) -> None:
        self.table.journal.scroll_back(rows)


class LogScreen(SalvageScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(1)"),
        Binding("down", "scroll(-1)"),
        Binding("pageup", "scroll(20)"),
        Binding("pagedown", "scroll(-20)"),
        Binding("home", "scroll(1000000)"),
        Binding("end", "scroll(-1000000)"),
        Binding(f"{BACK_KEYS},enter,l", "dismiss"),
    ]

    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        self.journal = Journal(lines)

    def compose(self) -> ComposeResult:
        yield self.journal
        yield KeyBar(
            Hint("↑↓", "scroll"),
            Hint("PgUp", "earlier", "scroll(20)"),
            Hint("PgDn", "later", "scroll(-20)"),
            Hint("Esc", "back", "dismiss"),
        )

    def action_scroll(self, rows: int) -> None:
        self.journal.scroll_back(rows)
