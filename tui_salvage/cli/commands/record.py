"""`salvage record`"""

from argparse import Namespace

from tui_salvage.record import games_played
from tui_salvage.saves.folder import list_saves
from tui_salvage.words.record import COLUMNS, KINDS, rating_line, record_tables, streak_line


def run(args: Namespace) -> int:
    played = games_played(list_saves())
    if not played:
        print("No finished games against the computer yet.")
    for kind, meaning in KINDS.items():
        if games := [game for game in played if game.kind == kind]:
            print(f"{kind.title()} games. {meaning}", f"{rating_line(games)}. {streak_line(games)}", sep="\n")
            for title, rows in record_tables(games).items():
                for heading, *figures in [(title, *COLUMNS), *((f"  {row[0]}", *row[1:]) for row in rows)]:
                    print(f"{heading:<16}", *(f"{figure:>6}" for figure in figures))
            print()
    return 0
