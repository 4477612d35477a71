"""`salvage daily`"""

from argparse import Namespace

from tui_salvage.cli.screens import play_session
from tui_salvage.session.daily import daily_session


def run(args: Namespace) -> int:
    return play_session(args, daily_session)
