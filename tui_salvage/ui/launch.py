"""Runs the application in a real terminal, and always hands that terminal back."""

import asyncio
import signal
import sys

from tui_salvage.ui.app import SalvageApp

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGINT") if sys.platform != "win32"
]


def launch(app: SalvageApp) -> int:
    """Run until the player quits, and return the exit status."""
    asyncio.run(_run(app))
    return app.return_code or 0


async def _run(app: SalvageApp) -> None:
    for number in _ENDING_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)
    await app.run_async()
