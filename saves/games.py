"""Reads, checks and rescues a save of any kind. A kind's rules load only when one of its saves is opened."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tui_salvage.saves.history import fold_log, rescue_log, verify_log
from tui_salvage.saves.kinds import kind_of
from tui_salvage.saves.log import Log, read_log
from tui_salvage.saves.match import Match

if TYPE_CHECKING:
    from tui_salvage.saves.job import Job

Game: TypeAlias = "Match | Job"


def read_save(path: Path) -> Game:
    """The game up to its last whole record. It asks no rule, takes no lock and writes nothing."""
    log = read_log(path)
    return fold_log(_reader(log), path, log)


def verify_save(path: Path) -> Game:
    """Like `read_save`, but a cut tail fails too, as does anything that the rules do not allow."""
    log = read_log(path)
    return verify_log(_reader(log), path, log)


def rescue(path: Path) -> Path:
    """Copy the intact part of a save to a new one beside it. The original is not touched."""
    log = read_log(path)
    return rescue_log(_reader(log), path, log)


def _reader(log: Log) -> type[Game]:
    if kind_of(log) == "job":
        from tui_salvage.saves.job import Job

        return Job
    return Match
