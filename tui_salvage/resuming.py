"""Continues a save of any kind."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.kinds import kind_of
from tui_salvage.saves.log import read_log
from tui_salvage.session import Session

if TYPE_CHECKING:
    from tui_salvage.job_session import JobSession

AnySession: TypeAlias = "Session | JobSession"


def resume_any(path: Path, rival: str | None = None) -> AnySession:
    """Raises SaveError if the save is bad or already open. `rival` is as for `Session.resume`."""
    if kind_of(read_log(path)) == "match":
        return Session.resume(path, rival)
    if rival:
        raise SaveError(path, "a boarding job has no rival to change")
    from tui_salvage.job_session import JobSession  # A match starts without it.

    return JobSession.resume(path)
