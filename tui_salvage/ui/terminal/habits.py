"""What a player expects of any program in a terminal, on every screen."""

import os
import re
import signal
import sys
from contextlib import suppress
from math import inf
from typing import ClassVar

from textual import events
from textual.app import App, SuspendNotSupported
from textual.binding import Binding, BindingType

from tui_salvage.ui.terminal.keys import plain_key

FOCUS_CLICK = 0.2
"""A click within this many seconds of the window gaining focus is the one that gave it focus."""

_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


class TerminalApp(App[None]):
    """Reads keys from any layout, tidies pastes, ignores the click that focuses, suspends and redraws."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend_process", priority=True),
        Binding("ctrl+l", "redraw", priority=True),
    ]

    _is_blurred = False
    _focused_at = -inf
    _is_focus_click = False

    async def on_event(self, event: events.Event) -> None:
        if not event.is_forwarded:
            if self._only_focuses(event):
                return
            if isinstance(event, events.Key):
                # Bindings go by the key. Text fields go by the character, which stays as typed.
                event.key = plain_key(event.key)
            elif isinstance(event, events.Paste):
                # Every field holds one line, and Textual would keep only the first, even if blank.
                event.text = _BREAKS.sub(" ", event.text).strip()
                # A file is dragged in while another window has focus, and until then no field has it.
                self.app_focus = True
        await super().on_event(event)

    def _only_focuses(self, event: events.Event) -> bool:
        """Whether this is part of the click that gave the window focus, reported before or after it."""
        if isinstance(event, events.AppFocus) and self._is_blurred:
            self._focused_at = event.time
        elif isinstance(event, events.MouseDown):
            self._is_focus_click = self._is_blurred or event.time - self._focused_at < FOCUS_CLICK
            self._focused_at = -inf
            self.app_focus = True
        # Not read from `app_focus`, which lags while earlier input waits its turn.
        if isinstance(event, events.AppBlur | events.AppFocus | events.Key | events.MouseDown):
            self._is_blurred = isinstance(event, events.AppBlur)
        return self._is_focus_click and isinstance(event, events.MouseDown | events.MouseUp)

    def on_load(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.action_redraw())

    def action_redraw(self) -> None:
        self.refresh()

    def action_suspend_process(self) -> None:
        """Suspend the whole job. Textual stops this process alone, which hangs under `make`."""
        if sys.platform != "win32":
            with suppress(SuspendNotSupported), self.suspend():
                _stop_until_foreground()


def _stop_until_foreground() -> None:
    """Stop the whole job, as the terminal does for Ctrl+Z. Meanwhile `kill` ends it at once."""
    if sys.platform != "win32":
        import termios

        numbers = (signal.SIGTSTP, signal.SIGCONT, signal.SIGTERM, signal.SIGHUP)
        handlers = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        with suppress(termios.error):
            termios.tcdrain(0)  # After `bg`, this stops the job again until `fg`.
        for number, handler in handlers.items():
            signal.signal(number, handler)
