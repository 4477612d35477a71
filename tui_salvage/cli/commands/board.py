"""`salvage board`"""

from argparse import Namespace
from pathlib import Path

from tui_salvage.cli.screens import play_session, require_terminal, show
from tui_salvage.saves.boarding import Boarding
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.folder import find_save
from tui_salvage.saves.history import fold_as
from tui_salvage.saves.log import read_log
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.new_game import NewGame


def run(args: Namespace) -> int:
    if args.crew is not None:
        job = _finished_job(find_save(args.crew))
        return play_session(args, lambda: BoardingSession.after(job, args.seed))
    if args.plain:
        return play_session(args, lambda: BoardingSession.new(args.seed))
    require_terminal("salvage board --plain")
    return show(args, NewGame("job", args.seed))


def _finished_job(path: Path) -> Boarding:
    job = fold_as(Boarding, path, read_log(path))
    if not job.steps[-1].state.is_over:
        raise SaveError(path, "its crew is still aboard; finish the job with `salvage resume`")
    return job
