"""A screen on which a game plays out, and the view that fills it."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from typing import Generic, TypeVar

from textual import events, getters, work
from textual.app import ComposeResult
from textual.binding import Binding

from tui_salvage.engine import Components
from tui_salvage.printable import printable
from tui_salvage.saves.errors import WriteError
from tui_salvage.saves.writer import MovedOnError
from tui_salvage.ui.dialogs import Dialog
from tui_salvage.ui.live.guard import CommitGuard
from tui_salvage.ui.live.journal import Journal
from tui_salvage.ui.live.playback import Playback
from tui_salvage.ui.screen import BACK_KEYS, Command, KeyLabel, SalvageScreen
from tui_salvage.ui.shell import Shell
from tui_salvage.ui.widgets.keybar import KeyBar
from tui_salvage.ui.widgets.picture import PaneLayout
from tui_salvage.words.names import Line

SKIP_LABELS = {"enter": KeyLabel("skip", "Any key"), "escape": KeyLabel("pause")}
"""The footer while something is playing out."""
_ALWAYS_HEARD = (*BACK_KEYS.split(","), "question_mark", "f1", "f2", "plus")


class GameView(PaneLayout):
    """The panes of one game. A view that can take the focus hears each key before its screen does."""

    app = getters.app(Shell)
    journal: Journal
    components: Components | None = None
    untaught: Collection[str] = ()
    """What a newcomer has yet to learn. A key among these works, but is not in the footer."""

    def __init__(self) -> None:
        super().__init__()
        self.footer = KeyBar()
        self.playback = Playback()
        self.guard = CommitGuard(self.app.inputs.clock)
        self.is_at_rest = True
        """Whether it is waiting for the player, with nothing playing out."""

    def resume(self) -> None:
        """Handle the view's screen coming back on top, by restarting the commit guard."""
        self.guard.show_decision()

    def key_label(self, binding: Binding) -> KeyLabel | None:
        """The footer's label for a key, or None to leave it to the screen."""
        return None

    def is_stray(self, event: events.Key, commit_keys: Collection[str]) -> bool:
        """Whether to swallow a key: it skips an animation, or was typed before the decision showed."""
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


View = TypeVar("View", bound=GameView)


class LiveScreen(SalvageScreen[None], Generic[View]):
    """The base screen of a game: its view, its log, its menu and the saving of its decisions."""

    BINDINGS = [
        Binding("l", "log", tooltip="Full log"),
        Binding("pageup", "scroll_log(4)"),
        Binding("pagedown", "scroll_log(-4)"),
        Binding(BACK_KEYS, "menu", "menu"),
    ]

    def __init__(self, view: View) -> None:
        super().__init__(view.footer)
        self.view, self.components, self.in_view = view, view.components, view.playback.in_view

    def compose(self) -> ComposeResult:
        yield self.view

    def on_screen_resume(self) -> None:
        self.view.resume()

    def key_label(self, binding: Binding) -> KeyLabel:
        if binding.key in self.view.untaught:
            return KeyLabel()
        return self.view.key_label(binding) or super().key_label(binding)

    def commands(self) -> list[Command]:
        """The menu's commands: the screen's own, then the view's, then the log and help."""
        *own, log, help = super().commands()
        views = [one._replace(action=f"of_view({one.action!r})") for one in self.bound_commands(self.view)]
        return [*own, *views, log, help]

    async def action_of_view(self, action: str) -> None:
        """Run one of the view's commands. It may not have the focus back yet from the menu."""
        await self.view.run_action(action)

    async def save(self, change: Callable[[], object]) -> None:
        """Run a change that saves, with a dialog if that fails. Leaving cancels the caller."""
        while True:
            try:
                change()
                return
            except MovedOnError as error:
                answer = await self.answer_from(_moved_on_dialog(error))
                self.app.action_go_home()
                if answer != "leave":
                    path = error.kept.path if error.kept and answer != "reopen" else error.path
                    self.app.open_save(path, "play")
                raise asyncio.CancelledError from None
            except WriteError as error:
                text = f"{printable(error)}\n\nThis has not been played. Everything before it is saved."
                await self.retry_or_leave("Cannot save", text)

    async def retry_or_leave(self, heading: str, text: str) -> None:
        """Ask whether to try again, and return if so. Otherwise leave the game and cancel the caller."""
        options = {"retry": "Try again", "leave": "Leave the game"}
        if await self.answer_from(Dialog(heading, text, options)) == "leave":
            self.app.action_go_home()
            raise asyncio.CancelledError

    def menu_text(self) -> str:
        return ""

    def action_log(self) -> None:
        self.app.push_screen(LogScreen(self.view.journal.lines))

    def action_scroll_log(self, rows: int) -> None:
        self.view.journal.scroll_back(rows)

    def action_menu(self) -> None:
        self._show_menu()

    @work(exclusive=True, group="menu")
    async def _show_menu(self) -> None:
        commands = {action: f"{title:<44}{key:>8}" for title, action, key in self.all_commands()}
        chosen = await self.answer_from(Dialog("Menu", self.menu_text(), {"back": "Back", **commands}))
        if chosen in commands:
            self.call_later(self.run_action, chosen)


class LogScreen(SalvageScreen[None]):
    """The whole log, to scroll through."""

    BINDINGS = [
        Binding("up", "scroll(1)"),
        Binding("down", "scroll(-1)", "scroll", key_display="↑↓"),
        Binding("pageup", "scroll(20)", "earlier"),
        Binding("pagedown", "scroll(-20)", "later"),
        Binding("home", "scroll(1000000)"),
        Binding("end", "scroll(-1000000)"),
        Binding("enter,l", "dismiss"),
    ]

    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        self.journal = Journal(lines)

    def compose(self) -> ComposeResult:
        yield self.journal

    def action_scroll(self, rows: int) -> None:
        self.journal.scroll_back(rows)


def _moved_on_dialog(error: MovedOnError) -> Dialog:
    """The dialog for a save that another program has changed. It returns "kept", "reopen" or "leave"."""
    leave = {"leave": "Leave the game"}
    if (kept := error.kept) is None:
        options = {"reopen": "Reopen it as it stands now"}
        return Dialog("The game has moved on", printable(error), options | leave)
    ours = {"kept": "Go on with what was played here"}
    theirs = {"reopen": "Open the older copy" if kept.change == "older" else "Open the other version"}
    if kept.change == "removed":
        theirs = {}
    options = theirs | ours if kept.is_behind else ours | theirs
    return Dialog("The save has changed", f"{kept}\n\nThe last move has not been played.", options | leave)
