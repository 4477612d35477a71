"""Patches to Textual that need its private parts. Each has a test, to run after an upgrade.

Each imports its own target, so that a Textual which lacks one loses that patch alone.
"""

import asyncio
import codecs
import io
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.keys import Keys
from textual.message import Message
from textual.worker import WorkerFailed

from tui_salvage.ui.terminal.key_reports import read_key_report

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from textual._xterm_parser import XTermParser

# A whole control sequence, unless Textual reads it after the keys: the mouse (M, m) or a mode report (y).
_CONTROL_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-LN-Z^-ln-xz-~]")
_MOUSE_BUTTON = re.compile(r"\x1b\[<(\d+)")
_FIRST_EXTRA_BUTTON = 128
_LONGEST_SEQUENCE = 256
_LONGEST_SIDE = 4096


def patch_textual(app: App[None]) -> None:
    """Apply every patch that fits this version of Textual, before the app runs."""
    for patch in (
        _share_style_cache,
        _use_our_parser,
        _ask_for_latin_keys,
        _decode_keys_by_locale,
        partial(_survive_hang_up, app),
    ):
        with suppress(ImportError, AttributeError, TypeError):
            patch()


def crash_of(app: App[None]) -> BaseException | None:
    """The error that ended the app, which Textual would only print."""
    error: BaseException | None = getattr(app, "_exception", None)
    return error.error if isinstance(error, WorkerFailed) else error


def is_loop_idle() -> bool:
    """Whether every other task waits for a timer, a thread or input. asyncio has no public way to ask."""
    return not asyncio.get_running_loop()._ready  # type: ignore[attr-defined]


def _share_style_cache() -> None:
    """Share one style memo among all widgets. One for each keeps closed widgets' lines in memory."""
    from textual._styles_cache import StylesCache

    StylesCache.get_inner_outer = StylesCache().get_inner_outer  # type: ignore[method-assign]


def _use_our_parser() -> None:
    if sys.platform == "win32":
        from textual.drivers import win32 as driver
    else:
        from textual.drivers import linux_driver as driver

    parser = input_parser()
    list(parser().feed("\x1b[97u\x1b[A\x1b[<0;1;1M"))  # Raises if a method that it overrides has changed.
    vars(driver).update(XTermParser=parser)


def _ask_for_latin_keys() -> None:
    """Ask the terminal which Latin letter is on each key."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        flags = linux_driver.KITTY_REPORT_ALL_KEYS | linux_driver.KITTY_REPORT_ALTERNATE_KEYS
        vars(linux_driver).update(KITTY_REPORT_ALL_KEYS=flags)


def _decode_keys_by_locale() -> None:
    """Read keys in the locale's encoding. Textual reads strict UTF-8, and dies on any other accent."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder(sys.stdin.encoding), "ignore")
        vars(linux_driver).update(getincrementaldecoder=lambda _: decoder)


def _survive_hang_up(app: App[None]) -> None:
    """Write to the terminal through `_Output`, which survives a hang-up, in the locale's encoding."""
    if sys.platform != "win32":
        from textual.drivers.linux_driver import LinuxDriver

        class Driver(LinuxDriver):
            def start_application_mode(self) -> None:
                self._file = io.TextIOWrapper(io.BufferedWriter(_Output()), sys.stdin.encoding, "replace")
                super().start_application_mode()  # type: ignore[no-untyped-call]

        app.driver_class = Driver


def input_parser() -> "type[XTermParser]":
    """Make the class that turns the terminal's reports into events."""
    from textual import _xterm_parser

    # An input method sends a whole word in one report. Past 32 characters, Textual types out its digits.
    _xterm_parser._MAX_SEQUENCE_SEARCH_THRESHOLD = _LONGEST_SEQUENCE

    class InputParser(_xterm_parser.XTermParser):
        """Drops the reports that Textual's parser dies on, mistakes for a click, or types out as keys."""

        def feed(self, data: str) -> Iterable[Message]:
            for message in super().feed(data):
                if not isinstance(message, events.Resize) or max(message.size) <= _LONGEST_SIDE:
                    yield message

        def parse_mouse_code(self, code: str) -> Message | None:
            if (button := _MOUSE_BUTTON.match(code)) and int(button[1]) >= _FIRST_EXTRA_BUTTON:
                return None
            # A terminal that does not know its size in pixels says 0, and Textual would divide by it.
            if any(
                size is not None and not all(size) for size in (self.terminal_size, self.terminal_pixel_size)
            ):
                self.mouse_pixels = False
            return super().parse_mouse_code(code)

        def _parse_extended_key(self, sequence: str) -> list[events.Key] | None:  # type: ignore[override]
            report = read_key_report(sequence)
            if report is None:
                return None
            keys = super()._parse_extended_key(report.sequence) or []
            if report.latin:
                return [
                    events.Key("+".join([*key.key.split("+")[:-1], report.latin]), key.character)
                    for key in keys
                ]
            return keys

        def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
            keys = list(super()._sequence_to_key_events(sequence, alt))
            if not keys and _CONTROL_SEQUENCE.fullmatch(sequence):
                return [events.Key(Keys.Ignore, sequence)]
            return keys

    return InputParser


class _Output(io.FileIO):
    """Standard error, ignoring failed writes. After one, Textual would wait on its writer for ever."""

    def __init__(self) -> None:
        super().__init__(2, "w", closefd=False)

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes
