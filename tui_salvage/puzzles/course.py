"""Which puzzle comes next. One that was missed comes back soon, and once more a week after it is solved."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import chain, zip_longest
from typing import Literal, NamedTuple, get_args

from tui_salvage.ai.coach.grades import Theme
from tui_salvage.puzzles.progress import Attempt, Progress
from tui_salvage.puzzles.puzzle import Puzzle

Topic = Literal["all", "mistakes", Theme]
Standing = Literal["due", "new", "missed", "solved"]
_ORDER = get_args(Standing)

OTHERS_BETWEEN = 5
"""A missed puzzle is due after so many other attempts, or after a day."""
SOON, LATER = timedelta(days=1), timedelta(days=7)


class Count(NamedTuple):
    puzzles: int
    solved: int
    to_try_again: int
    """Due now, or missed and waiting."""


class Course:
    """The shipped puzzles and the player's own, which come newest first."""

    def __init__(self, shipped: Sequence[Puzzle], own: Sequence[Puzzle], progress: Progress) -> None:
        self.progress = progress
        self._puzzles = {puzzle.key: puzzle for puzzle in chain(*zip_longest(own, shipped)) if puzzle}
        self._skipped: set[str] = set()
        self._tried: set[str] = set()

    def _standings(self, topic: Topic) -> dict[str, Standing]:
        attempts, now = self.progress.attempts, datetime.now(UTC)
        tries: defaultdict[str, list[int]] = defaultdict(list)
        for number, attempt in enumerate(attempts):
            tries[attempt.puzzle].append(number)
        return {
            key: _standing(attempts, tries[key], now)
            for key, puzzle in self._puzzles.items()
            if topic in ("all", puzzle.theme) or (topic == "mistakes" and puzzle.played)
        }

    def count(self, topic: Topic) -> Count:
        standings = list(self._standings(topic).values())
        return Count(
            len(standings), standings.count("solved"), standings.count("due") + standings.count("missed")
        )

    def next_puzzle(self, topic: Topic) -> Puzzle | None:
        """One that is due, or else a new one, a missed one or the one solved longest ago.

        None when all have been skipped or, unless due, tried since the puzzles were opened.
        """
        standings = self._standings(topic)
        last_tried = {attempt.puzzle: number for number, attempt in enumerate(self.progress.attempts)}
        on_offer = [
            key
            for key, standing in standings.items()
            if key not in self._skipped and (standing == "due" or key not in self._tried)
        ]
        on_offer.sort(key=lambda key: (_ORDER.index(standings[key]), last_tried.get(key, 0)))
        return self._puzzles[on_offer[0]] if on_offer else None

    def start_again(self) -> None:
        """Put those that were skipped or tried on offer once more."""
        self._skipped.clear()
        self._tried.clear()

    def was_missed(self, puzzle: Puzzle) -> bool:
        key = puzzle.key
        return any(attempt.puzzle == key and not attempt.solved for attempt in self.progress.attempts)

    def skip(self, puzzle: Puzzle) -> None:
        """Leave it out until the puzzles are next opened."""
        self._skipped.add(puzzle.key)

    def answer(self, puzzle: Puzzle, is_right: bool) -> None:
        """Raises SaveError if the attempt cannot be saved now."""
        self._tried.add(puzzle.key)
        self.progress.add(Attempt(puzzle.key, is_right, datetime.now(UTC)))


def _standing(attempts: Sequence[Attempt], tries: Sequence[int], now: datetime) -> Standing:
    if not tries:
        return "new"
    last = attempts[tries[-1]]
    if not last.solved:
        return "due" if len(attempts) - 1 - tries[-1] >= OTHERS_BETWEEN or now - last.at >= SOON else "missed"
    is_shaky = len(tries) > 1 and not attempts[tries[-2]].solved
    return "due" if is_shaky and now - last.at >= LATER else "solved"
