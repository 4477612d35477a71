"""Completion in the shell: the script that `salvage completion` prints, and the words that it asks for."""

import os
from argparse import Action, ArgumentParser, Namespace
from contextlib import suppress
from glob import escape, glob
from pathlib import Path

from argcomplete import autocomplete, shellcode
from argcomplete.completers import BaseCompleter

from tui_salvage.ai.levels import BOTS, RIVALS
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import save_folder
from tui_salvage.saves.log import SUFFIX


def complete(parser: ArgumentParser) -> None:
    """Give the shell its words, and exit."""
    autocomplete(parser, always_complete_options=False, default_completer=_Values())


class _Values(BaseCompleter):
    """The values of an argument that has no fixed choices, by its name in the usage line."""

    def __call__(self, *, prefix: str, action: Action, **_: object) -> list[str]:
        match action.metavar or action.dest.upper():
            case "SAVE":
                return _save_names(prefix) or _paths(prefix)
            case "FILE" | "DIR":
                return _paths(prefix)
            case "LEVEL":
                return list(RIVALS)
            case "A" | "B":
                return list(BOTS)
        return []


def _save_names(prefix: str) -> list[str]:
    with suppress(SaveError, OSError):
        return sorted(path.stem for path in save_folder().glob(f"*{SUFFIX}") if path.stem.startswith(prefix))
    return []


def _paths(prefix: str) -> list[str]:
    """Each begins as it was typed. argcomplete's own list of files needs bash, which Windows lacks."""
    start = os.path.expanduser(prefix)  # noqa: PTH111 (a Path would drop a closing slash)
    found = sorted(glob(f"{escape(start)}*"))  # noqa: PTH207
    return [prefix + path[len(start) :] + os.sep * Path(path).is_dir() for path in found]


def run(args: Namespace) -> int:
    """Print the script that makes a shell ask `complete`."""
    print(shellcode(["salvage"], shell=args.shell))
    return 0
