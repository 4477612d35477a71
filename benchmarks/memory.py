"""The game's memory over many sprints with reviews, for Linux: python -m benchmarks.memory"""

import asyncio
import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.driver import MEDIUM, playing
from tui_salvage.ai.levels import player_for
from tui_salvage.assets import builtin_components
from tui_salvage.engine import Seeded
from tui_salvage.session.match import Session
from tui_salvage.ui.textual_patches import patch_textual


def megabytes() -> float:
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


def workers() -> int:
    return sum(len(children.read_text().split()) for children in Path("/proc/self/task").glob("*/children"))


async def play(games: int, rival: str) -> None:
    """`pilot` answers for the person on the real screens, and each game is reviewed to the end."""
    stand_in = player_for("pilot")
    async with playing(size=MEDIUM) as person:
        patch_textual(person.app)
        for number in range(1, games + 1):
            person.app.play(lambda: Session.new(("human", rival), components=builtin_components("sprint")))
            while picker := await person.next_decision():
                is_offer = type(picker).__name__ == "OfferPicker"
                person.app.screen.view._give(is_offer or stand_in(picker.state, Seeded(str(number))), False)
            await person.sees("You gave away")
            person.app.screen.go_to("Review: mistakes and luck")
            await person.sees("X blunder")
            await asyncio.sleep(0.2)
            print(f"{number} games: {megabytes():.0f} MB, {workers()} workers", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--level", default="pilot")
    args = parser.parse_args()
    with TemporaryDirectory() as os.environ["SALVAGE_HOME"]:
        asyncio.run(play(args.games, args.level))


if __name__ == "__main__":
    main()
