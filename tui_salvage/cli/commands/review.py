"""`salvage review`"""

import textwrap
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from functools import partial

import msgspec

from tui_salvage.ai.coach.review import Account, Comment, account, comment_on, winning_chances
from tui_salvage.ai.coach.subject import theme_of
from tui_salvage.ai.workers import parallel_map
from tui_salvage.engine.board import SEATS
from tui_salvage.saves.folder import find_save
from tui_salvage.saves.games import read_lawful_match
from tui_salvage.saves.match import Match
from tui_salvage.session.commentary import Commentary
from tui_salvage.words.match.coaching import criticism, dice_verdict, review_sheet
from tui_salvage.words.match.ending import verdict
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.reasons import reason

_GRAPH_WIDTH, _GRAPH_ROWS = 70, 11


def run(args: Namespace) -> int:
    match = read_lawful_match(find_save(args.save), args.contract)
    comments = Commentary.of(match.header)
    try:
        with closing(parallel_map(partial(comment_on, match.steps), comments.missing(match.steps))) as new:
            for comment in new:
                comments.add(match.steps, comment)
    finally:
        comments.write()
    said = comments.said(match.steps)
    accounts = [account(match.steps, said, seat) for seat in SEATS]
    (_print_json if args.json else _print_text)(match, said, accounts)
    return 0


def _print_json(match: Match, said: dict[int, Comment], accounts: list[Account]) -> None:
    cast = Cast.of(match.header.players)
    mistakes = [
        {
            "decision": comment.number + 1,
            "round": comment.state.round,
            "seat": comment.state.actor,
            "grade": comment.grade,
            "played": str(comment.played.action),
            "better": str(comment.best.action),
            "cost": comment.cost,
            "theme": theme_of(comment.contrast),
            "reason": " ".join(reason(comment.contrast, cast)),
        }
        for comment in said.values()
        if comment.contrast
    ]
    report = {
        "players": match.header.players,
        "result": match.steps[-1].state.result,
        "chances": list(winning_chances(match.steps, said).values()),
        "mistakes": mistakes,
        "seats": accounts,
    }
    print(msgspec.json.encode(report).decode())


def _print_text(match: Match, said: dict[int, Comment], accounts: list[Account]) -> None:
    cast, end = Cast.of(match.header.players), match.steps[-1].state
    print(verdict(end, cast) if end.result else f"The game is unfinished, in round {end.round}.")
    print(f"\nChances of winning for {cast.whom(0)}, from the first decision to the last:")
    print(*_graph(list(winning_chances(match.steps, said).values())), sep="\n")
    for comment in said.values():
        if comment.grade:
            played, *why = criticism(comment, cast)
            print(f"\nRound {comment.state.round}, decision {comment.number + 1}. {played}")
            print(textwrap.fill(" ".join(why), 78, initial_indent="  ", subsequent_indent="  "))
    print(f"\n{'':30}{cast.names[0]:>12}{cast.names[1]:>12}")
    for heading, first, second in review_sheet(accounts):
        print(f"  {heading:28}{first:>12}{second:>12}" if first else heading)
    print(f"\n{dice_verdict(accounts, cast)}")


def _graph(chances: Sequence[float]) -> list[str]:
    width = min(_GRAPH_WIDTH, len(chances))
    levels = [
        round(chances[x * (len(chances) - 1) // max(1, width - 1)] * (_GRAPH_ROWS - 1)) for x in range(width)
    ]
    rows = []
    for row in reversed(range(_GRAPH_ROWS)):
        is_marked = row % (_GRAPH_ROWS // 2) == 0
        label = f"{row / (_GRAPH_ROWS - 1):.0%}" if is_marked else ""
        rows.append(f"{label:>5} |" + "".join("*" if level == row else " ."[is_marked] for level in levels))
    return rows
