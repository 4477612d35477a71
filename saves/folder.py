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
from typing import ClassVar

from msgspec import Struct, convert
from platformdirs import user_data_path

from tui_salvage.engine import Result
from tui_salvage.printable import printable
from tui_salvage.saves import files, games, older, outlines
from tui_salvage.saves.errors import SaveError, reading, retry_while_held, writing
from tui_salvage.saves.history import HeaderT, Kind, StandingT, fold_log, kind_of
from tui_salvage.saves.log import STAMP_SIZE, SUFFIX, TORN, Log, read_log, saved_at, unpack
from tui_salvage.saves.match import HUMAN, Header, Mark, Match, Standing
from tui_salvage.saves.writer import Lock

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

    header: outlines.BoardingHeader
    standing: outlines.BoardingStanding


class CampaignSummary(Summary, frozen=True):
    kind = "campaign"

    header: outlines.CampaignHeader
    standing: outlines.CampaignStanding


class Unreadable(Struct, frozen=True):
    path: Path
    name: str
    error: SaveError
    kind: Kind | None
    """None if the file is no save at all."""


def save_folder() -> Path:
    """Where saves live; the first save makes it. Raises SaveError if SALVAGE_HOME names an unknown user."""
    if not (home := os.environ.get("SALVAGE_HOME")):
        return _mac_folder() if sys.platform == "darwin" else user_data_path(_FOLDER, appauthor=False)
    try:
        return Path(home).expanduser()
    except RuntimeError as error:
        cause = f"SALVAGE_HOME starts with {Path(home).parts[0]}, which is no user's home folder"
        raise SaveError(Path(home), cause) from error


def _mac_folder() -> Path:
    """The save folder on macOS. One that some versions of platformdirs made under XDG stays in use."""
    if (xdg := os.environ.get("XDG_DATA_HOME", "").strip()) and Path(xdg, _FOLDER).is_dir():
        return Path(xdg, _FOLDER)
    return Path.home() / "Library" / "Application Support" / _FOLDER


def has_saves() -> bool:
    """Whether there is any save. Raises SaveError if the folder cannot be read."""
    return any(entry.name.endswith(SUFFIX) for entry in _entries(save_folder()))


def path_for(header: Header | outlines.BoardingHeader | outlines.CampaignHeader) -> Path:
    """Where a new game goes if the name is free, such as 2026-12-31-2305-pilot.salvage."""
    if isinstance(header, Header):
        if header.daily:
            return save_folder() / f"{daily_name(header.daily)}{SUFFIX}"
        label = file_label(player for player in header.players if player != HUMAN) or HUMAN
    else:
        label = "job" if isinstance(header, outlines.BoardingHeader) else "campaign"
    return save_folder() / f"{header.started.astimezone():%Y-%m-%d-%H%M}-{label}{SUFFIX}"


def file_label(players: Iterable[str]) -> str:
    """The players' names for a file's name, which on Windows cannot hold the colon before a style."""
    return "-".join(players).replace(":", "-")


def daily_name(day: date) -> str:
    """The name of a day's challenge, which identifies it even when its header is damaged."""
    return f"{day}-daily"


def list_saves() -> list[Summary | Unreadable]:
    """Every save, the latest played first. Raises SaveError only if the folder itself cannot be read."""
    return list(_newest_first())


def latest_unfinished(kind: Kind | None = None, among: int | None = None) -> Summary | Unreadable | None:
    """The game to continue. A damaged one counts, so that its damage is named and no older game opens.

    With `among`, only so many of the newest saves are read.
    """
    for save in islice(_newest_first(), among):
        is_unfinished = not save.is_over if isinstance(save, Summary) else _awaits_rescue(save)
        if is_unfinished and kind in (None, save.kind):
            return save
    return None


def _awaits_rescue(save: Unreadable) -> bool:
    return save.error.is_rescuable and not games.rescued_copy(save.path, read_log(save.path).payloads[:1])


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
    """Remove a save. Raises SaveInUseError if the game is open."""
    with writing(path, "delete"):
        path.lstat()
        with closing(Lock(path)):
            retry_while_held(path.unlink)


def check_folder(folder: Path) -> None:
    """Raises SaveError unless the save folder can be entered, or has yet to be made."""
    with reading(folder, "the save folder"), suppress(FileNotFoundError):
        if file := files.file_in_the_way(folder):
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
                torn_files.setdefault(games.torn_from(Path(entry)).name, []).append(Path(entry))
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
            is_cut = games.longest_uncut(path, log, torn_files.get(file_name, ())) is not None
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
    def ends(header: type[HeaderT], standing: type[StandingT]) -> tuple[HeaderT, StandingT]:
        try:
            if log.damage:
                raise ValueError(log.damage)
            first, last = unpack(log.payloads[0]), unpack(log.payloads[-1])
            return convert(older.with_coin_rule(first), header), outlines.standing_in(last, standing)
        except (IndexError, ValueError):
            # Reading every record raises the error that names the damage.
            fold_log(Match if kind == "match" else outlines.Outline, path, log)
            raise

    file = path, path.stem, is_cut
    if kind == "job":
        job_header, job = ends(outlines.BoardingHeader, outlines.BoardingStanding)
        return BoardingSummary(*file, job.success is not None, job_header, job)
    if kind == "campaign":
        campaign_header, campaign = ends(outlines.CampaignHeader, outlines.CampaignStanding)
        return CampaignSummary(*file, campaign.ending is not None, campaign_header, campaign)
    header, now = ends(Header, Standing)
    return MatchSummary(*file, now.result is not None, header, now.round, now.scores, now.result, now.marks)
