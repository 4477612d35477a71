"""Decisions per CPU-second, against catanatron's random playouts: python -m benchmarks.engine"""

import json
import resource
import subprocess
import sys
from statistics import median

RUNS = 3
OURS = [
    sys.executable,
    "-m",
    "tui_salvage",
    *["arena", "random", "random", "--games", "4000", "--jobs", "1", "--json"],
]
PEER = """
import json
from catanatron import Color, Game, RandomPlayer

decisions = 0
for seed in range(1, 121):
    game = Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=seed)
    game.play()
    decisions += len(game.state.actions)
print(json.dumps({"decisions": decisions}))
"""


def speed(command: list[str]) -> float:
    """The whole process is timed, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    decisions: int = json.loads(subprocess.check_output(command))["decisions"]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return decisions / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def main() -> None:
    runs = [(speed(OURS), speed([sys.executable, "-c", PEER])) for _ in range(RUNS)]
    ours, peer = map(median, zip(*runs, strict=True))
    print(f"SALVAGE {ours:,.0f}, catanatron {peer:,.0f} decisions per CPU-second: {ours / peer:.2f} times")


if __name__ == "__main__":
    main()
