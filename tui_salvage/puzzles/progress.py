"""Every attempt at a puzzle, in a log that is framed, checked and synced as a save is."""

import os
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.files import create_free, replace_file
from tui_salvage.saves.folder import check_folder, save_folder
from tui_salvage.saves.log import BLANK, Log, encode, extend, read_bytes, read_log, unpack
from tui_salvage.saves.writer import Lock, Writer


class Attempt(Struct, frozen=True):
    puzzle: str
    """Its key."""
    solved: bool
    at: Annotated[datetime, Meta(tz=True)]


class Progress:
    """Raises SaveError if the log cannot be read, or is no log."""

    def __init__(self) -> None:
        self.path = save_folder() / "puzzles" / "progress.log"
        self.attempts: list[Attempt] = []
        self.notice = ""
        """What to tell the player, if the log was found damaged."""
        self._unsaved: list[Attempt] = []
        check_folder(self.path.parent)
        if os.path.lexists(self.path):
            self._load()

    def _load(self) -> None:
        log = _read(self.path)
        self.attempts, damage = _attempts(log)
        if damage:
            copy = _set_damage_aside(self.path, log, len(self.attempts))
            self.notice = f"{self.path}: {damage}. Earlier attempts still count, and {copy.name} is a copy."

    def add(self, attempt: Attempt) -> None:
        """Raises SaveError if it cannot be saved now. It still counts, and is saved with the next."""
        self.attempts.append(attempt)
        self._unsaved.append(attempt)
        # The log is held only while it is written, so two windows can share it.
        with closing(
            Writer.open(self.path) if self.path.exists() else Writer.create(self.path, [])
        ) as writer:
            while self._unsaved:
                writer.append(encode(self._unsaved[0]))
                del self._unsaved[0]


def _read(path: Path) -> Log:
    """An empty file is a log that was cut short."""
    return read_log(path) if read_bytes(path) else Log([], b"", torn=True)


def _attempts(log: Log) -> tuple[list[Attempt], str | None]:
    """Those before the first damage, and what that is. A cut record at the end is the writer's to clear."""
    attempts = []
    for payload in log.payloads:
        try:
            attempts.append(msgspec.convert(unpack(payload), Attempt))
        except ValueError:
            return attempts, f"record {len(attempts) + 1} is not an attempt at a puzzle"
    return attempts, log.damage or (None if log.data else "the file is cut short")


def _set_damage_aside(path: Path, log: Log, intact: int) -> Path:
    """Copies the file, then cuts it back to so many records. Gives the copy."""
    lock = Lock(path)
    try:
        if _read(path) != log:
            raise SaveError(path, "the file is being changed by another program")
        copy = create_free(path.with_stem("progress-damaged"), path.read_bytes())
        replace_file(path, extend(path, BLANK, log.payloads[:intact]).data)
    finally:
        lock.release()
    return copy
