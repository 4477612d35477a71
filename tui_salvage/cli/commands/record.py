"""`salvage record`"""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from math import ceil

from tui_salvage.ai.workers import parallel_map
from tui_salvage.record.games import Game, Record, read_record
from tui_salvage.record.rivals import board_of_rivals, next_challenge
from tui_salvage.record.skill import Skill, given_away, read_skill
from tui_salvage.saves.folder import list_saves
from tui_salvage.words import record as words
from tui_salvage.words.record import ABOUT_SKILL, skill_line, ungraded_line, weakness_line

_SKILL_ROWS, _BAR = 10, 40


def run(args: Namespace) -> int:
    saves = list_saves()
    record, skill = read_record(saves), read_skill(saves)
    if args.grade:
        _grade(skill)
    if not record.games:
        print("No finished games against the computer yet.\n")
    for name in words.PARTS:
        if any(part := record.part(is_rated=name == "rated")):
            _print_results(name, part)
    _print_skill(skill)
    _print_board(record.games)
    return 0


def _print_results(name: str, record: Record) -> None:
    print(f"{name.title()} games. {words.PARTS[name]}")
    if games := record.games:
        print(f"{words.rating_line(games)}. " * (name == "rated") + words.streak_line(games))
        for title, rows in words.record_tables(games).items():
            for heading, *figures in [(title, *words.COLUMNS), *((f"  {row[0]}", *row[1:]) for row in rows)]:
                print(f"{heading:<16}", *(f"{figure:>6}" for figure in figures))
    if record.abandoned:
        print(words.abandoned_line(record.abandoned))
    print()


def _grade(skill: Skill) -> None:
    """Grade the ungraded games, on every core. Ctrl+C keeps the grades so far."""
    from tui_salvage.cli.reports.series import progress_bar
    from tui_salvage.session.grading import grade_save  # NumPy loads only if it is needed.

    saves = skill.ungraded
    with (
        progress_bar(len(saves)) as tick,
        closing(parallel_map(grade_save, [s.path for s in saves])) as notes,
    ):
        for save, note in zip(saves, notes, strict=True):
            skill.settle(save, note)
            tick()


def _print_skill(skill: Skill) -> None:
    notes, ungraded = skill.notes, skill.ungraded
    if not (notes or ungraded):
        return
    print(f"Skill. {ABOUT_SKILL}")
    if notes:
        size = ceil(len(notes) / _SKILL_ROWS)
        rows = {start: notes[start : start + size] for start in range(0, len(notes), size)}
        high = max(0.01, *map(given_away, rows.values()))
        for start, games in rows.items():
            name = f"games {start + 1} to {start + len(games)}" if len(games) > 1 else f"game {start + 1}"
            cost = given_away(games)
            print(f"  {name:<17}{cost:>6.1%} {'#' * round(_BAR * cost / high)}".rstrip())
        print(skill_line(notes), weakness_line(notes), sep="\n")
    if ungraded:
        print(f"{ungraded_line(len(ungraded))} To grade them, run: salvage record --grade")
    print()


def _print_board(games: Sequence[Game]) -> None:
    board = board_of_rivals(games)
    print(f"Rivals. {words.ABOUT_THE_BOARD}")
    for row in words.board_rows(board):
        print("".join(row).rstrip())
    print(words.board_progress(board), words.challenge_line(next_challenge(games)), sep="\n")
