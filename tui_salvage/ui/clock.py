"""The time, as the screens see it. Tests put a clock of their own in its place."""

import asyncio
from collections.abc import Callable
from time import monotonic


class Clock:
    input_arrived: float | None = None
    """When the key or click that is being handled arrived. It may have waited its turn since."""

    def now(self) -> float:
        return monotonic()

    def input_time(self) -> float:
        """When the input in hand arrived, or the time now if there is none."""
        return self.now() if self.input_arrived is None else self.input_arrived

    def call_later(self, delay: float, callback: Callable[[], None]) -> Callable[[], None]:
        """Run `callback` after so many seconds. Returns a function that calls it off."""
        return asyncio.get_running_loop().call_later(delay, callback).cancel
