"""The arena's peak memory for a short and a long series: python -m benchmarks.arena_memory [GAMES ...]"""

import os
import subprocess
import sys
from argparse import ArgumentParser

RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # Bytes.


def peak_mib(games: int, options: list[str]) -> float:
    """The peak resident size of the largest process, be it the arena or one of its workers."""
    command = [sys.executable, "-m", "tui_salvage", "arena", "random", "random", "--games", str(games)]
    with subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL) as arena:
        _, status, usage = os.wait4(arena.pid, 0)
    if status:
        sys.exit("the arena failed")
    return usage.ru_maxrss * RSS_UNIT / 2**20


def main() -> None:
    parser = ArgumentParser(description=__doc__, epilog="Options such as --jobs=1 go to the arena.")
    parser.add_argument("games", nargs="*", type=int, default=[1_000, 100_000])
    args, options = parser.parse_known_args()
    for games in args.games:
        print(f"{games:>9,} games: peak RSS {peak_mib(games, options):.1f} MiB")


if __name__ == "__main__":
    main()
