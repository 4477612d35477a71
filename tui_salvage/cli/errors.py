"""Turns whatever ends a command into one line on standard error. No player is shown a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import format_exception

from tui_salvage import __version__
from tui_salvage.cli.streams import StreamError
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import save_folder
from tui_salvage.saves.games import verify_save

INTERRUPTED = 130


def complain(error: SalvageError | StreamError) -> None:
    rescuable = isinstance(error, SaveError) and error.is_rescuable
    advice = "; `salvage rescue` copies the intact part" if rescuable else ""
    print(f"salvage: {printable(error)}{advice}", file=sys.stderr)


@contextmanager
def reporting_crashes(save: Path | None = None) -> Iterator[None]:
    """Raise any unexpected exception of the block as `crashed`."""
    try:
        yield
    except (SalvageError, StreamError):
        raise
    except Exception as error:
        raise crashed(error, save) from error


def crashed(error: Exception, save: Path | None) -> SalvageError:
    """The error to show for a crash. The save that was in use is verified, as it may be the cause."""
    try:
        verdict = "Your game is saved. " if save and verify_save(save) else ""
    except SaveError as fault:
        verdict = f"The cause may be in {fault}. "
    return SalvageError(f"crashed ({type(error).__name__}). {verdict}{_file_report(error)}")


def _file_report(error: Exception) -> str:
    """Write down the details of a crash, and say where."""
    try:
        path = save_folder() / "crash.log"
    except SalvageError as refusal:
        return f"The details ({error}) could not be written: {refusal}"
    heading = f"SALVAGE {__version__}, Python {sys.version}, {sys.platform}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join((heading, *format_exception(error))), "utf-8", "backslashreplace")
    except OSError as refusal:
        return f"The details ({error}) could not be written to {path}: {refusal.strerror}"
    return f"The details are in {path}"
