"""`salvage replay --text` and `--json`, for a match."""

import json

from tui_salvage.cli.reports.log import print_log
from tui_salvage.engine import decisions, legal_actions
from tui_salvage.engine.board import SEATS
from tui_salvage.engine.position import to_position
from tui_salvage.saves.match import Match
from tui_salvage.words.lines import Line
from tui_salvage.words.match.names import Cast, player_name
from tui_salvage.words.match.prose import tell_game


def print_match(name: str, match: Match, as_json: bool) -> None:
    if as_json:
        _print_positions(match)
        return
    cast = Cast.of(match.header.players)
    west, east = Cast.of(match.header.players, player_name).names
    heading = f"{name}: {west} v {east}, seed {match.header.seed}"
    rivals = [Line(f"{cast.names[seat]} is the {role}.", seat) for seat in SEATS if (role := cast.role(seat))]
    print_log(heading, [*rivals, *tell_game(match.steps, cast)], match.steps[-1].state.result is not None)


def _print_positions(match: Match) -> None:
    for state, action, _ in decisions(match.steps):
        legal = [str(each) for each in legal_actions(state)]
        print(json.dumps({"position": to_position(state), "legal": legal, "action": str(action)}))
    print(json.dumps({"position": to_position(match.steps[-1].state)}))
