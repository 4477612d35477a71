"""Keeps a held key, or typing ahead, from committing a decision that the player has not seen."""

from collections.abc import Callable
from math import inf

from tui_salvage.ui.input import Clock

QUIET = 0.25
"""Seconds without input that a new decision needs before it can be committed."""
REPEAT = 0.12
"""A held key repeats faster than this."""
FIRST_REPEAT = 0.8
"""A held key starts to repeat within this."""


class CommitGuard:
    """Filters presses of a commit key. Terminals report no releases, so a held key is known by timing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._quiet_since = -inf
        self._pressed = -inf
        self._waiting: tuple[Callable[[], None], Callable[[], None]] | None = None
        """The delayed press, if any: a function that cancels it, and the one that it commits."""

    def show_decision(self) -> None:
        """Start the quiet time of a new decision, and drop any press that is waiting."""
        self._stop_waiting()
        self._quiet_since = self._clock.now()

    def is_typed_ahead(self) -> bool:
        """Whether input that arrives now belongs to a burst that began before the decision appeared."""
        arrived = self._clock.input_time()
        if arrived - self._quiet_since >= QUIET:
            return False
        self._quiet_since = max(self._quiet_since, arrived)
        return True

    def other_key(self) -> None:
        """Let a waiting press go ahead, because another key shows that the commit key is not held."""
        self._pressed = -inf
        self._go_ahead()

    def press(self, commit: Callable[[], None] | None) -> None:
        """Take a press of the commit key: run `commit` now, in a moment, or not at all."""
        arrived = self._clock.input_time()
        gap, self._pressed = arrived - self._pressed, arrived
        self._stop_waiting()
        if commit is None or self.is_typed_ahead() or gap < REPEAT:
            return
        if gap < FIRST_REPEAT:
            # This may be a held key's first repeat. If it is, the second comes before the timer does.
            self._waiting = self._clock.call_later(REPEAT, self._go_ahead), commit
        else:
            commit()

    def _go_ahead(self) -> None:
        if commit := self._stop_waiting():
            commit()

    def _stop_waiting(self) -> Callable[[], None] | None:
        if self._waiting is None:
            return None
        (call_off, commit), self._waiting = self._waiting, None
        call_off()
        return commit
