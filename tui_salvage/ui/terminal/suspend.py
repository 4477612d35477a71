"""Suspends the game on Ctrl+Z."""

import os
import signal
import sys
from contextlib import suppress

from textual.app import App, SuspendNotSupported


def suspend_job(app: App[None]) -> None:
    """Stop the whole job until `fg`. Textual stops this process alone, which hangs under `make`."""
    if sys.platform != "win32":
        import termios

        with suppress(SuspendNotSupported), app.suspend():
            # With the default handlers, `kill` ends a stopped job at once.
            numbers = (signal.SIGTSTP, signal.SIGCONT, signal.SIGTERM, signal.SIGHUP)
            handlers = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
            os.killpg(os.getpgrp(), signal.SIGTSTP)
            with suppress(termios.error):
                termios.tcdrain(0)  # After `bg`, this stops the job again until `fg`.
            for number, handler in handlers.items():
                signal.signal(number, handler)
