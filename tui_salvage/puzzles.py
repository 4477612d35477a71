"""Puzzles, the log of attempts at them, and which comes next.

One that was missed comes back soon, and once more a week after it is solved. The log is framed, checked
and synced as a save is.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from hashlib import blake2b
from itertools import chain, zip_longest
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

import msgspec
from msgspec import Meta, Struct

from tui_salvage.ai.coach.grades import Theme
from tui_salvage.assets import CLASSIC, builtin_components, read_text
from tui_salvage.engine import Action, Components, State
from tui_salvage.engine.position import from_position, to_position
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.files import create_free, replace_file
from tui_salvage.saves.folder import check_folder, save_folder
from tui_salvage.saves.log import BLANK, encode, extend, read_bytes, read_log, unpack, whole_records
from tui_salvage.saves.older import first_rich
from tui_salvage.saves.writer import Lock, Writer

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
    made: Annotated[datetime, Meta(tz=True)] | None = None
    """When the mistake was graded. It waits a day from then, so that the answer is not just remembered."""
    components: Components | None = None
    """The cards in play, unless they are classic's."""
    format: str = CLASSIC
    """What named the cards up to release 0.5.0."""

    @property
    def key(self) -> str:
        """A hash of the position alone, so that progress outlasts a change to the shipped set."""
        return blake2b(msgspec.json.encode(self.position, order="sorted"), digest_size=8).hexdigest()

    def state(self) -> State:
        """The position to solve. Raises PositionError."""
        named = first_rich() if self.format == "rich" else builtin_components(self.format)
        return from_position(self.position, self.components or named)

    @classmethod
    def of(cls, state: State, best: Action, theme: Theme, **details: Any) -> "Puzzle":
        cards = None if state.components == builtin_components() else state.box_in_play
        return cls(to_position(state), str(best), theme, components=cards, **details)


@cache
def shipped_puzzles() -> list[Puzzle]:
    """The puzzles that come with the game, from easy to hard."""
    return msgspec.json.Decoder(Puzzle).decode_lines(read_text("puzzles.jsonl"))


class Attempt(Struct, frozen=True):
    puzzle: str
    """Its key."""
    solved: bool
    at: Annotated[datetime, Meta(tz=True)]


class Progress:
    """The attempts, oldest first. Raises SaveError if they cannot be read."""

    def __init__(self) -> None:
        self.path = save_folder() / "puzzles" / "progress.log"
        self.notice = ""
        """What to tell the player, if the log was found damaged."""
        self._unsaved: list[Attempt] = []
        check_folder(self.path.parent)
        logs = sorted(self.path.parent.glob("unsaved*.log"))
        if os.path.lexists(self.path):
            logs.insert(0, self.path)
            self._mend()
        attempts = (attempt for log in logs for attempt in _attempts(read_bytes(log)))
        self.attempts = sorted(dict.fromkeys(attempts), key=lambda attempt: attempt.at)

    def _mend(self) -> None:
        """Copy a damaged log aside, and write it again with every attempt that is whole."""
        if cause := _damage(self.path):
            self.notice = f"{self.path}: {cause}. The attempts that are whole still count."
            # If that cannot be done now, new attempts go to files of their own.
            with suppress(SaveError), closing(Lock(self.path)):
                data = read_bytes(self.path)
                copy = create_free(self.path.with_stem("progress-damaged"), data)
                replace_file(self.path, extend(self.path, BLANK, map(encode, _attempts(data))).data)
                self.notice += f" {copy.name} is a copy."

    def add(self, attempt: Attempt) -> None:
        """Count an attempt and save it. After SaveError it still counts, and `save` tries again."""
        self.attempts.append(attempt)
        self._unsaved.append(attempt)
        self.save()

    def save(self) -> None:
        """Append the unsaved attempts or, if the log is in use or read-only, put them in a file beside it."""
        payloads = [encode(attempt) for attempt in self._unsaved]
        try:
            for payload in payloads:
                # The log is held only while it is written, so two windows can share it.
                log = Writer.open(self.path) if self.path.exists() else Writer.create(self.path, [])
                with closing(log):
                    log.append(payload)
        except SaveError:
            create_free(self.path.with_stem("unsaved"), extend(self.path, BLANK, payloads).data)
        self._unsaved.clear()


def _attempts(data: bytes) -> Iterator[Attempt]:
    for payload in whole_records(data):
        with suppress(ValueError):
            yield msgspec.convert(unpack(payload), Attempt)


def _damage(path: Path) -> str | None:
    """What is wrong with a log, if anything. A cut record at its end is cleared by the next append."""
    try:
        log = read_log(path)
    except SaveError as error:
        return error.cause
    return log.damage or (None if log.data else "the file is cut short")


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
        own = [puzzle for puzzle in own if not puzzle.made or datetime.now(UTC) - puzzle.made >= SOON]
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
        due = standings.count("due") + standings.count("missed")
        return Count(len(standings), standings.count("solved"), due)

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
