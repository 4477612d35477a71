"""`salvage bot`: serve a level over the bot protocol."""

import sys
from argparse import Namespace

import msgspec
from msgspec import Struct

from tui_salvage.ai.levels import Player, player_for
from tui_salvage.components import load_components
from tui_salvage.engine import Components, NotationError, Seeded, legal_actions, parse_action
from tui_salvage.engine.position import PositionError, from_position, to_position
from tui_salvage.errors import SalvageError

LONGEST_LINE = 1 << 20


class _Request(Struct):
    position: object
    legal: list[str]
    components: Components | None = None


def run(args: Namespace) -> int:
    player, components = player_for(args.level), load_components(args.components, args.format)
    lines = iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE + 1), b"")
    for number, line in enumerate(lines, start=1):
        where = f"standard input, line {number}"
        if len(line) > LONGEST_LINE:
            raise SalvageError(f"{where}: longer than {LONGEST_LINE:,} bytes")
        if line.isspace():
            continue
        try:
            print(_answer(line, player, components), flush=True)
        except (msgspec.DecodeError, UnicodeError, RecursionError, NotationError, PositionError) as error:
            raise SalvageError(f"{where}: {error}") from error
    return 0


def _answer(line: bytes, player: Player, components: Components) -> str:
    request = msgspec.json.decode(line, type=_Request)
    state = from_position(request.position, request.components or components)
    offered = {parse_action(text) for text in request.legal}
    legal = legal_actions(state)
    if not legal:
        raise PositionError("the position has no decision to make")
    if offered != set(legal):
        raise PositionError(f"`legal` should be: {', '.join(map(str, legal))}")
    # The bot keeps no state and is told no seed, so its luck comes from the position.
    luck = Seeded(msgspec.json.encode(to_position(state)).decode())
    return str(player(state, luck))
