"""For commands that take several saves."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from glob import glob
from pathlib import Path

from tui_salvage.cli.errors import complain, reporting_crashes
from tui_salvage.errors import SalvageError
from tui_salvage.saves.folder import find_save


def for_each_save(names: Iterable[str], handle: Callable[[Path], None]) -> int:
    """A bad save is reported and makes the exit status 1, but does not stop the rest."""
    status = 0
    for name in expand_wildcards(names):
        try:
            with reporting_crashes(path := find_save(name)):
                handle(path)
        except SalvageError as error:
            complain(error)
            status = 1
    return status


def expand_wildcards(names: Iterable[str]) -> list[str]:
    """Replace each name that holds * or ? with the paths that it matches, which Windows leaves to us."""
    return [match for name in names for match in _matches(name)]


def _matches(name: str) -> list[str]:
    with suppress(SalvageError):
        find_save(name)
        return [name]
    # On Windows a bracket is an ordinary character.
    return sorted(glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207 (Path.glob takes no full path)
