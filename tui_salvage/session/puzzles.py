"""Opens the puzzles as the screens and plain mode both offer them."""

from typing import NamedTuple

from tui_salvage.puzzles import Course, Progress, Topic, shipped_puzzles
from tui_salvage.record.skill import own_puzzles


class Study(NamedTuple):
    """The puzzles, opened at one topic."""

    course: Course
    topic: Topic = "all"


def open_course() -> Course:
    """Raises SaveError if the progress cannot be read."""
    return Course(shipped_puzzles(), own_puzzles(), Progress())
