"""A module for each command. It loads only when the command is run, so that the game starts quickly."""

from argparse import Namespace
from typing import Literal

CommandName = Literal[
    "title", "play", "board", "campaign", "resume", "daily", "puzzles", "replay",
    "saves", "record", "verify", "review", "rescue", "arena", "simulate", "bot", "components",
]  # fmt: skip


def run_command(name: CommandName, args: Namespace) -> int:
    """Run a command, and return its exit status."""
    match name:
        case "title":
            from tui_salvage.cli.commands.title import run
        case "play":
            from tui_salvage.cli.commands.play import run
        case "board":
            from tui_salvage.cli.commands.board import run
        case "campaign":
            from tui_salvage.cli.commands.campaign import run
        case "resume":
            from tui_salvage.cli.commands.resume import run
        case "daily":
            from tui_salvage.cli.commands.daily import run
        case "puzzles":
            from tui_salvage.cli.commands.puzzles import run
        case "replay":
            from tui_salvage.cli.commands.replay import run
        case "saves":
            from tui_salvage.cli.commands.saves import run
        case "record":
            from tui_salvage.cli.commands.record import run
        case "verify":
            from tui_salvage.cli.commands.verify import run
        case "review":
            from tui_salvage.cli.commands.review import run
        case "rescue":
            from tui_salvage.cli.commands.rescue import run
        case "arena":
            from tui_salvage.cli.commands.arena import run
        case "simulate":
            from tui_salvage.cli.commands.simulate import run
        case "bot":
            from tui_salvage.cli.commands.bot import run
        case "components":
            from tui_salvage.cli.commands.components import run
    return run(args)
