"""`salvage campaign`"""

from argparse import Namespace

from tui_salvage.cli.screens import play_session, require_terminal, show
from tui_salvage.saves.folder import CampaignSummary, Summary, Unreadable, latest_unfinished
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.session.new_game import DEFAULT_DIFFICULTY, NewGame


def run(args: Namespace) -> int:
    latest = None if args.new else latest_unfinished("campaign")
    if latest and _is_the_one_asked_for(latest, args):
        return play_session(args, lambda: CampaignSession.resume(latest.path))
    if args.plain or args.difficulty or args.new or args.seed is not None:
        return play_session(
            args, lambda: CampaignSession.new(args.seed, args.difficulty or DEFAULT_DIFFICULTY)
        )
    require_terminal("salvage campaign --plain")
    return show(args, NewGame("campaign"))


def _is_the_one_asked_for(save: Summary | Unreadable, args: Namespace) -> bool:
    if not isinstance(save, CampaignSummary):
        return args.seed is None and args.difficulty is None
    return args.seed in (None, save.header.seed) and args.difficulty in (None, save.standing.difficulty)
