"""The player's save folder: where it is, what is in it, and what new saves are called."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import ClassVar, TypeVar

from msgspec import Struct, convert
from platformdirs import user_data_path

from tui_salvage.engine import Result
from tui_salvage.saves.errors import SaveError, reading, writing
from tui_salvage.saves.history import SUFFIX, Foldable, fold_log
from tui_salvage.saves.kinds import Kind, kind_of
from tui_salvage.saves.log import Log, read_log, unpack
from tui_salvage.saves.match import Match
from tui_salvage.saves.outlines import (
    CampaignHeader,
    CampaignOutline,
    CampaignStanding,
    JobHeader,
    JobOutline,
    JobStanding,
    Stood,
)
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
    is_over: bool


class MatchSummary(Summary, frozen=True):
    kind = "match"

    header: Header
    round: int
    scores: tuple[int, int]
    result: Result | None
    marks: tuple[Mark, ...]


class JobSummary(Summary, frozen=True):
    kind = "job"

    header: JobHeader
    standing: JobStanding


class CampaignSummary(Summary, frozen=True):
    kind = "campaign"

    header: CampaignHeader
    standing: CampaignStanding


class Unreadable(Struct, frozen=True):
    path: Path
    name: str
    modified: datetime
    error: SaveError
    kind: Kind | None
    """None if the file is no save at all."""


def save_folder() -> Path:
    """It is made when the first game is saved."""
    home = os.environ.get("SALVAGE_HOME")
    return Path(home).expanduser() if home else user_data_path("tui-salvage", appauthor=False)


def path_for(header: Header | JobHeader | CampaignHeader) -> Path:
    """Where a new game goes if the name is free, such as 2026-12-31-2305-pilot.salvage."""
    if isinstance(header, Header):
        label = "-".join(player for player in header.players if player != HUMAN) or HUMAN
    else:
        label = "job" if isinstance(header, JobHeader) else "campaign"
    return save_folder() / f"{header.started.astimezone():%Y-%m-%d-%H%M}-{label}{SUFFIX}"


def list_saves() -> list[Summary | Unreadable]:
    """Every save, newest first. Raises SaveError only if the folder itself cannot be read."""
    return list(_newest_first())


def latest_unfinished(kind: Kind | None = None, among: int | None = None) -> Summary | Unreadable | None:
    """A damaged game counts, so that continuing names the damage instead of opening an older game.

    With `among`, only so many of the newest saves are read.
    """
    for save in islice(_newest_first(), among):
        is_unfinished = not save.is_over if isinstance(save, Summary) else save.error.is_rescuable
        if is_unfinished and kind in (None, save.kind):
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
        kind = None
        try:
            log = read_log(path)
            kind = kind_of(log)
            yield _summarise(kind, path, log, modified)
        except SaveError as error:
            yield Unreadable(path, path.stem, modified, error, kind)


def _summarise(kind: Kind, path: Path, log: Log, modified: datetime) -> Summary:
    file = path, path.stem, modified
    if kind == "job":
        job_header, job = _glance(path, log, JobOutline, JobHeader, Stood[JobStanding])
        return JobSummary(*file, job.success is not None, job_header, job)
    if kind == "campaign":
        begun, campaign = _glance(path, log, CampaignOutline, CampaignHeader, Stood[CampaignStanding])
        return CampaignSummary(*file, campaign.ending is not None, begun, campaign)
    header, now = _glance(path, log, Match, Header, Stood[Standing])
    return MatchSummary(*file, now.result is not None, header, now.round, now.scores, now.result, now.marks)


def _glance(path: Path, log: Log, kind: type[Foldable], header: type[H], last: type[Stood[S]]) -> tuple[H, S]:
    """The header and the latest standing."""

    def ends() -> tuple[H, S]:
        return convert(unpack(log.payloads[0]), header), convert(unpack(log.payloads[-1]), last).standing

    if log.payloads and not log.damage:
        with suppress(ValueError):
            return ends()
    # Something is amiss, and reading every record names it.
    fold_log(kind, path, log)
    return ends()
