"""How long the coach keeps a player waiting, on a real pty, for Linux: python -m benchmarks.coach"""

import os
import subprocess
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import timedelta
from itertools import count
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from time import monotonic

from msgspec.structs import replace

from tests.ui.terminal.pty import DOWN, ENTER, SALVAGE, UP, Terminal
from tui_salvage.ai.arena.games import game_seed, play_game
from tui_salvage.assets import builtin_components
from tui_salvage.engine import Step
from tui_salvage.record.skill import LATEST_GAMES, keep_note
from tui_salvage.saves.folder import save_folder
from tui_salvage.saves.log import BLANK, extend
from tui_salvage.saves.match import Match, encode_match
from tui_salvage.session.grading import grade_game
from tui_salvage.session.match import Session
from tui_salvage.settings import Settings, save_changes

RIGHT = b"\x1b[C"
LONG_GAME = replace(builtin_components("rich"), rounds=99, base_track=9)
THINKING_TIME = 0.25
"""Seconds that a person is taken to spend on a decision, at the least. The coach works meanwhile."""


def full_length_game(rounds: int, seed: int) -> Match:
    """A person's game, played by `pilot`, that goes to the count."""
    box, player = (
        (LONG_GAME, "pilot:hoarder") if rounds == LONG_GAME.rounds else (builtin_components(), "pilot")
    )
    for index in count():
        steps = play_game(box, (player, player), dealt := game_seed(seed, index))
        if steps[-1].state.round == rounds:
            with Session.new(("human", player), dealt, box) as session:
                session.path.unlink()
            return Match(session.header, steps)
    raise AssertionError


def saved(match: Match, name: str, steps: list[Step] | None = None) -> str:
    path = save_folder() / f"{name}.salvage"
    path.write_bytes(extend(path, BLANK, encode_match(Match(match.header, steps or match.steps))).data)
    return str(path)


def command_time(*words: str, typed: str = "") -> float:
    began = monotonic()
    subprocess.run([*SALVAGE, *words], input=typed, text=True, capture_output=True, check=True)
    return monotonic() - began


def time_to(terminal: Terminal, keys: bytes, text: str) -> float:
    began = monotonic()
    terminal.press(keys)
    terminal.sees(text)
    return monotonic() - began


def choose(terminal: Terminal, label: str) -> None:
    """Put a menu's cursor on this label."""
    terminal.sees(label)
    while f"► {label}" not in terminal.look():
        terminal.press(DOWN)
        terminal.idle(0.15)
    terminal.idle(1)


def review_times(terminal: Terminal, key: bytes) -> str:
    began, first = monotonic(), None
    terminal.press(key)
    terminal.sees("Your chances")
    while "X blunder" not in (screen := terminal.look()):
        if first is None and "Best: " in screen:
            first = monotonic() - began
        terminal.press(b"n" * (first is None))
        terminal.idle(0.05)
    whole = monotonic() - began
    return f"first mistake {first or whole:.2f} s, whole {whole:.2f} s"


def forget_reviews() -> None:
    rmtree(save_folder() / "reviews")


def one_game(match: Match) -> Iterator[str]:
    yield f"salvage review: {command_time('review', saved(match, 'whole')):.2f} s"
    yield f"the same, a second time: {command_time('review', 'whole'):.2f} s"
    forget_reviews()
    with Terminal(*SALVAGE, "replay", "whole") as terminal:
        terminal.sees("v review")
        terminal.idle(1)
        yield f"review of a save, on the screens: {review_times(terminal, b'v')}"
    with Terminal(*SALVAGE, "replay", "whole") as terminal:
        terminal.sees("v review")
        terminal.idle(1)
        yield f"the same, a second time: {review_times(terminal, b'v')}"
    Path(saved(match, "whole")).unlink()
    forget_reviews()

    turns = [
        number
        for number, step in enumerate(match.steps)
        if (step.state.phase, step.state.turn) == ("move", 0)
    ]
    hints = []
    for number in turns[:: len(turns) // 4]:
        with Terminal(*SALVAGE, "resume", saved(match, "part", match.steps[: number + 1])) as terminal:
            terminal.sees("Enter go")
            terminal.idle(0.3)
            time_to(terminal, b"h", "Show a hint")
            hints.append(time_to(terminal, ENTER, "Hint: chances"))
    yield f"a hint just after resuming, the slowest of {len(hints)}: {max(hints):.2f} s"
    part = saved(match, "part", match.steps[: turns[len(turns) // 2] + 1])
    yield f"resume --plain, a hint and quit: {command_time('resume', '--plain', part, typed='hint'):.2f} s"

    with Terminal(*SALVAGE, "resume", saved(match, "part", match.steps[: turns[-1] + 1])) as terminal:
        terminal.idle(THINKING_TIME * len(match.steps) / 2)
        while "Review: mistakes" not in terminal.look():
            terminal.press(ENTER)
            terminal.idle(0.9)
        terminal.press(DOWN)
        terminal.idle(0.3)
        yield f"review from the end screen: {review_times(terminal, ENTER)}"


def many_saves(match: Match, number: int) -> Iterator[str]:
    note = grade_game(match)
    assert note is not None
    for age in range(number):
        header = replace(match.header, started=match.header.started - timedelta(hours=age))
        saved(Match(header, match.steps), str(age))
        if age < LATEST_GAMES:
            keep_note(header, note)
    yield f"salvage record: {command_time('record'):.2f} s"
    yield f"salvage review: {command_time('review', '0'):.2f} s"
    yield f"puzzles --plain, an answer and quit: {command_time('puzzles', '--plain', typed='1'):.2f} s"
    with Terminal(*SALVAGE) as terminal:
        choose(terminal, "Puzzles")
        yield f"opening the puzzles: {time_to(terminal, ENTER, 'All puzzles'):.2f} s"
        yield f"a puzzle: {time_to(terminal, ENTER, 'n skip'):.2f} s"
        terminal.idle(1)
        yield f"its answer: {time_to(terminal, ENTER, 'next puzzle'):.2f} s"
    with Terminal(*SALVAGE) as terminal:
        choose(terminal, "Record of play")
        yield f"opening the record: {time_to(terminal, ENTER, 'Next to try'):.2f} s"
        yield f"its page on skill: {time_to(terminal, RIGHT, 'a decision'):.2f} s"
    with Terminal(*SALVAGE, "play", "--seed", "2") as terminal:
        terminal.sees("Enter go")
        terminal.idle(1)
        terminal.press(UP)
        time_to(terminal, b"h", "Show a hint")
        yield f"the first hint of a game: {time_to(terminal, ENTER, 'Hint: chances'):.2f} s"


PARTS = {
    "24-rounds": lambda seed: one_game(full_length_game(24, seed)),
    "99-rounds": lambda seed: one_game(full_length_game(99, seed)),
    "10-saves": lambda seed: many_saves(full_length_game(24, seed), 10),
    "10000-saves": lambda seed: many_saves(full_length_game(24, seed), 10_000),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for name in args.only:
        with TemporaryDirectory() as os.environ["SALVAGE_HOME"]:
            save_changes(Settings(), Settings(speed="instant"))
            print(f"{name} (load {os.getloadavg()[0]:.1f})", flush=True)
            for line in PARTS[name](args.seed):
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
