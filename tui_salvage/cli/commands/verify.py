"""`salvage verify`"""

from argparse import Namespace
from pathlib import Path

from tui_salvage.cli.each import for_each_save
from tui_salvage.printable import printable
from tui_salvage.saves.cut_records import has_cut_records
from tui_salvage.saves.games import verify_save
from tui_salvage.words.names import counted
from tui_salvage.words.saves import cut_records_advice


def run(args: Namespace) -> int:
    return for_each_save(args.saves, _verify)


def _verify(path: Path) -> None:
    decisions = len(verify_save(path).steps) - 1
    print(f"{printable(path)}: sound, {counted(decisions, 'decision')}")
    if has_cut_records(path):
        print(cut_records_advice(path))
