"""Opens the puzzles as the screens and plain mode both offer them."""

from typing import NamedTuple

from tui_salvage.puzzles import Course, Progress, Topic, shipped_puzzles
from tui_salvage.record.skill import own_puzzles


class Study(NamedTuple):
    """The puzzles, opened at one topic."""

    course: Course
    topic: Topic = "all"


def open_course() -> Course:
    """Load the shipped puzzles, the player's own and the progress. Raises SaveError if it cannot."""
    return Course(shipped_puzzles(), own_puzzles(), Progress())
