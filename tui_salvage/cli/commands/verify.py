"""`salvage verify`"""

from argparse import Namespace
from pathlib import Path

from tui_salvage.cli.each import for_each_save
from tui_salvage.printable import printable
from tui_salvage.saves.games import longest_uncut, verify_save
from tui_salvage.saves.log import read_log
from tui_salvage.words.names import counted
from tui_salvage.words.saves import cut_records_advice


def run(args: Namespace) -> int:
    return for_each_save(args.saves, _verify)


def _verify(path: Path) -> None:
    game = verify_save(path)
    print(f"{printable(path)}: sound, {counted(len(game.steps) - 1, 'decision')}")
    if game.unchecked:
        print(
            f"Earlier rules made {counted(game.unchecked, 'record')} in it. "
            "Their bytes and standings were checked, but not their outcomes."
        )
    if longest_uncut(path, read_log(path)):
        print(cut_records_advice(path))
