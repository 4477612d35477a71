"""`salvage saves`"""

from argparse import Namespace

from rich.cells import cell_len, set_cell_size

from tui_salvage.printable import printable
from tui_salvage.saves.folder import Summary, list_saves, save_folder
from tui_salvage.words.saves import cut_records_advice, save_columns


def run(args: Namespace) -> int:
    saves = list_saves()
    rows = [save_columns(save) for save in saves]
    if not rows:
        print(f"No saved games in {printable(save_folder())}")
        return 0
    name_width, players_width = (max(cell_len(row[column]) for row in rows) for column in (0, 1))
    for name, players, standing in rows:
        print(
            set_cell_size(name, name_width),
            set_cell_size(players or "unreadable", max(10, players_width)),
            standing,
            sep="  ",
        )
    for save in saves:
        if isinstance(save, Summary) and save.has_cut_records:
            print(cut_records_advice(save.path))
    return 0
