"""`salvage rescue`"""

from argparse import Namespace

from tui_salvage.printable import printable
from tui_salvage.saves.folder import find_save
from tui_salvage.saves.games import rescue


def run(args: Namespace) -> int:
    print(f"The intact part is now {printable(rescue(find_save(args.save)))}")
    return 0
