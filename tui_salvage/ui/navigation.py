"""Opens and closes screens safely, however fast the player's keys and clicks arrive.

Textual hands each input to a widget's queue at once. So of two inputs in one write, the second goes to a
screen that the first is about to close or cover. Here an input waits until the one before has done its work.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from textual import events, work
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.screen import Screen
from textual.widget import Widget

from tui_salvage.ui.clock import Clock
from tui_salvage.ui.too_small import TooSmallScreen, is_too_small

T = TypeVar("T")
Answer = TypeVar("Answer")

_QUIET_TURNS = 6
"""A message that starts a worker which posts the next message leaves a gap of up to 4 turns of the loop."""
_LONGEST_WAIT = 2.0
"""Seconds after which the next input goes ahead anyway, so that Ctrl+C is always heard."""


class StackedScreen(Screen[T]):
    """A screen that closes only itself, and opens another only while it is in view."""

    def __init__(self) -> None:
        super().__init__()
        self.in_view = asyncio.Event()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.in_view.set()

    def on_screen_suspend(self) -> None:
        self.in_view.clear()

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close this screen if it is on top. Textual would close whichever one is."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def call_after_refresh(self, callback: Callable[..., object], *args: Any, **kwargs: Any) -> bool:
        """Call back after the next paint, unless this screen has closed by then. Textual always would."""

        def if_still_open() -> object:
            return callback(*args, **kwargs) if self in self.app.screen_stack else None

        return super().call_after_refresh(if_still_open)

    async def answer_from(self, screen: Screen[Answer]) -> Answer:
        """Open a screen over this one as soon as nothing else covers it, and wait for its result."""
        while not self.is_active:
            self.in_view.clear()
            await self.in_view.wait()
        return await asyncio.shield(self.app.push_screen(screen, wait_for_dismiss=True))


class Navigator(App[None]):
    """An app that takes one input at a time, and covers its screens while the terminal is too small."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.clock = Clock()
        self._inputs: deque[tuple[events.Event, float]] = deque()
        """Each with the time at which it arrived. The first is being handled."""
        self._first_click: tuple[events.MouseDown, Screen[Any]] | None = None
        self._is_stray_click = self._is_leaving = False

    # Closing screens

    def pop_screen(self) -> AwaitComplete:
        """Close the top screen. Its workers stop now, before they can open anything in its name."""
        self.workers.cancel_node(self.screen)
        return super().pop_screen()

    def return_to(self, screen: Screen[Any]) -> None:
        """Close every screen above this one, unless it has been closed itself."""
        while screen in self.screen_stack[:-1]:
            self.pop_screen()

    def replace_screen(self, screen: Screen[Any]) -> None:
        self.pop_screen()
        self.push_screen(screen)

    async def action_quit(self) -> None:
        self.leave()

    @work(group="leave")
    async def leave(self, status: int = 0) -> None:
        """Stop the app. A screen that is half built is finished first, or it would fail on the way out."""
        self._is_leaving = True
        for screen in self.screen_stack:
            self.workers.cancel_node(screen)
        await self._settle()
        self.exit(return_code=status)

    # The terminal's size

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._mind_the_size())
        self.call_later(self._mind_the_size)

    def on_resize(self) -> None:
        self.call_later(self._mind_the_size)

    def _mind_the_size(self) -> None:
        is_covered = isinstance(self.screen, TooSmallScreen)
        if is_too_small(self.size) and not is_covered:
            self.push_screen(TooSmallScreen())
        elif is_covered and not is_too_small(self.size):
            self.pop_screen()

    # One input at a time

    async def on_event(self, event: events.Event) -> None:
        if event.is_forwarded or not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
            return
        self._inputs.append((event, self.clock.now()))
        if len(self._inputs) == 1:
            self._take_inputs()

    def simulate_key(self, key: str) -> None:
        """Press a key for a click on the footer, ahead of any input that came after that click."""
        if self._inputs:
            self._inputs.insert(1, (events.Key(key, None), self._inputs[0][1]))
        else:
            super().simulate_key(key)

    @work(group="input")
    async def _take_inputs(self) -> None:
        while self._inputs:
            if self._is_busy():
                await self._settle()
            event, arrived = self._inputs[0]
            if not (self._is_leaving or self._is_second_click_elsewhere(event)):
                self.clock.input_arrived = arrived
                self.call_later(super().on_event, event)
                await self._settle()
                self.clock.input_arrived = None
            self._inputs.popleft()

    async def _settle(self) -> None:
        clock = asyncio.get_running_loop().time
        deadline, quiet = clock() + _LONGEST_WAIT, 0
        while quiet < _QUIET_TURNS and clock() < deadline:
            await asyncio.sleep(0)
            quiet = 0 if self._is_busy() else quiet + 1

    def _is_busy(self) -> bool:
        widgets = self.screen.walk_children(Widget, with_self=True) if self.is_running else ()
        return self.message_queue_size > 0 or any(
            widget.message_queue_size or not widget.is_mounted for widget in widgets
        )

    def _is_second_click_elsewhere(self, event: events.Event) -> bool:
        """Whether this is the rest of a double click whose first half opened or closed a screen."""
        if isinstance(event, events.MouseDown):
            first, screen = self._first_click or (event, self.screen)
            self._is_stray_click = (
                screen is not self.screen
                and event.screen_offset == first.screen_offset
                and event.time - first.time <= self.CLICK_CHAIN_TIME_THRESHOLD
            )
            if not self._is_stray_click:
                self._first_click = event, self.screen
        return self._is_stray_click and isinstance(event, events.MouseDown | events.MouseUp)
