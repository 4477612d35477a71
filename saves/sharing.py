"""Waits for a file that another program has open, which on Windows cannot be replaced, renamed or deleted."""

import sys
from collections.abc import Callable
from contextlib import suppress
from time import sleep
from typing import TypeVar

T = TypeVar("T")

_RETRIES = 50 if sys.platform == "win32" else 0
_PAUSE = 0.02


def retry_while_held(call: Callable[[], T]) -> T:
    """Make a call on a file. On Windows, where a held file looks forbidden, retry that for a second."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return call()
        sleep(_PAUSE)
    return call()
