"""Goes on with what the player has begun: a save of any kind, or the puzzles."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from tui_salvage.puzzles import Course, Progress, Topic, shipped_puzzles
from tui_salvage.record.skill import own_puzzles
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import save_argument
from tui_salvage.saves.history import KIND_NAMES, kind_of
from tui_salvage.saves.log import read_log
from tui_salvage.session.base import SavedGame
from tui_salvage.session.match import Session

if TYPE_CHECKING:
    from tui_salvage.session.boarding import BoardingSession
    from tui_salvage.session.campaign import CampaignSession

AnySession: TypeAlias = "Session | BoardingSession | CampaignSession"


def resume_command(session: SavedGame[Any, Any], plain: bool = False, path: Path | None = None) -> str:
    """The shell command that resumes this game, or the copy of it at `path`."""
    rival = " --level exec:COMMAND" if session.needs_rival else ""
    return f"salvage resume{' --plain' * plain}{rival} {save_argument(path or session.safe_path())}"


def resume_any(path: Path, rival: str | None = None) -> AnySession:
    """Go on with a save. Raises SaveError if it is bad or already open. `rival` is as for `Session.resume`.

    A kind's rules load only when one of its saves is opened.
    """
    kind = kind_of(read_log(path))
    if kind == "match":
        return Session.resume(path, rival)
    if rival:
        raise SaveError(path, f"{KIND_NAMES[kind]} has no rival to change")
    if kind == "job":
        from tui_salvage.session.boarding import BoardingSession

        return BoardingSession.resume(path)
    from tui_salvage.session.campaign import CampaignSession

    return CampaignSession.resume(path)


class Study(NamedTuple):
    """The puzzles, opened at one topic."""

    course: Course
    topic: Topic = "all"


def open_course() -> Course:
    """Load the shipped puzzles, the player's own and the progress. Raises SaveError if it cannot."""
    return Course(shipped_puzzles(), own_puzzles(), Progress())
