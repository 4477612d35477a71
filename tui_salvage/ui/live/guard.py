"""Keeps a held key, or typing ahead, from committing a decision that the player has not seen."""

import asyncio
from collections.abc import Callable
from math import inf
from time import monotonic

QUIET = 0.25
"""Seconds without input that a new decision needs before it can be committed."""
REPEAT = 0.12
"""A held key repeats faster than this."""
FIRST_REPEAT = 0.8
"""A held key starts to repeat within this."""


class CommitGuard:
    """Terminals report no key releases, so a held key is known only by its rhythm."""

    def __init__(self) -> None:
        self._stirred = -inf
        self._pressed = -inf
        self._waiting: tuple[asyncio.TimerHandle, Callable[[], None]] | None = None

    def show_decision(self) -> None:
        """A new decision has come on screen."""
        self._stop_waiting()
        self._stirred = monotonic()

    def is_typed_ahead(self) -> bool:
        """Whether input that arrives now belongs to a burst that began before the decision appeared."""
        now = monotonic()
        if now - self._stirred >= QUIET:
            return False
        self._stirred = now
        return True

    def other_key(self) -> None:
        """Another key shows that the commit key is not held, so a waiting press goes ahead of it."""
        self._pressed = -inf
        self._go_ahead()

    def press(self, commit: Callable[[], None] | None) -> None:
        """The commit key was pressed. Run `commit` now, in a moment, or not at all."""
        gap, self._pressed = monotonic() - self._pressed, monotonic()
        self._stop_waiting()
        if commit is None or self.is_typed_ahead() or gap < REPEAT:
            return
        if gap < FIRST_REPEAT:
            # This may be a held key's first repeat. If it is, the second comes before the timer does.
            self._waiting = asyncio.get_running_loop().call_later(REPEAT, self._go_ahead), commit
        else:
            commit()

    def _go_ahead(self) -> None:
        if commit := self._stop_waiting():
            commit()

    def _stop_waiting(self) -> Callable[[], None] | None:
        if self._waiting is None:
            return None
        (timer, commit), self._waiting = self._waiting, None
        timer.cancel()
        return commit
