"""`salvage record`"""

from argparse import Namespace
from collections.abc import Sequence

from tui_salvage.record.games import Game, Kind, Record, read_record
from tui_salvage.record.rivals import board_of_rivals, next_challenge
from tui_salvage.saves.folder import list_saves
from tui_salvage.words import record as words


def run(args: Namespace) -> int:
    record = read_record(list_saves())
    if not record.games:
        print("No finished games against the computer yet.\n")
    for kind in words.KINDS:
        if any(of_kind := record.of_kind(kind)):
            _print_results(kind, of_kind)
    _print_board(record.games)
    return 0


def _print_results(kind: Kind, record: Record) -> None:
    print(f"{kind.title()} games. {words.KINDS[kind]}")
    if games := record.games:
        print(f"{words.rating_line(games)}. " * (kind == "standard") + words.streak_line(games))
        for title, rows in words.record_tables(games).items():
            for heading, *figures in [(title, *words.COLUMNS), *((f"  {row[0]}", *row[1:]) for row in rows)]:
                print(f"{heading:<16}", *(f"{figure:>6}" for figure in figures))
    if record.abandoned:
        print(words.abandoned_line(record.abandoned))
    print()


def _print_board(games: Sequence[Game]) -> None:
    board = board_of_rivals(games)
    print(f"Rivals. {words.ABOUT_THE_BOARD}")
    for row in words.board_rows(board):
        print("".join(row).rstrip())
    print(words.board_progress(board), words.challenge_line(next_challenge(board)), sep="\n")
