"""For commands that take several saves."""

from collections.abc import Callable, Iterable
from pathlib import Path

from tui_salvage.cli.errors import complain, reporting_crashes
from tui_salvage.errors import SalvageError
from tui_salvage.saves.folder import find_save


def for_each_save(names: Iterable[str], handle: Callable[[Path], None]) -> int:
    """A bad save is reported and makes the exit status 1, but does not stop the rest."""
    status = 0
    for name in names:
        try:
            with reporting_crashes(path := find_save(name)):
                handle(path)
        except SalvageError as error:
            complain(error)
            status = 1
    return status
