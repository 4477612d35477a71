"""A bot's share of wins with the luck taken out: python -m benchmarks.strength DIR ace

DIR holds the games that `salvage arena --keep` saved. Luck averages 0, so what is left estimates the
same strength as the wins do, with about a third of their error.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import sqrt
from pathlib import Path
from statistics import mean, stdev

from tui_salvage.ai.arena.statistics import Z
from tui_salvage.ai.coach.luck import swing
from tui_salvage.ai.network import current_network
from tui_salvage.engine import Step
from tui_salvage.saves.games import read_save
from tui_salvage.saves.match import Match


def luck_to_come(steps: Sequence[Step]) -> list[float]:
    """After each step, what the dice, cards and reseeds still had to add to the first player's chances."""
    swings = []
    for before, step in pairwise(steps):
        _, swung = swing(before.state, step) or (None, 0)
        swings.append(-swung if before.state.turn else swung)
    return list(accumulate(reversed(swings), initial=0.0))[::-1]


def first_players_luck(match: Match) -> float:
    """What the deal and all later luck added to the first player's chance of winning."""
    return (
        float(current_network().evaluate([match.steps[0].state])[0, 0]) - 0.5 + luck_to_come(match.steps)[0]
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("bot", help="its name in the saves")
    args = parser.parse_args()
    wins, earned = [], []
    for match in map(read_save, sorted(args.folder.glob("*.salvage"))):
        assert isinstance(match, Match)
        seat, result = match.header.players.index(args.bot), match.steps[-1].state.result
        luck = first_players_luck(match)
        wins.append(float(result is not None and result.winner == seat))
        earned.append(wins[-1] - (-luck if seat else luck))
    for name, shares in (("won", wins), ("without luck", earned)):
        print(f"{name}: {mean(shares):.1%}, give or take {Z * stdev(shares) / sqrt(len(shares)):.1%}")


if __name__ == "__main__":
    main()
