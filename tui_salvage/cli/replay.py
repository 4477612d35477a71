"""`salvage replay`"""

import json
from argparse import Namespace
from itertools import pairwise

from tui_salvage.cli.each import for_each_save
from tui_salvage.cli.screens import require_terminal, show
from tui_salvage.engine import legal_actions
from tui_salvage.engine.position import to_position
from tui_salvage.printable import printable
from tui_salvage.saves.folder import find_save
from tui_salvage.saves.match import Match, read_match
from tui_salvage.words.names import Cast
from tui_salvage.words.prose import tell_game


def run(args: Namespace) -> int:
    if args.json:
        return for_each_save(args.saves, lambda path: _print_json(read_match(path)))
    if args.text:
        return for_each_save(args.saves, lambda path: _print_prose(path.stem, read_match(path)))
    if len(args.saves) > 1:
        args.usage_error("the viewer shows one save; --text and --json take several")
    match = read_match(find_save(args.saves[0]))
    require_terminal("salvage replay --text")
    return show(args, match)


def _print_json(match: Match) -> None:
    for before, step in pairwise(match.steps):
        legal = [str(action) for action in legal_actions(before.state)]
        print(json.dumps({"position": to_position(before.state), "legal": legal, "action": str(step.action)}))
    print(json.dumps({"position": to_position(match.steps[-1].state)}))


def _print_prose(name: str, match: Match) -> None:
    cast = Cast.of(match.header.players)
    print(f"{printable(name)}: {cast.names[0]} v {cast.names[1]}, seed {match.header.seed}")
    for line in tell_game(match.steps, cast):
        print(line.text if line.weight == "heading" else f"  {line.text}")
    if not match.steps[-1].state.result:
        print("The game is unfinished.")
