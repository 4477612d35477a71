"""The coach of one game or one sitting of puzzles. It owns the coach's caches and its thread."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import TypeVar

from tui_salvage.ai.coach.analysis import Analysis, analyse
from tui_salvage.ai.coach.review import Comment, comment_on
from tui_salvage.engine import State, Step
from tui_salvage.record.skill import Note
from tui_salvage.saves.match import Header, Match
from tui_salvage.session.commentary import Commentary
from tui_salvage.session.grading import grade_game

T = TypeVar("T")

_ANALYSES_KEPT = 16
"""Enough for the hint, the tutor and the comment on a decision to share one search."""


class Coach:
    """Analyses a game in a thread of its own: one question at a time, and thinking ahead between them."""

    def __init__(self, header: Header | None = None) -> None:
        self.commentary = Commentary.of(header)
        self._analyses: deque[Analysis] = deque(maxlen=_ANALYSES_KEPT)
        self._thread = ThreadPoolExecutor(1)
        self._closed, self._interrupted = Event(), Event()
        self._followed: Sequence[Step] = ()

    def ask(self, state: State, question: Callable[[Analysis], T]) -> Future[T]:
        """Call `question` on a position's analysis in the coach's thread, before more thinking ahead."""
        return self._submit_urgent(lambda: question(self._analysis(state, self._closed)))

    def comment(self, steps: Sequence[Step], number: int) -> Future[Comment]:
        """Work out the comment on decision `number`, counted from 0, in the coach's thread."""
        return self._submit_urgent(lambda: self._comment(steps, number, self._closed))

    def grade(self, match: Match) -> Future[Note | None]:
        """Run `grade_game` in the coach's thread, reusing the comments that are ready."""
        return self._submit_urgent(lambda: grade_game(match, self.commentary, self._closed))

    def think_ahead(self, steps: Sequence[Step]) -> None:
        """Analyse the position in hand, then comment on the game so far, so that nobody has to wait later."""
        self._followed = followed = tuple(steps)
        if not followed[-1].state.result:
            self.ask(followed[-1].state, lambda _: None)
            self._thread.submit(self._catch_up, followed)

    def close(self) -> None:
        """Stop the coach's thread, and write its comments to disk."""
        self._closed.set()
        self._interrupted.set()
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.commentary.write()

    def _submit_urgent(self, task: Callable[[], T]) -> Future[T]:
        self._interrupted.set()
        return self._thread.submit(task)

    def _catch_up(self, steps: Sequence[Step]) -> None:
        """Comment on the latest decision that has no comment, and queue the next behind any question."""
        self._interrupted.clear()
        if self._closed.is_set() or steps is not self._followed:
            return
        if missing := self.commentary.missing(steps):
            self._comment(steps, missing[-1], self._interrupted)
            with suppress(RuntimeError):  # It has been closed meanwhile.
                self._thread.submit(self._catch_up, steps)
        else:
            self.commentary.write()

    def _comment(self, steps: Sequence[Step], number: int, stop: Event) -> Comment:
        comment = comment_on(steps, number, self._analysis(steps[number].state, stop))
        if not stop.is_set():
            self.commentary.add(steps, comment)
        return comment

    def _analysis(self, state: State, stop: Event) -> Analysis:
        """A position's analysis, cached. If `stop` is set meanwhile, it is shallow and is not cached."""
        if kept := next((analysis for analysis in self._analyses if analysis.state == state), None):
            return kept
        analysis = analyse(state, stop)
        if not stop.is_set():
            self._analyses.append(analysis)
        return analysis
