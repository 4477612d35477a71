"""The coach's comments on a match. Each is worked out once, and kept on disk for the next review."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Self
from zlib import crc32

import msgspec
from msgspec import Struct

from tui_salvage import __version__
from tui_salvage.ai.coach.contrast import Contrast, Reason
from tui_salvage.ai.coach.luck import Source
from tui_salvage.ai.coach.review import Comment
from tui_salvage.ai.network import weights_path
from tui_salvage.ai.search import Evaluation, Plan
from tui_salvage.engine import Action, Step, legal_actions
from tui_salvage.record.skill import note_path
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.files import replace_file
from tui_salvage.saves.folder import save_folder
from tui_salvage.saves.log import read_bytes
from tui_salvage.saves.match import Header

_SECONDS_BETWEEN_WRITES = 2


class _StoredComment(Struct, frozen=True, array_like=True):
    """A comment as it is stored, without what the game's own steps can supply."""

    played_odds: float
    best: str
    best_odds: float
    swing: tuple[Source, float] | None
    reason: Reason | None


class _File(Struct, frozen=True):
    coach: str
    comments: dict[int, _StoredComment]
    """By the checksum of the actions up to that decision, so that an undo or a copy cannot mix them up."""


class Commentary:
    """A game's cache of comments, written to disk every few seconds unless it has no path."""

    @classmethod
    def of(cls, header: Header | None) -> Self:
        return cls(save_folder() / "reviews" / note_path(header).name if header else None)

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._kept: dict[int, _StoredComment] = {}
        self._is_written, self._written_at = True, monotonic()
        # A file that is missing, spoilt or another coach's costs only the time to think again.
        with suppress(SaveError, ValueError):
            file = msgspec.json.decode(read_bytes(path) if path else b"", type=_File)
            self._kept = file.comments if file.coach == _coach() else {}

    def said(self, steps: Sequence[Step]) -> dict[int, Comment]:
        """The comments that are ready, by the decision's number."""
        kept = ((number, self._kept.get(key)) for number, key in enumerate(_keys(steps)))
        comments = {number: _restored(steps, number, one) for number, one in kept if one}
        return {number: comment for number, comment in comments.items() if comment}

    def missing(self, steps: Sequence[Step]) -> list[int]:
        """The numbers of the decisions that have no comment yet."""
        said = self.said(steps)
        return [number for number in range(len(_keys(steps))) if number not in said]

    def add(self, steps: Sequence[Step], comment: Comment) -> None:
        self._kept[_keys(steps)[comment.number]] = _StoredComment(
            comment.played.odds,
            str(comment.best.action),
            comment.best.odds,
            comment.swing,
            comment.contrast.reason if comment.contrast else None,
        )
        self._is_written = False
        if monotonic() - self._written_at > _SECONDS_BETWEEN_WRITES:
            self.write()

    def write(self) -> None:
        """Write any new comments. A folder that cannot be written only makes the next review slower."""
        if self._path and not self._is_written:
            self._is_written, self._written_at = True, monotonic()
            with suppress(SaveError):
                replace_file(self._path, msgspec.json.encode(_File(_coach(), dict(self._kept))))


@cache
def _coach() -> str:
    return f"{__version__}/{crc32(weights_path().read_bytes()):08x}"


def _keys(steps: Sequence[Step]) -> list[int]:
    keys = [0]
    for step in steps:
        if step.action is not None:
            keys.append(crc32(f"{step.action};".encode(), keys[-1]))
    return keys[1:]


def _restored(steps: Sequence[Step], number: int, kept: _StoredComment) -> Comment | None:
    state, action = steps[number].state, steps[number + 1].action
    better = next((legal for legal in legal_actions(state) if str(legal) == kept.best), None)
    if action is None or better is None:
        return None
    played, best = _evaluation(action, kept.played_odds), _evaluation(better, kept.best_odds)
    why = Contrast(state, best, played, kept.reason) if kept.reason else None
    return Comment(number, state, played, best, max(0, best.odds - played.odds), why, kept.swing)


def _evaluation(action: Action, odds: float) -> Evaluation:
    return Evaluation(action, odds, odds, Plan(action, ()))
