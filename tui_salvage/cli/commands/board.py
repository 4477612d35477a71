"""`salvage board`"""

from argparse import Namespace

from tui_salvage.cli.screens import play_session, require_terminal, show
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.new_game import NewGame


def run(args: Namespace) -> int:
    if args.plain:
        return play_session(args, lambda: BoardingSession.new(args.seed))
    require_terminal("salvage board --plain")
    return show(args, NewGame("job", args.seed))
