"""The commands. A module loads only when one of its commands is run, so that the game starts quickly."""

from argparse import Namespace
from typing import Literal

CommandName = Literal[
    "title", "tutorial", "play", "board", "campaign", "resume", "daily", "puzzles", "replay",
    "saves", "record", "verify", "review", "rescue", "arena", "simulate", "bot", "components", "completion",
]  # fmt: skip


def run_command(name: CommandName, args: Namespace) -> int:
    """Run a command, and return its exit status."""
    match name:
        case "title" | "tutorial" | "play" | "daily" | "resume" | "board" | "campaign" | "puzzles":
            from tui_salvage.cli.commands.games import run
        case "saves" | "replay" | "verify" | "rescue":
            from tui_salvage.cli.commands.saves import run
        case "record":
            from tui_salvage.cli.commands.record import run
        case "review":
            from tui_salvage.cli.commands.review import run
        case "arena":
            from tui_salvage.cli.commands.arena import run
        case "simulate":
            from tui_salvage.cli.commands.simulate import run
        case "bot":
            from tui_salvage.cli.commands.bot import run
        case "components":
            from tui_salvage.cli.commands.components import run
        case "completion":
            from tui_salvage.cli.completion import run
    return run(args)
