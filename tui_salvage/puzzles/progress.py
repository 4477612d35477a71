"""Every attempt at a puzzle, in a log that is framed, checked and synced as a save is."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.files import create_free, replace_file
from tui_salvage.saves.folder import check_folder, save_folder
from tui_salvage.saves.log import BLANK, encode, extend, read_bytes, read_log, unpack, whole_records
from tui_salvage.saves.writer import Lock, Writer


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
