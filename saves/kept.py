"""Keeps a game in a save of its own when another program takes some of it out of its file."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from tui_salvage.printable import printable
from tui_salvage.saves.errors import SaveError, WriteError
from tui_salvage.saves.files import create_beside
from tui_salvage.saves.log import Log, read_bytes, split

_CHANGES = {
    "older": "was replaced by an older copy",
    "different": "was replaced by a different version",
    "removed": "was removed or cannot be read",
}


class Kept(Struct, frozen=True):
    """A new save at `path` that holds the game as it was played here."""

    path: Path
    original: Path
    change: Literal["older", "different", "removed"]
    """What became of the original."""
    is_behind: bool
    """Whether the original has more records, though not all of these."""

    def __str__(self) -> str:
        return printable(
            f"{self.original.stem} {_CHANGES[self.change]} while it was open. "
            f"What was played here is kept as {self.path.stem}."
        )


class MovedOnError(WriteError):
    """The file is no longer the game as this process left it. Trying again cannot help; reopening can.

    Without `kept`, the file has all that was played here, and more.
    """

    def __init__(self, path: Path, kept: Kept | None) -> None:
        change = _CHANGES[kept.change] if kept else "was played further outside this window"
        super().__init__(path, f"this game {change}, so the last move was not saved")
        self.kept = kept


def keep_if_lost(path: Path, log: Log) -> Kept | None:
    """Copy the log to NAME-kept.salvage, unless its file still has all of it. Raises WriteError."""
    try:
        found = read_bytes(path)
    except SaveError:
        return Kept(create_beside(path, "kept", log.data), path, "removed", is_behind=False)
    if found.startswith(log.data):
        return None
    theirs = split(found).payloads
    is_older = bool(theirs) and log.data.startswith(found)
    copy = create_beside(path, "kept", log.data)
    return Kept(copy, path, "older" if is_older else "different", len(theirs) > len(log.payloads))
