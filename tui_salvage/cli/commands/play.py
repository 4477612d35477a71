"""`salvage play`"""

from argparse import Namespace

from tui_salvage.cli.screens import play_session
from tui_salvage.components.file import load_components
from tui_salvage.saves.match.records import HUMAN
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import new_seed, seat_players


def run(args: Namespace) -> int:
    components = load_components(args.components)
    seed = new_seed() if args.seed is None else args.seed
    players = seat_players(HUMAN if args.two_players else args.level, args.seat, seed, args.watch or HUMAN)
    return play_session(args, lambda: Session.new(players, seed, components))
