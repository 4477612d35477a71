"""`salvage rescue`"""

from argparse import Namespace

from tui_salvage.printable import printable
from tui_salvage.saves.errors import AlreadyRescuedError
from tui_salvage.saves.folder import find_save
from tui_salvage.saves.games import rescue


def run(args: Namespace) -> int:
    try:
        print(f"The intact part is now {printable(rescue(find_save(args.save)))}")
    except AlreadyRescuedError as earlier:
        print(f"This save has been rescued already, as {printable(earlier.copy)}")
    return 0
