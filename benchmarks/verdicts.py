"""Do rollouts bear out the coach's mistakes and blunders? python -m benchmarks.verdicts

Each is played out after the action that was chosen and after the better one. It is confirmed if the better
one comes out ahead by as much as the coach's least grade.
"""

from argparse import ArgumentParser
from statistics import fmean
from typing import NamedTuple

from tools.rollouts import Rollouts
from tui_salvage.ai.arena.games import game_seed, play_game
from tui_salvage.ai.arena.statistics import wilson
from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.ai.coach.grades import GRADES, Grade, grade_of
from tui_salvage.ai.workers import parallel_map
from tui_salvage.assets import builtin_components
from tui_salvage.engine import decisions

PLAYERS = (("rookie", "pilot"), ("pilot", "pilot:hunter"), ("pilot:raider", "veteran"))
CONFIRMED = GRADES["doubtful"]


class Check(NamedTuple):
    grade: Grade
    cost: float
    rolled_out: float


def checks(seed: int) -> list[Check]:
    found = []
    for state, action, _ in decisions(play_game(builtin_components(), PLAYERS[seed % len(PLAYERS)], seed)):
        analysis = analyse(state)
        if (grade := grade_of(cost := analysis.cost(action))) in ("mistake", "blunder"):
            found.append(
                Check(grade, cost, Rollouts(state).lead(analysis.best.action, action, CONFIRMED).mean)
            )
    return found


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    games = parallel_map(checks, [game_seed(args.seed, number) for number in range(args.games)])
    every = [check for game in games for check in game]
    print("grade      number  confirmed     95% interval   better at all   cost: coach, rollouts")
    for name in ("mistake", "blunder", "both"):
        some = [check for check in every if name in (check.grade, "both")]
        confirmed = fmean(check.rolled_out >= CONFIRMED for check in some)
        low, high = wilson(confirmed, len(some))
        print(
            f"{name:10}{len(some):7}{confirmed:11.1%}{low:9.1%} to {high:.1%}"
            f"{fmean(check.rolled_out > 0 for check in some):15.1%}"
            f"{fmean(check.cost for check in some):14.1%}{fmean(check.rolled_out for check in some):10.1%}"
        )


if __name__ == "__main__":
    main()
