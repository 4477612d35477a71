"""Runs the application in a real terminal, and always hands that terminal back."""

import asyncio
import codecs
import gc
import io
import signal
import sys
from functools import partial
from typing import TYPE_CHECKING

from textual._styles_cache import StylesCache
from textual.worker import WorkerFailed

from tui_salvage.ui.app import SalvageApp

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# While a bot thinks, the screen waits this long for the interpreter after each system call.
# At Python's own 5 ms, those waits add up to a lag that shows.
_SWITCH_INTERVAL = 0.0002


def launch(app: SalvageApp) -> int:
    """Run until the player quits, and return the exit status. A crash is raised, not printed."""
    sys.setswitchinterval(_SWITCH_INTERVAL)
    # Textual memoises this for each widget, which keeps the lines of a thousand closed widgets alive.
    StylesCache.get_inner_outer = StylesCache().get_inner_outer  # type: ignore[method-assign]
    # What is loaded by now stays for good, and looking through it would stall a key at each full collection.
    gc.freeze()
    app.error_console.file = last_words = io.StringIO()
    asyncio.run(_run(app))
    if error := app._exception:
        raise error.error if isinstance(error, WorkerFailed) else error
    if last_words.getvalue() and not app.return_code:
        raise RuntimeError(f"Textual gave up:\n{last_words.getvalue()}")
    return app.return_code or 0


async def _run(app: SalvageApp) -> None:
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # Textual reads keys as strict UTF-8, and dies on the first accent from any other keyboard.
        decoder = partial(codecs.getincrementaldecoder(sys.stdin.encoding), "ignore")
        linux_driver.getincrementaldecoder = lambda _: decoder  # type: ignore[attr-defined, assignment]

        class Driver(linux_driver.LinuxDriver):
            def start_application_mode(self) -> None:
                self._file = io.TextIOWrapper(io.BufferedWriter(_Output()), sys.stdin.encoding, "replace")
                super().start_application_mode()  # type: ignore[no-untyped-call]

        app.driver_class = Driver
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)
    await app.run_async()


class _Output(io.FileIO):
    """Standard error. If a write failed, as after a hang-up, Textual would wait on its writer for ever."""

    def __init__(self) -> None:
        super().__init__(2, "w", closefd=False)

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes
