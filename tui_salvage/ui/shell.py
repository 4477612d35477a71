"""The application as its screens see it: settings, input, notices and the stack of screens."""

import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec.structs import replace
from textual import events
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.screen import ModalScreen, Screen

from tui_salvage.assets import FOLDER
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.folder import check_folder, save_folder
from tui_salvage.saves.games import Game
from tui_salvage.saves.match import Match
from tui_salvage.session.new_game import NewGame
from tui_salvage.session.resume import AnySession, Study
from tui_salvage.settings import PACES, load_settings, save_changes
from tui_salvage.ui.input import Clock, InputQueue, StrayClicks
from tui_salvage.ui.palette import THEMES, theme_for
from tui_salvage.ui.terminal.keys import keymap_name, plain_key
from tui_salvage.ui.widgets.ascii import AsciiFilter
from tui_salvage.ui.widgets.canvas import Canvas
from tui_salvage.ui.widgets.picture import Picture

_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_CHARACTERS_A_SECOND = 14


class Review(NamedTuple):
    """A match to review. `at` is the step of the replay that it replaces, if it is opened from one."""

    match: Match
    at: int | None = None


Place = Literal["title", "new", "saves", "record", "settings", "tutorial", "components"]
Opening: TypeAlias = "Place | AnySession | Game | NewGame | Study | Review"
"""Whatever can be shown: a menu, or a game to play, start, replay or review, or the puzzles."""
Purpose = Literal["play", "replay", "review"]


LEAST = Size(80, 24)


def is_too_small(size: Size) -> bool:
    return size.width < LEAST.width or size.height < LEAST.height


class Notice(Picture):
    def draw(self, canvas: Canvas) -> None:
        text = (
            f"Needs {LEAST.width}x{LEAST.height}; this is {canvas.width}x{canvas.height}. "
            "Enlarge the window to go on, or press Ctrl+C and use --plain. Nothing is lost."
        )
        canvas.paragraph(Region(0, 0, canvas.width, canvas.height), text, "accent bold")


class TooSmallScreen(ModalScreen[None]):
    """Covers the game while the terminal is too small for it. Play waits underneath."""

    def compose(self) -> ComposeResult:
        yield Notice()


class Shell(App[None]):
    """The app's base, which imports no screen of the game. `SalvageApp` adds the methods that open them."""

    TITLE = "SALVAGE"
    CSS_PATH = FOLDER / "salvage.tcss"
    # Ctrl+C quits, so a selection could not be copied; and starting one on a fading notice crashes Textual.
    ALLOW_SELECT = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True, tooltip="Quit"),
        Binding("ctrl+z", "suspend_process", priority=True),
        Binding("ctrl+l", "redraw", priority=True),
        Binding("f2,ctrl+p", "command_palette"),
    ]

    def __init__(self, ascii_only: bool = False) -> None:
        self.settings, self._settings_fault = load_settings()
        self._ascii_only, self._ascii_filter = ascii_only, AsciiFilter()
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.inputs, self._stray_clicks = InputQueue(self, Clock()), StrayClicks()
        self._is_leaving = False
        for theme in THEMES:
            self.register_theme(theme)
        self._apply_settings()
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.action_redraw())
        self.screen_change_signal.subscribe(self, lambda _: self._cover_if_too_small())
        self.call_later(self._cover_if_too_small)
        # If the whole folder is at fault, the title screen says so.
        with suppress(SalvageError):
            check_folder(save_folder())
            if self._settings_fault:
                self.warn(self._settings_fault)

    # What `SalvageApp` provides

    def show(self, opening: Opening) -> None:
        """Open a screen over the one in view."""
        raise NotImplementedError

    def play(self, open_session: Callable[[], AnySession]) -> object:
        """Close every screen and play the game that `open_session` returns, or say why it failed."""
        raise NotImplementedError

    def open_save(self, path: Path, purpose: Purpose) -> None:
        """Show a save, or say what is wrong with it and offer what can be rescued."""
        raise NotImplementedError

    def open_rescued(self, path: Path, purpose: Purpose) -> None:
        """Copy what can be rescued from a save, and show the copy."""
        raise NotImplementedError

    def report(self, error: SalvageError) -> None:
        """Show an error in a dialog."""
        raise NotImplementedError

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Queue every key, click and paste, so that they are handled one at a time."""
        if not event.is_forwarded and self._stray_clicks.only_focuses(event):
            self.app_focus = True
        elif not event.is_forwarded and isinstance(event, events.InputEvent | events.Paste):
            self.inputs.put(partial(self._take_input, event))
        else:
            await super().on_event(event)

    async def _take_input(self, event: events.Event) -> None:
        if self._is_leaving or self._stray_clicks.ends_a_double_click(event, self.screen):
            return
        if isinstance(event, events.Key):
            # Bindings go by the key. Text fields go by the character, which stays as typed.
            event.key = self._standard_key(plain_key(event.key))
            if self.screen.query("Toast") and not self.screen.query("Toast.-error"):
                self.clear_notifications()
        elif isinstance(event, events.Paste):
            # Every field holds one line, and Textual would keep only the first, even if blank.
            event.text = _BREAKS.sub(" ", event.text).strip()
            # A file is dragged in while another window has focus, and until then no field has it.
            self.app_focus = True
        await super().on_event(event)

    def _standard_key(self, key: str) -> str:
        """Map a pressed key to its standard one. Textual's keymap cannot make a letter an arrow."""
        pressed = keymap_name(key)
        meant = self.player_keys.meant_by(pressed)
        return key if meant == pressed or self.screen.has_class("-raw-keys") else meant

    def simulate_key(self, key: str) -> None:
        """Press a standard key for a click on the footer, ahead of any input that came after that click."""
        self.inputs.put_next(partial(self._take_input, events.Key(self.player_keys.key_for(key), None)))

    # Settings

    @property
    def pace(self) -> float:
        """How long animations take, as a multiple of their normal time."""
        return PACES[self.settings.speed]

    def change_settings(self, **changes: object) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        self._apply_settings()
        self.refresh_css(animate=False)
        try:
            save_changes(before, self.settings)
        except SalvageError as error:
            self.warn(f"{error}. The change lasts until you quit.")

    def _apply_settings(self) -> None:
        self.theme = theme_for(self.settings.theme, self.no_color, self.console.color_system)
        self._ascii_filter.enabled = self._ascii_only or self.settings.symbols == "ascii"
        self.player_keys = self.settings.keymap

    def refresh_css(self, animate: bool = True) -> None:
        """Parse and apply the styles again, except for the first theme, with which they were just parsed."""
        if len(self.screen_stack) > 1:
            super().refresh_css(animate)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_filter] if self._ascii_filter.enabled else filters

    # Notices

    def tell(self, text: object, is_error: bool = False) -> None:
        """Show a notice over the footer, in place of any other. A key ends it, unless it is an error."""
        shown = printable(text)
        if is_error or not self.screen.query("Toast.-error"):
            self.clear_notifications()
        seconds = max(self.NOTIFICATION_TIMEOUT, len(shown) / _CHARACTERS_A_SECOND)
        severity: Literal["error", "information"] = "error" if is_error else "information"
        self.notify("! " * is_error + shown, severity=severity, timeout=seconds, markup=False)

    def warn(self, text: object) -> None:
        self.tell(text, is_error=True)

    # The stack of screens

    def pop_screen(self) -> AwaitComplete:
        """Close the top screen. Its workers stop now, before they can open anything in its name."""
        for node in self.screen.walk_children(with_self=True):
            self.workers.cancel_node(node)
        return super().pop_screen()

    def return_to(self, screen: Screen[Any]) -> None:
        """Close every screen above this one, unless it has been closed itself."""
        while screen in self.screen_stack[:-1]:
            self.pop_screen()

    def action_go_home(self) -> None:
        # Under the title screen lies only Textual's blank one.
        self.return_to(self.screen_stack[1])

    async def action_quit(self) -> None:
        self.leave()

    def leave(self, status: int = 0) -> None:
        """Stop the app. A screen that is half built is finished first, or it would fail on the way out."""

        async def stop() -> None:
            self.exit(return_code=status)

        self._is_leaving = True
        for screen in self.screen_stack:
            self.workers.cancel_node(screen)
        self.inputs.put_next(stop)

    # The terminal

    def on_resize(self) -> None:
        self.call_later(self._cover_if_too_small)

    def _cover_if_too_small(self) -> None:
        is_covered = isinstance(self.screen, TooSmallScreen)
        if is_too_small(self.size) and not is_covered:
            self.push_screen(TooSmallScreen())
        elif is_covered and not is_too_small(self.size):
            self.pop_screen()

    def action_redraw(self) -> None:
        self.refresh()

    def action_suspend_process(self) -> None:
        """Stop the whole job until `fg`. Textual stops this process alone, which hangs under `make`."""
        if sys.platform != "win32":
            import termios

            with suppress(SuspendNotSupported), self.suspend():
                # With the default handlers, `kill` ends a stopped job at once.
                numbers = (signal.SIGTSTP, signal.SIGCONT, signal.SIGTERM, signal.SIGHUP)
                handlers = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
                os.killpg(os.getpgrp(), signal.SIGTSTP)
                with suppress(termios.error):
                    termios.tcdrain(0)  # After `bg`, this stops the job again until `fg`.
                for number, handler in handlers.items():
                    signal.signal(number, handler)
