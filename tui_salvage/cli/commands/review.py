"""`salvage review`"""

import textwrap
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from functools import partial

import msgspec

from tui_salvage.ai.coach.contrast import theme_of
from tui_salvage.ai.coach.review import Account, Comment, account, comment_on, winning_chances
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
from tui_salvage.words.match.summary import game_story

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
        "story": list(game_story(match.steps, said, cast).values()),
        "chances": list(winning_chances(match.steps, said).values()),
        "mistakes": mistakes,
        "seats": accounts,
    }
    print(msgspec.json.encode(report).decode())


def _print_text(match: Match, said: dict[int, Comment], accounts: list[Account]) -> None:
    cast = Cast.of(match.header.players)
    seat = cast.you or 0
    print(verdict(match.steps[-1].state, cast))
    for heading, line in game_story(match.steps, said, cast).items():
        print(textwrap.fill(f"{heading}. {line}", 78, subsequent_indent="  "))
    print(f"\nChances of winning for {cast.whom(seat)}, from the first decision to the last:")
    print(*_graph([abs(seat - odds) for odds in winning_chances(match.steps, said).values()]), sep="\n")
    for comment in said.values():
        if comment.grade:
            played, *why = criticism(comment, cast)
            print(f"\nRound {comment.state.round}, decision {comment.number + 1}. {played}")
            print(textwrap.fill(" ".join(why), 78, initial_indent="  ", subsequent_indent="  "))
    print("", *review_sheet(accounts, cast), "", dice_verdict(accounts, cast), sep="\n")


def _graph(chances: Sequence[float]) -> list[str]:
    width = min(_GRAPH_WIDTH, len(chances))
    sampled = (chances[x * (len(chances) - 1) // max(1, width - 1)] for x in range(width))
    levels = [round(chance * (_GRAPH_ROWS - 1)) for chance in sampled]
    rows = []
    for row in reversed(range(_GRAPH_ROWS)):
        is_marked = row % (_GRAPH_ROWS // 2) == 0
        label = f"{row / (_GRAPH_ROWS - 1):.0%}" if is_marked else ""
        rows.append(f"{label:>5} |" + "".join("*" if level == row else " ."[is_marked] for level in levels))
    return rows
