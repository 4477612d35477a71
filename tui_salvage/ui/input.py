"""Hands the app one key or click at a time, so that a burst of them does what they do one by one.

Textual posts each input to a widget at once. Of two in one write, the second would go to a screen that the
first is about to close or cover.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

from textual import events
from textual.app import App
from textual.screen import Screen

from tui_salvage.ui.textual_patches import is_loop_idle

FOCUS_CLICK = 0.2
"""A click within this many seconds of the window gaining focus is the one that gave it focus."""
_LONGEST_WAIT = 2.0
"""Seconds after which the next input goes ahead anyway, so that Ctrl+C is always heard."""


class Clock:
    """The time, as the screens see it. Tests put a clock of their own in its place."""

    input_arrived: float | None = None
    """When the key or click that is being handled arrived. It may have waited its turn since."""

    def now(self) -> float:
        return monotonic()

    def input_time(self) -> float:
        """When the input being handled arrived, or the time now if there is none."""
        return self.now() if self.input_arrived is None else self.input_arrived

    def call_later(self, delay: float, callback: Callable[[], None]) -> Callable[[], None]:
        """Run `callback` after so many seconds. Returns a function that cancels it."""
        return asyncio.get_running_loop().call_later(delay, callback).cancel


class InputQueue:
    """A queue of input handlers. Each runs once the one before, and all that it set off, has finished."""

    def __init__(self, app: App[None], clock: Clock) -> None:
        self.clock = clock
        self.waiting: deque[tuple[Callable[[], Awaitable[None]], float]] = deque()
        """Each handler, with the time at which its input arrived. The first is running."""
        self._app = app
        self._holds = 0

    def put(self, handler: Callable[[], Awaitable[None]]) -> None:
        self.waiting.append((handler, self.clock.now()))
        if len(self.waiting) == 1:
            self._app.run_worker(self._run(), group="input")

    def put_next(self, handler: Callable[[], Awaitable[None]]) -> None:
        """Queue a handler straight after the current input, with the same time of arrival."""
        if self.waiting:
            self.waiting.insert(1, (handler, self.waiting[0][1]))
        else:
            self.put(handler)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep input waiting while the block waits for a thread."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1

    async def _run(self) -> None:
        await self._until_idle()
        while self.waiting:
            handler, self.clock.input_arrived = self.waiting[0]
            self._app.call_later(handler)
            await self._until_idle()
            self.clock.input_arrived = None
            self.waiting.popleft()

    async def _until_idle(self) -> None:
        deadline = monotonic() + _LONGEST_WAIT
        while (self._holds or not is_loop_idle()) and monotonic() < deadline:
            await asyncio.sleep(0.001 if self._holds else 0)


class StrayClicks:
    """Recognises clicks that are not meant for the game."""

    _is_blurred = _is_focus_click = _is_second_click = False
    _focused_at = -inf
    _first_click: tuple[events.MouseDown, Screen[object]] | None = None

    def only_focuses(self, event: events.Event) -> bool:
        """Whether this is part of the click that gave the window focus, reported before or after it."""
        if isinstance(event, events.AppFocus) and self._is_blurred:
            self._focused_at = event.time
        elif isinstance(event, events.MouseDown):
            self._is_focus_click = self._is_blurred or event.time - self._focused_at < FOCUS_CLICK
            self._focused_at = -inf
        if isinstance(event, events.AppBlur | events.AppFocus | events.Key | events.MouseDown):
            self._is_blurred = isinstance(event, events.AppBlur)
        return self._is_focus_click and isinstance(event, events.MouseDown | events.MouseUp)

    def ends_a_double_click(self, event: events.Event, screen: Screen[object]) -> bool:
        """Whether this is the rest of a double click whose first half opened or closed a screen."""
        if isinstance(event, events.MouseDown):
            first, first_screen = self._first_click or (event, screen)
            self._is_second_click = (
                first_screen is not screen
                and event.screen_offset == first.screen_offset
                and event.time - first.time <= App.CLICK_CHAIN_TIME_THRESHOLD
            )
            if not self._is_second_click:
                self._first_click = event, screen
        return self._is_second_click and isinstance(event, events.MouseDown | events.MouseUp)
