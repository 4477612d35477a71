"""`salvage resume`"""

from argparse import Namespace

from tui_salvage.cli.screens import play_session
from tui_salvage.errors import SalvageError
from tui_salvage.saves.folder import find_save, latest_unfinished, save_folder
from tui_salvage.session import Session


def run(args: Namespace) -> int:
    path = latest_unfinished() if args.save is None else find_save(args.save)
    if path is None:
        raise SalvageError(f"{save_folder()}: no unfinished game; start one with `salvage play`")
    return play_session(args, lambda: Session.resume(path))
