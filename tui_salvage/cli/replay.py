"""`salvage replay`"""

import json
from argparse import Namespace
from itertools import pairwise
from pathlib import Path

from tui_salvage.cli.each import for_each_save
from tui_salvage.cli.log import print_log
from tui_salvage.cli.screens import require_terminal, show
from tui_salvage.engine import legal_actions
from tui_salvage.engine.position import to_position
from tui_salvage.printable import printable
from tui_salvage.saves.folder import find_save
from tui_salvage.saves.games import read_save
from tui_salvage.saves.match import Match
from tui_salvage.words.names import Cast
from tui_salvage.words.prose import tell_game


def run(args: Namespace) -> int:
    if args.json or args.text:
        return for_each_save(args.saves, lambda path: _print(path, args.json))
    if len(args.saves) > 1:
        args.usage_error("the viewer shows one save; --text and --json take several")
    game = read_save(find_save(args.saves[0]))
    require_terminal("salvage replay --text")
    return show(args, game)


def _print(path: Path, as_json: bool) -> None:
    game, name = read_save(path), printable(path.stem)
    if isinstance(game, Match):
        return _print_json(game) if as_json else _print_prose(name, game)
    from tui_salvage.cli import replay_job  # A match is replayed without it.

    return replay_job.print_json(game) if as_json else replay_job.print_prose(name, game)


def _print_json(match: Match) -> None:
    for before, step in pairwise(match.steps):
        legal = [str(action) for action in legal_actions(before.state)]
        print(json.dumps({"position": to_position(before.state), "legal": legal, "action": str(step.action)}))
    print(json.dumps({"position": to_position(match.steps[-1].state)}))


def _print_prose(name: str, match: Match) -> None:
    cast = Cast.of(match.header.players)
    heading = f"{name}: {cast.names[0]} v {cast.names[1]}, seed {match.header.seed}"
    print_log(heading, tell_game(match.steps, cast), match.steps[-1].state.result is not None)
