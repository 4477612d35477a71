"""`salvage replay`"""

from argparse import Namespace
from pathlib import Path

from tui_salvage.cli.each import expand_wildcards, for_each_save
from tui_salvage.cli.reports.logs import print_json, print_prose
from tui_salvage.cli.screens import require_terminal, show
from tui_salvage.printable import printable
from tui_salvage.saves.folder import find_save
from tui_salvage.saves.games import read_save


def run(args: Namespace) -> int:
    if args.json or args.text:
        return for_each_save(args.saves, lambda path: _print(args, path))
    name, *others = expand_wildcards(args.saves)
    if others:
        args.usage_error("the viewer shows one save; --text and --json take several")
    game = read_save(find_save(name), args.contract)
    require_terminal("salvage replay --text")
    return show(args, game)


def _print(args: Namespace, path: Path) -> None:
    game = read_save(path, args.contract)
    if args.json:
        print_json(game)
    else:
        print_prose(printable(path.stem), game)
