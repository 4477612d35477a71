"""The player's save folder: where it is, what is in it, and what new saves are called."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct, convert
from platformdirs import user_data_path

from tui_salvage.engine import Result
from tui_salvage.saves.errors import SaveError, reading, writing
from tui_salvage.saves.history import SUFFIX, Foldable, fold_log
from tui_salvage.saves.job_outline import JobHeader, JobStanding, Outline
from tui_salvage.saves.kinds import Kind, kind_of
from tui_salvage.saves.log import Log, read_log, unpack
from tui_salvage.saves.match import Match
from tui_salvage.saves.records import HUMAN, Header, Mark, Standing
from tui_salvage.saves.writer import Lock

H = TypeVar("H")
S = TypeVar("S")


class Summary(Struct, frozen=True):
    kind: ClassVar[Kind]

    path: Path
    name: str
    modified: datetime
    """In the local time zone."""
    round: int
    is_over: bool


class MatchSummary(Summary, frozen=True):
    kind = "match"

    header: Header
    scores: tuple[int, int]
    result: Result | None
    marks: tuple[Mark, ...]


class JobSummary(Summary, frozen=True):
    kind = "job"

    header: JobHeader
    objective: str
    success: bool | None


class Unreadable(Struct, frozen=True):
    path: Path
    name: str
    modified: datetime
    error: SaveError


class _Last(Struct, Generic[S]):
    """All that a listing needs from the last record."""

    standing: S


def save_folder() -> Path:
    """It is made when the first game is saved."""
    home = os.environ.get("SALVAGE_HOME")
    return Path(home).expanduser() if home else user_data_path("tui-salvage", appauthor=False)


def path_for(header: Header | JobHeader) -> Path:
    """Where a new game goes if the name is free, such as 2026-12-31-2305-pilot.salvage."""
    if isinstance(header, JobHeader):
        label = "job"
    else:
        label = "-".join(player for player in header.players if player != HUMAN) or HUMAN
    return save_folder() / f"{header.started.astimezone():%Y-%m-%d-%H%M}-{label}{SUFFIX}"


def list_saves() -> list[Summary | Unreadable]:
    """Every save, newest first. Raises SaveError only if the folder itself cannot be read."""
    return list(_newest_first())


def latest_unfinished(among: int | None = None) -> Summary | Unreadable | None:
    """A damaged game counts, so that continuing names the damage instead of opening an older game.

    With `among`, only so many of the newest saves are read.
    """
    for save in islice(_newest_first(), among):
        if not save.is_over if isinstance(save, Summary) else save.error.is_rescuable:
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
            yield _summarise(path, modified)
        except SaveError as error:
            yield Unreadable(path, path.stem, modified, error)


def _summarise(path: Path, modified: datetime) -> Summary:
    log, file = read_log(path), (path, path.stem, modified)
    if kind_of(log) == "job":
        job_header, job = _glance(path, log, Outline, JobHeader, _Last[JobStanding])
        return JobSummary(*file, job.round, job.success is not None, job_header, job.objective, job.success)
    header, now = _glance(path, log, Match, Header, _Last[Standing])
    return MatchSummary(*file, now.round, now.result is not None, header, now.scores, now.result, now.marks)


def _glance(path: Path, log: Log, kind: type[Foldable], header: type[H], last: type[_Last[S]]) -> tuple[H, S]:
    """The header and the latest standing."""

    def ends() -> tuple[H, S]:
        return convert(unpack(log.payloads[0]), header), convert(unpack(log.payloads[-1]), last).standing

    if log.payloads and not log.damage:
        with suppress(ValueError):
            return ends()
    # Something is amiss, and reading every record names it.
    fold_log(kind, path, log)
    return ends()
