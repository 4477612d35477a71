"""The player's save folder: where it is, what is in it, and what new saves are called."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct, convert
from platformdirs import user_data_path

from tui_salvage.engine import Result
from tui_salvage.saves.errors import SaveError, reading, writing
from tui_salvage.saves.log import read_log, unpack
from tui_salvage.saves.match import SUFFIX, fold_match
from tui_salvage.saves.records import HUMAN, Header, Mark, Standing
from tui_salvage.saves.writer import Lock


class Summary(Struct, frozen=True):
    path: Path
    name: str
    modified: datetime
    """In the local time zone."""
    header: Header
    round: int
    scores: tuple[int, int]
    result: Result | None
    marks: tuple[Mark, ...]


class Unreadable(Struct, frozen=True):
    path: Path
    name: str
    modified: datetime
    error: SaveError


class _Last(Struct):
    """All that a listing needs from the last record."""

    standing: Standing


def save_folder() -> Path:
    """It is made when the first game is saved."""
    home = os.environ.get("SALVAGE_HOME")
    return Path(home).expanduser() if home else user_data_path("tui-salvage", appauthor=False)


def path_for(header: Header) -> Path:
    """Where a new game goes if the name is free, such as 2026-12-31-2305-pilot.salvage."""
    rivals = "-".join(player for player in header.players if player != HUMAN) or HUMAN
    return save_folder() / f"{header.started.astimezone():%Y-%m-%d-%H%M}-{rivals}{SUFFIX}"


def list_saves() -> list[Summary | Unreadable]:
    """Every save, newest first. Raises SaveError only if the folder itself cannot be read."""
    return list(_newest_first())


def latest_unfinished() -> Summary | Unreadable | None:
    """A damaged game counts, so that continuing names the damage instead of opening an older game."""
    for save in _newest_first():
        if not save.result if isinstance(save, Summary) else save.error.is_rescuable:
            return save
    return None


def find_save(path_or_name: str) -> Path:
    """The file at this path, or else the save that is listed under this name."""
    given, folder = Path(path_or_name), save_folder()
    found = list(filter(os.path.lexists, (given, folder / f"{path_or_name}{SUFFIX}", folder / given)))
    if not (path_or_name and found):
        raise SaveError(given, "no such file or saved game; 'salvage saves' lists the games")
    # A folder that happens to share the name must not hide the save.
    return next(filter(os.path.isfile, found), found[0])


def delete_save(path: Path) -> None:
    """Raises SaveInUseError if the game is open."""
    with writing(path, "delete"):
        path.lstat()
        lock = Lock(path)
        try:
            path.unlink()
        finally:
            lock.release()


def _newest_first() -> Iterator[Summary | Unreadable]:
    folder = save_folder()
    dated = []
    with reading(folder), suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            # Another process may delete a save at any moment.
            with suppress(FileNotFoundError):
                if entry.name.endswith(SUFFIX):
                    dated.append((entry.stat(follow_symlinks=False).st_mtime, entry.name))
    for seconds, file_name in sorted(dated, reverse=True):
        path, modified = folder / file_name, datetime.fromtimestamp(seconds, UTC).astimezone()
        try:
            header, now = _glance(path)
        except SaveError as error:
            yield Unreadable(path, path.stem, modified, error)
        else:
            yield Summary(path, path.stem, modified, header, now.round, now.scores, now.result, now.marks)


def _glance(path: Path) -> tuple[Header, Standing]:
    log = read_log(path)
    if log.payloads and not log.damage:
        with suppress(ValueError):
            return convert(unpack(log.payloads[0]), Header), convert(unpack(log.payloads[-1]), _Last).standing
    # Something is amiss, and the full reader names it.
    match = fold_match(path, log)
    return match.header, match.standing
