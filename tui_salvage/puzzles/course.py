"""Puzzles, and which comes next. One that was missed comes back soon, and a week after it is solved."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from hashlib import blake2b
from itertools import chain, zip_longest
from typing import Any, Literal, NamedTuple, get_args

import msgspec
from msgspec import Struct

from tui_salvage.ai.coach.grades import Theme
from tui_salvage.assets import CLASSIC, builtin_components, read_text
from tui_salvage.engine import State
from tui_salvage.engine.position import from_position
from tui_salvage.puzzles.progress import Attempt, Progress

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Puzzle(Struct, frozen=True, omit_defaults=True):
    """A position with a right answer."""

    position: dict[str, Any]
    best: str
    """By the coach that made the puzzle. Today's coach judges the answers."""
    theme: Theme
    difficulty: Difficulty | None = None
    """None for a mistake of the player's own."""
    lead: float = 0
    """How far rollouts put `best` ahead of every other action."""
    played: str = ""
    """What the player did at the time."""
    format: str = CLASSIC

    @property
    def key(self) -> str:
        """A hash of the position alone, so that progress outlasts a change to the shipped set."""
        return blake2b(msgspec.json.encode(self.position, order="sorted"), digest_size=8).hexdigest()

    def state(self) -> State:
        """The position to solve. Raises PositionError."""
        return from_position(self.position, builtin_components(self.format))


@cache
def shipped_puzzles() -> list[Puzzle]:
    """The puzzles that come with the game, from easy to hard."""
    return msgspec.json.Decoder(Puzzle).decode_lines(read_text("puzzles.jsonl"))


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
        """The puzzle to pose: one that is due, or else a new one, a missed one or the one solved longest ago.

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
        """Leave a puzzle out until the puzzles are next opened."""
        self._skipped.add(puzzle.key)

    def answer(self, puzzle: Puzzle, is_right: bool) -> None:
        """Record an attempt. Raises SaveError if it cannot be saved now."""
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
