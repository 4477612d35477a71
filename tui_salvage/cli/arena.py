"""`salvage arena`: play bot against bot and report the tally."""

import os
from argparse import Namespace
from concurrent.futures import BrokenExecutor
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex

import msgspec
from msgspec import Struct

from tui_salvage.ai.arena import Arena, Tally
from tui_salvage.assets import builtin_components
from tui_salvage.engine import Step
from tui_salvage.errors import SalvageError
from tui_salvage.saves.match import write_match
from tui_salvage.saves.records import Header


class _Shelf(Struct, frozen=True):
    """Keeps a series' games in a folder, under a label that no other series has."""

    folder: Path
    label: str
    digits: int

    def __call__(self, index: int, seed: int, players: tuple[str, str], steps: list[Step]) -> None:
        components = steps[0].state.components
        header = Header(seed=seed, players=players, components=components, started=datetime.now(UTC))
        write_match(self.folder / f"{self.label}-{index + 1:0{self.digits}}.salvage", header, steps)


def run(args: Namespace) -> int:
    shelf = _open_shelf(args.keep, f"{args.a}-{args.b}", args.games) if args.keep else None
    arena = Arena(builtin_components(), args.a, args.b, args.seed, shelf)
    try:
        tally = arena.play(args.games, args.jobs or os.cpu_count() or 1)
    except BrokenExecutor as error:
        raise SalvageError("the arena stopped: one of its processes was killed") from error
    print(msgspec.json.encode(tally).decode() if args.json else _report(tally, args.a, args.b))
    return 0


def _open_shelf(folder: Path, pairing: str, games: int) -> _Shelf:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SalvageError(f"{folder}: cannot make this folder: {error.strerror}") from error
    return _Shelf(folder, f"{pairing}-{token_hex(4)}", len(str(games)))


def _report(tally: Tally, a: str, b: str) -> str:
    shares = {
        f"A ({a}) won": tally.wins[0],
        f"B ({b}) won": tally.wins[1],
        "First player won": tally.first_player_wins,
        **{f"Won by {by}": games for by, games in tally.endings.items()},
    }
    return "\n".join(
        [
            f"{'Games':<18}{tally.games:>11,}",
            *(f"{name:<18}{games:>11,}{games / tally.games:>8.1%}" for name, games in shares.items()),
            f"{'Decisions':<18}{tally.decisions:>11,}",
        ]
    )
