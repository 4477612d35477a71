"""`salvage play`"""

from argparse import Namespace

from tui_salvage.cli.screens import play_session
from tui_salvage.seating import new_seed, seat_players
from tui_salvage.session import Session


def run(args: Namespace) -> int:
    seed = new_seed() if args.seed is None else args.seed
    return play_session(args, lambda: Session.new(seat_players(args.level, args.seat, seed), seed))
