"""`salvage resume`"""

from argparse import Namespace

from tui_salvage.cli.screens import play_session
from tui_salvage.errors import SalvageError
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import find_save, latest_unfinished, save_folder
from tui_salvage.session.match import RivalNeededError
from tui_salvage.session.resume import resume_any


def run(args: Namespace) -> int:
    if args.save is not None:
        path = find_save(args.save)
    elif latest := latest_unfinished():
        path = latest.path
    else:
        raise SalvageError(f"{save_folder()}: no unfinished game; start one with `salvage play`")
    try:
        return play_session(args, lambda: resume_any(path, args.level))
    except RivalNeededError as error:
        advice = "add `--level exec:COMMAND`, or a built-in level to finish it as practice"
        raise SaveError(path, f"{error}; {advice}") from error
