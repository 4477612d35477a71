"""What the coach made of a person's finished games. Each has a note, so that it is graded only once."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from tui_salvage.ai.coach.grades import Theme
from tui_salvage.engine import legal_actions, parse_action
from tui_salvage.puzzles import Puzzle
from tui_salvage.record.games import distinct_matches, persons_seat
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.files import replace_file
from tui_salvage.saves.folder import MatchSummary, Summary, Unreadable, save_folder
from tui_salvage.saves.log import read_bytes
from tui_salvage.saves.match import Header

LATEST_GAMES = 200
"""Older games say little about how a person plays today."""
RECENT_GAMES = 10
MOST_MISTAKES = 100


class Note(Struct, frozen=True):
    """The person's side of one game. Costs are sums of chances of winning."""

    decisions: int
    """Those with more than one legal action."""
    cost: float
    graded: dict[Theme, float]
    """The cost of the decisions that earned a grade."""
    puzzles: list[Puzzle]


class Skill:
    """The latest games that were finished with no help."""

    def __init__(self, games: Sequence[MatchSummary] = ()) -> None:
        self._games = {save.path: (save, read_note(note_path(save.header))) for save in games}

    @property
    def notes(self) -> list[Note]:
        """The notes of the graded games, the oldest first."""
        return [note for _, note in self._games.values() if note and note.decisions > 0]

    @property
    def ungraded(self) -> list[MatchSummary]:
        """The games that have no note yet, the newest first."""
        return [save for save, note in reversed(self._games.values()) if note is None]

    def settle(self, save: MatchSummary, note: Note | None) -> None:
        """Take in a game's grade or, with None, leave out a game that cannot be graded."""
        if note:
            self._games[save.path] = save, note
        else:
            del self._games[save.path]


def note_path(header: Header) -> Path:
    """Where a game's note is kept. Copies of a game share it, and the names sort by time."""
    return save_folder() / "graded" / f"{header.started.astimezone(UTC):%Y%m%d-%H%M%S-%f}-{header.seed}.json"


def keep_note(header: Header, note: Note) -> Note:
    """Write a game's note unless it has a sound one, and return the one that stands. Raises SaveError."""
    path = note_path(header)
    if standing := read_note(path):
        return standing
    replace_file(path, msgspec.json.encode(note))
    return note


def read_note(path: Path) -> Note | None:
    """The note in a file. None if it is missing or spoilt, so that the game is graded again."""
    with suppress(SaveError, ValueError):
        return msgspec.json.decode(read_bytes(path), type=Note)
    return None


def read_skill(saves: Iterable[Summary | Unreadable]) -> Skill:
    games = [
        save
        for save in distinct_matches(saves)
        if save.is_over and not save.marks and persons_seat(save.header) is not None
    ]
    return Skill(games[-LATEST_GAMES:])


def given_away(notes: Sequence[Note]) -> float:
    """The chance of winning that an average decision cost."""
    return sum(note.cost for note in notes) / sum(note.decisions for note in notes)


def costliest(notes: Sequence[Note]) -> list[tuple[Theme, float]]:
    """The kinds of decision, the costliest first, with what each cost in an average recent game."""
    notes = notes[-RECENT_GAMES:]
    costs: Counter[Theme] = Counter()
    for note in notes:
        costs.update(note.graded)
    return [(theme, cost / len(notes)) for theme, cost in costs.most_common()]


def own_puzzles() -> list[Puzzle]:
    """The latest mistakes, the newest game's first."""
    return list(islice(filter(_is_sound, _mistakes()), MOST_MISTAKES))


def _mistakes() -> Iterator[Puzzle]:
    folder = save_folder() / "graded"
    with suppress(OSError):
        for name in sorted(os.listdir(folder), reverse=True)[:LATEST_GAMES]:  # noqa: PTH208
            if note := read_note(folder / name):
                yield from note.puzzles


def _is_sound(puzzle: Puzzle) -> bool:
    """Whether today's cards and rules still allow its position and its answer."""
    with suppress(ValueError, OSError):
        return {parse_action(puzzle.best), parse_action(puzzle.played)} <= set(legal_actions(puzzle.state()))
    return False
