"""Runs the application in a real terminal, and always hands that terminal back."""

import asyncio
import codecs
import signal
import sys
from functools import partial

from tui_salvage.ui.app import SalvageApp


def launch(app: SalvageApp) -> int:
    """Run until the player quits, and return the exit status."""
    asyncio.run(_run(app))
    return app.return_code or 0


async def _run(app: SalvageApp) -> None:
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # Textual reads keys as strict UTF-8, and dies on the first accent from any other keyboard.
        decoder = partial(codecs.getincrementaldecoder(sys.stdin.encoding), "ignore")
        linux_driver.getincrementaldecoder = lambda _: decoder  # type: ignore[attr-defined, assignment]
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)
    await app.run_async()
