"""What every screen with a table on it shares: playback, the inspector, the log and the menu."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_salvage.engine import Step
from tui_salvage.ui.keybar import Hint, KeyBar
from tui_salvage.ui.match.playback import Playback
from tui_salvage.ui.menus.menu import Dialog
from tui_salvage.ui.picture import Picture
from tui_salvage.ui.screen import ALWAYS, BACK_KEYS, Command, SalvageScreen
from tui_salvage.ui.table.frames import at_rest
from tui_salvage.ui.table.inspector import Inspector
from tui_salvage.ui.table.journal import Journal
from tui_salvage.ui.table.stage import DIRECTIONS, Act
from tui_salvage.ui.table.table import Table
from tui_salvage.words.inspection import OnMap, Subject
from tui_salvage.words.names import Cast
from tui_salvage.words.prose import Line, tell_game

_DONE_KEYS = ("enter", "space", "tab", *BACK_KEYS.split(","))


class TableScreen(SalvageScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,i", "inspect"),
        Binding("l", "log"),
        Binding("pageup", "scroll_log(4)"),
        Binding("pagedown", "scroll_log(-4)"),
        Binding(BACK_KEYS, "menu"),
    ]

    def __init__(self, steps: Sequence[Step], cast: Cast) -> None:
        super().__init__()
        self.cast = cast
        self.components = steps[0].state.components
        self.table = Table(at_rest(steps[-1].state, cast), cast, tell_game(steps, cast))
        self.playback = Playback(self.table)
        self.keybar = KeyBar()
        self.inspector: Inspector | None = None

    def compose(self) -> ComposeResult:
        yield self.table
        yield self.keybar

    def on_screen_resume(self) -> None:
        self.playback.in_view.set()

    def on_screen_suspend(self) -> None:
        self.playback.in_view.clear()

    # What each kind of screen says for itself

    @property
    def act(self) -> Act | None:
        """What has the stage, when the inspector has not."""
        return None

    @property
    def is_at_rest(self) -> bool:
        """Whether the table will stay as it is until the player does something."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def menu_text(self) -> str:
        return ""

    def commands(self) -> list[Command]:
        inspect = [Command("Inspect the table", "inspect", "Tab")] if self.is_at_rest else []
        return [*inspect, Command("Full log", "log", "l")]

    # Showing, and the inspector

    def restage(self) -> None:
        self.table.give_stage(self.inspector or self.act)
        self.keybar.show(self.inspector.hints() if self.inspector else self.hints())

    def inspect(self, subject: Subject | None) -> None:
        wanted = subject is not None and self.is_at_rest
        self.inspector = Inspector(self.table.frame.state, self.cast, subject) if subject and wanted else None
        self.restage()

    def action_inspect(self) -> None:
        in_hand = self.act.lit() if self.act else ()
        start = next(iter(in_hand), OnMap(self.table.frame.state.mover.at))
        self.inspect(None if self.inspector else start)

    def on_key(self, event: events.Key) -> None:
        if self.inspector and event.key in DIRECTIONS:
            self.inspector.steer(DIRECTIONS[event.key])
            self.restage()
        elif self.inspector and event.key not in ("question_mark", "f1"):
            self.inspect(None)
            if event.key not in _DONE_KEYS:
                return
        elif not self.takes_key(event):
            return
        event.stop()
        event.prevent_default()

    def takes_key(self, event: events.Key) -> bool:
        """Deal with a key here, and keep it from the bindings."""
        return False

    def on_picture_pointed(self, message: Picture.Pointed) -> None:
        if not self.inspector:
            self.point_at(message.target)
        elif isinstance(message.target, Subject):
            self.inspect(message.target)

    def on_picture_clicked(self, message: Picture.Clicked) -> None:
        subject = message.target if isinstance(message.target, Subject) else None
        if self.inspector:
            self.inspect(None if subject == self.inspector.subject else subject)
        elif message.button != 1 or not self.takes_click(message.target):
            self.inspect(subject)

    def point_at(self, target: object) -> None:
        pass

    def takes_click(self, target: object) -> bool:
        return False

    # The log and the menu

    def action_log(self) -> None:
        self.app.push_screen(LogScreen(self.table.journal.lines))

    def action_scroll_log(self, rows: int) -> None:
        self.table.journal.scroll_back(rows)

    def action_menu(self) -> None:
        self._show_menu()

    @work(exclusive=True, group="menu")
    async def _show_menu(self) -> None:
        commands = {action: f"{title:<44}{key:>8}" for title, action, key in (*self.commands(), *ALWAYS)}
        chosen = await self.app.push_screen_wait(
            Dialog("Menu", self.menu_text(), {"back": "Back", **commands})
        )
        if chosen in commands:
            self.call_later(self.run_action, chosen)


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
