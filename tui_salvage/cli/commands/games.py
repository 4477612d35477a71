"""The commands that start or continue a game. Each loads only its own game's rules."""

from argparse import Namespace

import msgspec

from tui_salvage.ai.levels import DEFAULT_LEVEL
from tui_salvage.cli import streams
from tui_salvage.cli.screens import play_session, require_terminal, show
from tui_salvage.engine import legal_actions
from tui_salvage.errors import SalvageError
from tui_salvage.puzzles import shipped_puzzles
from tui_salvage.saves import folder
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.history import fold_as
from tui_salvage.saves.log import read_log
from tui_salvage.saves.match import HUMAN
from tui_salvage.session.daily import daily_session
from tui_salvage.session.match import RivalNeededError, Session
from tui_salvage.session.new_game import DEFAULT_DIFFICULTY, NewGame, new_deal, seat_players, with_any_style
from tui_salvage.session.resume import Study, open_course, resume_any


def run(args: Namespace) -> int:
    commands = (title, tutorial, play, daily, resume, board, campaign, puzzles)
    return {command.__name__: command for command in commands}[args.command](args)


def title(args: Namespace) -> int:
    require_terminal("salvage play --plain")
    return show(args, None)


def tutorial(args: Namespace) -> int:
    if not args.plain:
        require_terminal("salvage tutorial --plain")
        return show(args, "tutorial")
    from tui_salvage.cli.plain.tutorial import PlainTutorial

    streams.require_input()
    PlainTutorial().play()
    return 0


def play(args: Namespace) -> int:
    from tui_salvage.components import load_components

    components = load_components(args.components, args.format)

    def start() -> Session:
        deal = new_deal(components, args.seed)
        rival = HUMAN if args.two_players else args.level or with_any_style(DEFAULT_LEVEL, deal.seed)
        return Session.dealt(seat_players(rival, args.seat, deal.seed, args.watch or HUMAN), deal, components)

    return play_session(args, start)


def daily(args: Namespace) -> int:
    return play_session(args, daily_session)


def resume(args: Namespace) -> int:
    if args.save is not None:
        path = folder.find_save(args.save)
    elif latest := folder.latest_unfinished():
        path = latest.path
    else:
        raise SalvageError(f"{folder.save_folder()}: no unfinished game; start one with `salvage play`")
    try:
        return play_session(args, lambda: resume_any(path, args.level))
    except RivalNeededError as error:
        advice = "add `--level exec:COMMAND`, or a built-in level to finish it as practice"
        raise SaveError(path, f"{error}; {advice}") from error


def board(args: Namespace) -> int:
    from tui_salvage.saves.boarding import Boarding
    from tui_salvage.session.boarding import BoardingSession

    if args.crew is not None:
        path = folder.find_save(args.crew)
        job = fold_as(Boarding, path, read_log(path))
        if not job.steps[-1].state.is_over:
            raise SaveError(path, "its crew is still aboard; finish the job with `salvage resume`")
        return play_session(args, lambda: BoardingSession.after(job, args.seed))
    if args.plain:
        return play_session(args, lambda: BoardingSession.new(args.seed))
    require_terminal("salvage board --plain")
    return show(args, NewGame("job", args.seed))


def campaign(args: Namespace) -> int:
    from tui_salvage.session.campaign import CampaignSession

    latest = None if args.new else folder.latest_unfinished("campaign")
    if latest and _is_the_one_asked_for(latest, args):
        return play_session(args, lambda: CampaignSession.resume(latest.path))
    if args.plain or args.difficulty or args.new or args.seed is not None:
        difficulty = args.difficulty or DEFAULT_DIFFICULTY
        return play_session(args, lambda: CampaignSession.new(args.seed, difficulty))
    require_terminal("salvage campaign --plain")
    return show(args, NewGame("campaign"))


def _is_the_one_asked_for(save: folder.Summary | folder.Unreadable, args: Namespace) -> bool:
    if not isinstance(save, folder.CampaignSummary):
        return args.seed is None and args.difficulty is None
    return args.seed in (None, save.header.seed) and args.difficulty in (None, save.standing.difficulty)


def puzzles(args: Namespace) -> int:
    if args.json:
        _print_shipped(args.theme)
    elif args.plain:
        from tui_salvage.cli.plain.coach import PlainPuzzles

        streams.require_input()
        PlainPuzzles(open_course(), args.theme).play()
    else:
        require_terminal("salvage puzzles --plain")
        return show(args, Study(open_course(), args.theme))
    return 0


def _print_shipped(topic: str) -> None:
    for puzzle in shipped_puzzles():
        if topic in ("all", puzzle.theme):
            legal = [str(action) for action in legal_actions(puzzle.state())]
            line = {"position": puzzle.position, "legal": legal, "best": puzzle.best, "theme": puzzle.theme}
            more = {"difficulty": puzzle.difficulty, "lead": puzzle.lead, "components": puzzle.components}
            print(msgspec.json.encode(line | more).decode())
