"""Runs the application in a real terminal, and always hands that terminal back."""

import asyncio
import gc
import io
import signal
import sys

from tui_salvage.ui.app import SalvageApp
from tui_salvage.ui.textual_patches import crash_of, patch_textual

# While a bot thinks, the screen waits this long for the interpreter after each system call.
# At Python's own 5 ms, those waits add up to a lag that shows.
_SWITCH_INTERVAL = 0.0002


def launch(app: SalvageApp) -> int:
    """Run until the player quits, and return the exit status. A crash is raised, not printed."""
    sys.setswitchinterval(_SWITCH_INTERVAL)
    patch_textual(app)
    # What is loaded by now stays for good, and looking through it would stall a key at each full collection.
    gc.freeze()
    app.error_console.file = last_words = io.StringIO()
    asyncio.run(_run(app))
    if error := crash_of(app):
        raise error
    if last_words.getvalue() and app.return_code in (None, 0, 1):
        raise RuntimeError(f"Textual gave up:\n{last_words.getvalue()}")
    return app.return_code or 0


async def _run(app: SalvageApp) -> None:
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, app.call_later, app.leave, 128 + number)
    await app.run_async()
