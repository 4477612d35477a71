"""`salvage verify`"""

from argparse import Namespace
from pathlib import Path

from tui_salvage.cli.each import for_each_save
from tui_salvage.printable import printable
from tui_salvage.saves.cut_records import has_cut_records
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match.game import Match
from tui_salvage.words.names import counted
from tui_salvage.words.saves import cut_records_advice


def run(args: Namespace) -> int:
    return for_each_save(args.saves, _verify)


def _verify(path: Path) -> None:
    game = verify_save(path)
    print(f"{printable(path)}: sound, {counted(len(game.steps) - 1, 'decision')}")
    if not isinstance(game, Match) and game.unchecked:
        print(
            f"Earlier rules made {counted(game.unchecked, 'record')} in it. "
            "Their bytes, names and standings were checked, but not their outcomes."
        )
    if has_cut_records(path):
        print(cut_records_advice(path))
