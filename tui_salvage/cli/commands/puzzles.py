"""`salvage puzzles`"""

from argparse import Namespace

import msgspec

from tui_salvage.cli import streams
from tui_salvage.cli.screens import require_terminal, show
from tui_salvage.engine import legal_actions
from tui_salvage.puzzles import shipped_puzzles
from tui_salvage.session.puzzles import Study, open_course


def run(args: Namespace) -> int:
    if args.json:
        _print_shipped(args.theme)
    elif args.plain:
        from tui_salvage.cli.plain.puzzles import PlainPuzzles

        streams.require_input()
        PlainPuzzles(open_course(), args.theme).play()
    else:
        require_terminal("salvage puzzles --plain")
        return show(args, Study(open_course(), args.theme))
    return 0


def _print_shipped(topic: str) -> None:
    for puzzle in shipped_puzzles():
        if topic in ("all", puzzle.theme):
            legal = [str(action) for action in legal_actions(puzzle.state())]
            line = {"position": puzzle.position, "legal": legal, "best": puzzle.best, "theme": puzzle.theme}
            print(msgspec.json.encode(line | {"difficulty": puzzle.difficulty, "lead": puzzle.lead}).decode())
