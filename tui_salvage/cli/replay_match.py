"""`salvage replay --text` and `--json`, for a match."""

import json
from itertools import pairwise

from tui_salvage.cli.log import print_log
from tui_salvage.engine import legal_actions
from tui_salvage.engine.position import to_position
from tui_salvage.saves.match import Match
from tui_salvage.words.names import Cast
from tui_salvage.words.prose import tell_game


def print_json(match: Match) -> None:
    for before, step in pairwise(match.steps):
        legal = [str(action) for action in legal_actions(before.state)]
        print(json.dumps({"position": to_position(before.state), "legal": legal, "action": str(step.action)}))
    print(json.dumps({"position": to_position(match.steps[-1].state)}))


def print_prose(name: str, match: Match) -> None:
    cast = Cast.of(match.header.players)
    heading = f"{name}: {cast.names[0]} v {cast.names[1]}, seed {match.header.seed}"
    print_log(heading, tell_game(match.steps, cast), match.steps[-1].state.result is not None)
