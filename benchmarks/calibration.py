"""Are the coach's percentages honest? python -m benchmarks.calibration

A level plays itself. In a sample of each game's positions, the coach's chance for each seat is set
against who went on to win. The luck that was still to come averages 0, so taking it off the result leaves
the same mean with less noise.
"""

from argparse import ArgumentParser
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

from benchmarks.refits import STARTS, campaign_start
from benchmarks.strength import luck_to_come
from tui_salvage.ai.arena.games import game_seed, play_game, play_on
from tui_salvage.ai.coach import ranking as coach
from tui_salvage.ai.levels import player_for
from tui_salvage.ai.training.variety import invented_box
from tui_salvage.ai.workers import parallel_map
from tui_salvage.assets import CLASSIC, FORMATS, builtin_components
from tui_salvage.components import load_components
from tui_salvage.engine import Components
from tui_salvage.saves.match import read_match


def box_for(cards: str, seed: int) -> Components:
    if cards == "invented":
        return invented_box(Random(f"calibration/{seed}"), builtin_components("rich"))
    return builtin_components(cards) if cards in FORMATS else load_components(Path(cards))


class Forecast(NamedTuple):
    """For the seat that was to decide."""

    odds: float
    won: bool
    won_without_luck: float


def forecasts(level: str, one_in: int, cards: str, seed: int) -> list[Forecast]:
    if cards == "refits":
        opening, _ = campaign_start(STARTS[seed % len(STARTS)], seed)
        steps = play_on(opening, (player_for(level), player_for(level)), seed)
    elif Path(cards).is_dir():
        steps = read_match(sorted(Path(cards).glob("*.salvage"))[seed]).steps
    else:
        steps = play_game(box_for(cards, seed), (level, level), seed)
    result, sampler, found = steps[-1].state.result, Random(seed), []
    assert result is not None
    for step, luck in zip(steps[:-1], luck_to_come(steps), strict=False):
        # The same share of every game, or short games would count for more than their positions.
        if sampler.random() < 1 / one_in:
            seat = step.state.actor
            won = seat == result.winner
            found.append(Forecast(coach.rank(step.state)[0].odds, won, won - (-luck if seat else luck)))
    return found


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--level", default="veteran")
    parser.add_argument("--one-in", type=int, default=5, metavar="N", help="the positions that are sampled")
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument(
        "--cards",
        default=CLASSIC,
        help="a format; a components file; a folder of the arena's games; 'invented' for random cards; "
        "'refits' for a campaign's starts",
    )
    args = parser.parse_args()

    tenths: list[list[Forecast]] = [[] for _ in range(10)]
    is_kept = Path(args.cards).is_dir()
    seeds = [number if is_kept else game_seed(args.seed, number) for number in range(args.games)]
    for game in parallel_map(partial(forecasts, args.level, args.one_in, args.cards), seeds):
        for forecast in game:
            tenths[min(9, int(forecast.odds * 10))].append(forecast)

    print("predicted  positions    mean     won  without luck     gap   noise")
    for number, tenth in enumerate(tenths):
        odds, won, earned = (mean(column) for column in zip(*tenth, strict=True))
        noise = stdev(forecast.won_without_luck for forecast in tenth) / sqrt(len(tenth))
        print(f"{10 * number:>3} to {10 * number + 10:<3} {len(tenth):>9} {odds:>7.1%} {won:>7.1%}", end="")
        print(f" {earned:>13.1%} {100 * (earned - odds):>+7.1f} {100 * noise:>7.1f}")


if __name__ == "__main__":
    main()
