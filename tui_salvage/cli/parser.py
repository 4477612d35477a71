"""The commands and their options."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Collection
from pathlib import Path

from tui_salvage import __version__
from tui_salvage.ai.campaign import HABITS
from tui_salvage.ai.coach.grades import THEMES
from tui_salvage.ai.job_habits import JOB_HABITS
from tui_salvage.ai.levels import BOTS, DEFAULT_LEVEL, EXEC, RIVALS, describe_names
from tui_salvage.assets import CLASSIC, FORMATS
from tui_salvage.cli.commands import CommandName
from tui_salvage.session.new_game import DEFAULT_DIFFICULTY, DIFFICULTIES, MAX_SEED, SEATINGS

_SAVE = "a path, or a name that `salvage saves` lists"
_SAVES = f"{_SAVE}; a path may hold * and ?"


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    parse.__name__ = "number"
    return parse


_seed = _whole_number(0, MAX_SEED)


def _player(names: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() in names:
            return text.lower()
        if not text.lower().startswith(EXEC):
            raise ArgumentTypeError(f"invalid choice: {text!r} (choose from {_players(names)})")
        from tui_salvage.ai.outside import split_command

        command = text[len(EXEC) :]
        try:
            split_command(command)
        except ValueError as error:
            raise ArgumentTypeError(f"{text!r}: {error}") from error
        return EXEC + command

    return parse


def _players(names: Collection[str]) -> str:
    return f"{describe_names(names)}, or {EXEC}COMMAND"


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="salvage",
        description="SALVAGE: two mecha, one wreck, a dying sun. With no command: the title screen.",
    )
    parser.add_argument("--version", action="version", version=f"salvage {__version__}")
    parser.set_defaults(command="title", ascii=False)
    parser.epilog = "For a screen reader: salvage tutorial --plain, salvage play --plain"
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: CommandName, summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        added.set_defaults(command=name, usage_error=added.error)
        return added

    tutorial = command("tutorial", "learn to play in five minutes")
    play = command("play", "start a new game")
    play.add_argument(
        "--level",
        type=_player(RIVALS),
        help=f"the rival: {_players(RIVALS)} (default: {DEFAULT_LEVEL}, in any style)",
    )
    play.add_argument(
        "--seat", type=str.lower, choices=SEATINGS, default="first", help="your seat (default: %(default)s)"
    )
    play.add_argument("--seed", type=_seed, metavar="N", help="play this seed's deal (default: a fair deal)")

    players = play.add_mutually_exclusive_group()
    players.add_argument("--two-players", action="store_true", help="two people take turns at this keyboard")
    players.add_argument(
        "--watch", type=str.lower, choices=RIVALS, metavar="LEVEL", help="watch this level play in your seat"
    )

    board = command("board", "take a crew of four through a wreck on foot")
    board.add_argument("--seed", type=_seed, metavar="N", help="the same seed gives the same wreck and dice")
    board.add_argument("--crew", metavar="SAVE", help="take the crew of that finished job")

    campaign = command("campaign", "start a campaign, or continue the latest")
    campaign.add_argument("--new", action="store_true", help="start another, and keep the old one")
    campaign.add_argument(
        "--seed", type=_seed, metavar="N", help="the same seed and choices give the same campaign"
    )

    resume = command("resume", "continue a saved game")
    resume.add_argument("save", nargs="?", metavar="SAVE", help=f"{_SAVE} (default: the latest unfinished)")
    resume.add_argument(
        "--level", type=_player(RIVALS), help=f"who plays an outside bot's seat: {_players(RIVALS)}"
    )

    daily = command("daily", "play today's challenge, or show its result")

    for game in (tutorial, play, board, campaign, resume, daily):
        game.add_argument("--plain", action="store_true", help="play in lines of text, one action a line")

    puzzles = command("puzzles", "solve puzzles, your own mistakes among them")
    puzzles.add_argument(
        "--theme",
        type=str.lower,
        choices=("all", "mistakes", *THEMES),
        default="all",
        metavar="THEME",
        help=f"all (the default), mistakes, or one of: {', '.join(THEMES)}",
    )
    form = puzzles.add_mutually_exclusive_group()
    form.add_argument("--plain", action="store_true", help="solve them in lines of text")
    form.add_argument("--json", action="store_true", help="print the shipped puzzles, a line each")

    replay = command("replay", "watch a saved game, or print its log")
    replay.add_argument("saves", nargs="+", metavar="SAVE", help=_SAVES)
    form = replay.add_mutually_exclusive_group()
    form.add_argument("--text", action="store_true", help="print the log as prose")
    form.add_argument("--json", action="store_true", help="print each decision as a line of JSON")

    # Suppressed, or a command's default would undo `salvage --ascii play`.
    for drawn in (parser, tutorial, play, board, campaign, resume, daily, puzzles, replay):
        drawn.add_argument("--ascii", action="store_true", default=SUPPRESS, help="draw in pure ASCII")

    command("saves", "list the saved games")
    record = command("record", "print your record of play")
    record.add_argument("--grade", action="store_true", help="first grade the games that have no grade yet")

    verify = command("verify", "check saves for damage and for events that break the rules")
    verify.add_argument("saves", nargs="+", metavar="SAVE", help=_SAVES)

    review = command("review", "show a game's mistakes and luck, for both seats")
    review.add_argument("save", metavar="SAVE", help=_SAVE)
    review.add_argument("--json", action="store_true", help="print one JSON object")

    for reader in (replay, review):
        reader.add_argument(
            "--contract", type=_whole_number(1, 999), metavar="N", help="this contract of a campaign"
        )

    rescue = command("rescue", "copy the intact part of a damaged save to a new one")
    rescue.add_argument("save", metavar="SAVE", help=_SAVE)

    arena = command("arena", "play bot against bot, seats alternating")
    for side in "ab":
        arena.add_argument(side, type=_player(BOTS), metavar=side.upper(), help=_players(BOTS))

    simulate = command("simulate", "autoplay boarding jobs or campaigns, and report")
    simulate.add_argument("what", type=str.lower, choices=["board", "campaign"], help="what to play")
    habits = list(dict.fromkeys(JOB_HABITS + HABITS))
    simulate.add_argument("--habit", type=str.lower, choices=habits, help=f"default: {habits[0]}")
    for graded in (campaign, simulate):
        graded.add_argument(
            "--difficulty", type=str.lower, choices=DIFFICULTIES, help=f"default: {DEFAULT_DIFFICULTY}"
        )

    for series in (arena, simulate):
        games = _whole_number(1, 10**7)
        series.add_argument("--games", type=games, default=100, metavar="N", help="default: 100")
        series.add_argument("--seed", type=_seed, default=0, metavar="N", help="default: 0")
        series.add_argument(
            "--jobs", type=_whole_number(1, 256), metavar="N", help="processes (default: one a core)"
        )
        series.add_argument("--ascii", action="store_true", default=SUPPRESS, help="draw in pure ASCII")
        series.add_argument("--json", action="store_true", help="print one JSON object")
    arena.add_argument("--keep", type=Path, metavar="DIR", help="write one save a game into this folder")
    arena.add_argument(
        "--compare", type=Path, metavar="FILE", help="play each game again with these cards, and compare"
    )

    bot = command("bot", "serve a level over the bot protocol")
    bot.add_argument("level", type=str.lower, choices=BOTS, metavar="LEVEL", help=describe_names(BOTS))

    components = command("components", "check a components file and print its cards")
    components.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: the built-in cards")
    components.add_argument(
        "--write",
        action="store_true",
        help="write the built-in file to FILE, as a starting point for your own",
    )
    for boxed in (play, arena, bot):
        box = boxed.add_mutually_exclusive_group()
        box.add_argument("--format", type=str.lower, choices=FORMATS, help=f"default: {CLASSIC}")
        box.add_argument("--components", type=Path, metavar="FILE", help="play with the cards in this file")
    components.add_argument("--format", type=str.lower, choices=FORMATS, help="this format's built-in file")

    completion = command("completion", "print the script that makes a shell complete these commands")
    completion.add_argument("shell", type=str.lower, choices=["bash", "zsh", "fish", "powershell"])
    return parser
