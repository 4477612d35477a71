"""The commands that read saves: `saves`, `replay`, `verify` and `rescue`."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from glob import glob
from pathlib import Path

from rich.cells import cell_len, set_cell_size

from tui_salvage.cli.errors import complain, reporting_crashes
from tui_salvage.cli.reports.logs import print_json, print_prose
from tui_salvage.cli.screens import require_terminal, show
from tui_salvage.errors import SalvageError
from tui_salvage.printable import printable
from tui_salvage.saves import games
from tui_salvage.saves.errors import AlreadyRescuedError
from tui_salvage.saves.folder import Summary, find_save, list_saves, save_folder
from tui_salvage.saves.log import read_log
from tui_salvage.words.names import counted
from tui_salvage.words.saves import cut_records_advice, save_columns


def run(args: Namespace) -> int:
    return {"saves": saves, "replay": replay, "verify": verify, "rescue": rescue}[args.command](args)


def saves(args: Namespace) -> int:
    listed = list_saves()
    rows = [save_columns(save) for save in listed]
    if not rows:
        print(f"No saved games in {printable(save_folder())}")
        return 0
    name_width, players_width = (max(cell_len(row[column]) for row in rows) for column in (0, 1))
    for name, players, standing in rows:
        players = set_cell_size(players or "unreadable", max(10, players_width))
        print(set_cell_size(name, name_width), players, standing, sep="  ")
    for save in listed:
        if isinstance(save, Summary) and save.has_cut_records:
            print(cut_records_advice(save.path))
    return 0


def replay(args: Namespace) -> int:
    if args.json or args.text:
        return for_each_save(args.saves, lambda path: _print(args, path))
    name, *others = expand_wildcards(args.saves)
    if others:
        args.usage_error("the viewer shows one save; --text and --json take several")
    game = games.read_save(find_save(name), args.contract)
    require_terminal("salvage replay --text")
    return show(args, game)


def _print(args: Namespace, path: Path) -> None:
    game = games.read_save(path, args.contract)
    if args.json:
        print_json(game)
    else:
        print_prose(printable(path.stem), game)


def verify(args: Namespace) -> int:
    return for_each_save(args.saves, _verify)


def _verify(path: Path) -> None:
    game = games.verify_save(path)
    print(f"{printable(path)}: sound, {counted(len(game.steps) - 1, 'decision')}")
    if game.unchecked:
        print(
            f"Earlier rules made {counted(game.unchecked, 'record')} in it. "
            "Their bytes and standings were checked, but not their outcomes."
        )
    if games.longest_uncut(path, read_log(path)):
        print(cut_records_advice(path))


def rescue(args: Namespace) -> int:
    try:
        print(f"The intact part is now {printable(games.rescue(find_save(args.save)))}")
    except AlreadyRescuedError as earlier:
        print(f"This save has been rescued already, as {printable(earlier.copy)}")
    return 0


def for_each_save(names: Iterable[str], handle: Callable[[Path], None]) -> int:
    """Handle each save. A bad one is reported and makes the exit status 1, but does not stop the rest."""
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
