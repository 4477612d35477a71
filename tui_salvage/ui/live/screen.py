"""A screen on which a game plays out."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui_salvage.printable import printable
from tui_salvage.saves.errors import WriteError
from tui_salvage.saves.kept import MovedOnError
from tui_salvage.ui.keyed_screen import BACK_KEYS, KeyLabel
from tui_salvage.ui.live.guard import CommitGuard
from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.live.moved_on import moved_on_dialog
from tui_salvage.ui.live.playback import Playback
from tui_salvage.ui.screen import SalvageScreen
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.menu import Dialog
from tui_salvage.words.lines import Line

SKIP_LABELS = {"enter": KeyLabel("skip", "Any key"), "escape": KeyLabel("pause")}
"""The footer while something is playing out."""
_ALWAYS_HEARD = (*BACK_KEYS.split(","), "question_mark", "f1", "f2")


class LiveScreen(SalvageScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "log", tooltip="Full log"),
        Binding("pageup", "scroll_log(4)"),
        Binding("pagedown", "scroll_log(-4)"),
        Binding(BACK_KEYS, "menu", "menu"),
    ]

    journal: Journal

    def __init__(self) -> None:
        super().__init__()
        self.playback = Playback(self.in_view)
        self.guard = CommitGuard(self.app.clock)

    def on_screen_resume(self) -> None:
        self.guard.show_decision()

    @property
    def is_at_rest(self) -> bool:
        """Whether the screen will stay as it is until the player does something."""
        raise NotImplementedError

    def is_stray(self, event: events.Key, commit_keys: Collection[str]) -> bool:
        """Whether a key only skips what is playing out, or was typed before the decision could be seen."""
        if event.key in commit_keys:
            return False
        self.guard.other_key()
        if event.key in _ALWAYS_HEARD:
            return False
        if not self.is_at_rest:
            self.playback.skip.set()
            return True
        # Here a digit only moves the cursor. If it were dropped, the next Enter would take another choice.
        return self.guard.is_typed_ahead() and event.is_printable and not event.key.isdigit()

    def commit(self, decision: Callable[[], None]) -> None:
        """Make the decision if the guard allows. While something is playing out, only skip that."""
        if not self.is_at_rest:
            self.playback.skip.set()
        self.guard.press(decision if self.is_at_rest else None)

    async def save(self, change: Callable[[], object]) -> bool:
        """Make a change to the game once it can be saved. If the player gives up, leave the game."""
        while True:
            try:
                change()
            except MovedOnError as error:
                answer = await self.answer_from(moved_on_dialog(error))
                if answer == "leave":
                    self.app.action_go_home()
                elif error.kept and answer != "reopen":
                    self.app.reopen_game(error.kept.path)
                else:
                    self.app.reopen_game(error.path)
                return False
            except WriteError as error:
                text = f"{printable(error)}\n\nThis has not been played. Everything before it is saved."
                options = {"retry": "Try again", "leave": "Leave the game"}
                if await self.answer_from(Dialog("Cannot save", text, options)) == "leave":
                    self.app.action_go_home()
                    return False
            else:
                return True

    def menu_text(self) -> str:
        return ""

    def action_log(self) -> None:
        self.app.push_screen(LogScreen(self.journal.lines))

    def action_scroll_log(self, rows: int) -> None:
        self.journal.scroll_back(rows)

    def action_menu(self) -> None:
        self._show_menu()

    @work(exclusive=True, group="menu")
    async def _show_menu(self) -> None:
        commands = {action: f"{title:<44}{key:>8}" for title, action, key in self.all_commands()}
        chosen = await self.answer_from(Dialog("Menu", self.menu_text(), {"back": "Back", **commands}))
        if chosen in commands:
            self.call_later(self.run_action, chosen)


class LogScreen(SalvageScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(1)"),
        Binding("down", "scroll(-1)", "scroll", key_display="↑↓"),
        Binding("pageup", "scroll(20)", "earlier"),
        Binding("pagedown", "scroll(-20)", "later"),
        Binding("home", "scroll(1000000)"),
        Binding("end", "scroll(-1000000)"),
        Binding(BACK_KEYS, "dismiss", "back"),
        Binding("enter,l", "dismiss"),
    ]

    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        self.journal = Journal(lines)

    def compose(self) -> ComposeResult:
        yield self.journal
        yield KeyBar()

    def action_scroll(self, rows: int) -> None:
        self.journal.scroll_back(rows)
