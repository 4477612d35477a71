"""`salvage play`"""

from argparse import Namespace

from tui_salvage.ai.levels import DEFAULT_LEVEL
from tui_salvage.cli.screens import play_session
from tui_salvage.components import load_components
from tui_salvage.saves.match import HUMAN
from tui_salvage.session.match import Session
from tui_salvage.session.new_game import new_deal, seat_players, with_any_style


def run(args: Namespace) -> int:
    components = load_components(args.components, args.format)

    def start() -> Session:
        deal = new_deal(components, args.seed)
        rival = HUMAN if args.two_players else args.level or with_any_style(DEFAULT_LEVEL, deal.seed)
        return Session.dealt(seat_players(rival, args.seat, deal.seed, args.watch or HUMAN), deal, components)

    return play_session(args, start)
