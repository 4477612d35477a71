"""The player's save folder: where it is, what is in it, and what new saves are called."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import ClassVar, TypeVar

from msgspec import Struct, convert
from platformdirs import user_data_path

from tui_salvage.engine import Result
from tui_salvage.printable import printable
from tui_salvage.saves.cut_records import longest_uncut, rescued_copy, torn_from
from tui_salvage.saves.errors import SaveError, reading, writing
from tui_salvage.saves.files import file_in_the_way
from tui_salvage.saves.history import Foldable, fold_log
from tui_salvage.saves.kinds import Kind, kind_of
from tui_salvage.saves.log import STAMP_SIZE, SUFFIX, TORN, Log, read_log, saved_at, unpack
from tui_salvage.saves.match.game import Match
from tui_salvage.saves.match.records import HUMAN, Header, Mark, Standing, with_coin_rule
from tui_salvage.saves.outlines import (
    BoardingHeader,
    BoardingOutline,
    BoardingStanding,
    CampaignHeader,
    CampaignOutline,
    CampaignStanding,
    StandingOnly,
)
from tui_salvage.saves.writer import Lock

H = TypeVar("H")
S = TypeVar("S")

_FOLDER = "tui-salvage"


class Summary(Struct, frozen=True):
    kind: ClassVar[Kind]

    path: Path
    name: str
    has_cut_records: bool
    """Whether a rescue would bring back moves from a `.torn` file."""
    is_over: bool


class MatchSummary(Summary, frozen=True):
    kind = "match"

    header: Header
    round: int
    scores: tuple[int, int]
    result: Result | None
    marks: tuple[Mark, ...]


class BoardingSummary(Summary, frozen=True):
    kind = "job"

    header: BoardingHeader
    standing: BoardingStanding


class CampaignSummary(Summary, frozen=True):
    kind = "campaign"

    header: CampaignHeader
    standing: CampaignStanding


class Unreadable(Struct, frozen=True):
    path: Path
    name: str
    error: SaveError
    kind: Kind | None
    """None if the file is no save at all."""


def save_folder() -> Path:
    """It is made when the first game is saved. Raises SaveError if SALVAGE_HOME names an unknown user."""
    if not (home := os.environ.get("SALVAGE_HOME")):
        return _mac_folder() if sys.platform == "darwin" else user_data_path(_FOLDER, appauthor=False)
    try:
        return Path(home).expanduser()
    except RuntimeError as error:
        cause = f"SALVAGE_HOME starts with {Path(home).parts[0]}, which is no user's home folder"
        raise SaveError(Path(home), cause) from error


def _mac_folder() -> Path:
    """Only some versions of platformdirs follow XDG_DATA_HOME on macOS. A folder made there stays in use."""
    if (xdg := os.environ.get("XDG_DATA_HOME", "").strip()) and Path(xdg, _FOLDER).is_dir():
        return Path(xdg, _FOLDER)
    return Path.home() / "Library" / "Application Support" / _FOLDER


def has_saves() -> bool:
    """Raises SaveError if the folder cannot be read."""
    return any(entry.name.endswith(SUFFIX) for entry in _entries(save_folder()))


def path_for(header: Header | BoardingHeader | CampaignHeader) -> Path:
    """Where a new game goes if the name is free, such as 2026-12-31-2305-pilot.salvage."""
    if isinstance(header, Header):
        if header.daily:
            return save_folder() / f"{daily_name(header.daily)}{SUFFIX}"
        label = file_label(player for player in header.players if player != HUMAN) or HUMAN
    else:
        label = "job" if isinstance(header, BoardingHeader) else "campaign"
    return save_folder() / f"{header.started.astimezone():%Y-%m-%d-%H%M}-{label}{SUFFIX}"


def file_label(players: Iterable[str]) -> str:
    """The players' names for a file's name, which on Windows cannot hold the colon before a style."""
    return "-".join(players).replace(":", "-")


def daily_name(day: date) -> str:
    """It tells which day's challenge a file is, even when its header cannot."""
    return f"{day}-daily"


def list_saves() -> list[Summary | Unreadable]:
    """Every save, the latest played first. Raises SaveError only if the folder itself cannot be read."""
    return list(_newest_first())


def latest_unfinished(kind: Kind | None = None, among: int | None = None) -> Summary | Unreadable | None:
    """A damaged game counts, so that continuing names the damage instead of opening an older game.

    With `among`, only so many of the newest saves are read.
    """
    for save in islice(_newest_first(), among):
        is_unfinished = not save.is_over if isinstance(save, Summary) else _awaits_rescue(save)
        if is_unfinished and kind in (None, save.kind):
            return save
    return None


def _awaits_rescue(save: Unreadable) -> bool:
    return save.error.is_rescuable and not rescued_copy(save.path, read_log(save.path).payloads[:1])


def find_save(path_or_name: str) -> Path:
    """The file at this path, or else the save that is listed under this name."""
    given = Path(path_or_name)
    with suppress(OSError):
        if given.is_file():
            return given
    folder = save_folder()
    found = list(filter(os.path.lexists, (given, folder / f"{path_or_name}{SUFFIX}", folder / given)))
    if not (path_or_name and found):
        check_folder(folder)
        raise SaveError(given, "no such file or saved game; 'salvage saves' lists the games")
    # A folder that happens to share the name must not hide the save.
    return next(filter(os.path.isfile, found), found[0])


def save_argument(path: Path) -> str:
    """How a command line names this save, quoted for the shell: by its listed name, or else its full path."""
    word = str(path.absolute())
    with suppress(SaveError, OSError):
        is_listed = path.absolute() == (save_folder() / f"{path.stem}{SUFFIX}").absolute()
        if is_listed and not path.stem.startswith("-") and find_save(path.stem).samefile(path):
            word = path.stem
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:\\-]+", word) else f'"{word}"'
    if printable(word) == word:
        return shlex.quote(word)
    # The terminal must not be sent control codes, so the shell is asked to spell them.
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def delete_save(path: Path) -> None:
    """Raises SaveInUseError if the game is open."""
    with writing(path, "delete"):
        path.lstat()
        with closing(Lock(path)):
            path.unlink()


def check_folder(folder: Path) -> None:
    """Raises SaveError unless the save folder can be entered, or has yet to be made."""
    with reading(folder, "the save folder"), suppress(FileNotFoundError):
        if file := file_in_the_way(folder):
            raise SaveError(folder, f"cannot be the save folder: {file} is a file")
        # Looking for a file in it fails if it cannot be entered, or if its name is too long.
        (folder / SUFFIX).lstat()


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    check_folder(folder)
    with reading(folder, "the save folder"), suppress(FileNotFoundError), os.scandir(folder) as entries:
        return list(entries)
    return []


def _newest_first() -> Iterator[Summary | Unreadable]:
    folder = save_folder()
    dated = []
    torn_files: dict[str, list[Path]] = {}
    with reading(folder, "the save folder"):
        for entry in _entries(folder):
            if entry.name.endswith(TORN):
                torn_files.setdefault(torn_from(Path(entry)).name, []).append(Path(entry))
            elif entry.name.endswith(SUFFIX):
                # Another process may delete a save at any moment.
                with suppress(FileNotFoundError):
                    modified = entry.stat(follow_symlinks=False).st_mtime
                    dated.append((_last_played(entry) or modified, modified, entry.name))
    for _, _, file_name in sorted(dated, reverse=True):
        path, kind = folder / file_name, None
        try:
            log = read_log(path)
            kind = kind_of(log)
            is_cut = longest_uncut(path, log, torn_files.get(file_name, ())) is not None
            yield _summarise(kind, path, log, is_cut)
        except SaveError as error:
            yield Unreadable(path, path.stem, error, kind)


class _Started(Struct):
    started: datetime


def _last_played(save: os.DirEntry[str]) -> float | None:
    """The time of its last whole record or, before format 5, of its start. None if it says neither."""
    with suppress(OSError, SaveError, IndexError, ValueError):
        if not save.is_file():
            return None
        with open(save, "rb", buffering=0) as file:  # noqa: PTH123
            file.seek(-STAMP_SIZE, os.SEEK_END)
            if time := saved_at(file.read(STAMP_SIZE)):
                return time
        log = read_log(Path(save))
        return saved_at(log.data) or convert(unpack(log.payloads[0]), _Started).started.timestamp()
    return None


def _summarise(kind: Kind, path: Path, log: Log, is_cut: bool) -> Summary:
    file = path, path.stem, is_cut
    if kind == "job":
        job_header, job = _glance(path, log, BoardingOutline, BoardingHeader, StandingOnly[BoardingStanding])
        return BoardingSummary(*file, job.success is not None, job_header, job)
    if kind == "campaign":
        begun, campaign = _glance(path, log, CampaignOutline, CampaignHeader, StandingOnly[CampaignStanding])
        return CampaignSummary(*file, campaign.ending is not None, begun, campaign)
    header, now = _glance(path, log, Match, Header, StandingOnly[Standing])
    return MatchSummary(*file, now.result is not None, header, now.round, now.scores, now.result, now.marks)


def _glance(
    path: Path, log: Log, kind: type[Foldable], header: type[H], last: type[StandingOnly[S]]
) -> tuple[H, S]:
    """The header and the latest standing."""

    def ends() -> tuple[H, S]:
        return convert(with_coin_rule(unpack(log.payloads[0])), header), convert(
            unpack(log.payloads[-1]), last
        ).standing

    if log.payloads and not log.damage:
        with suppress(ValueError):
            return ends()
    # Something is amiss, and reading every record names it.
    fold_log(kind, path, log)
    return ends()
