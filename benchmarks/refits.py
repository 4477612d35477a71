"""Do the levels play well from a campaign's starts? python -m benchmarks.refits

Each pair of games has one damaged or upgraded mecha against a sound one, and the two levels take turns in it.
"""

from argparse import ArgumentParser
from functools import partial
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from tui_salvage.ai.arena.games import game_seed, play_on
from tui_salvage.ai.arena.statistics import wilson
from tui_salvage.ai.levels import LEVELS, player_for
from tui_salvage.ai.workers import parallel_map
from tui_salvage.assets import builtin_box
from tui_salvage.campaign.contracts import set_up_match
from tui_salvage.campaign.mecha import FRAME, LOCATIONS, UPGRADED_FRAME, WORST_GRADE, Mecha, Wear
from tui_salvage.campaign.state import Engagement, MatchPosting, State
from tui_salvage.engine import Seat, Step

STARTS = ("damaged", "upgraded")
FITTED = 3


def campaign_start(start: str, seed: int) -> tuple[Step, Seat]:
    """A match as a campaign would lay it out, and the crew's seat in it."""
    luck, box = Random(seed), builtin_box("normal")
    mods = luck.sample(sorted(box.components.mods), 2 * FITTED)
    mecha, idle = Mecha(UPGRADED_FRAME, fitted=tuple(mods[:FITTED])), []
    if start == "damaged":
        structure, strain = (Wear(luck.randint(0, WORST_GRADE)) for _ in range(2))
        offline = dict.fromkeys(luck.sample(list(LOCATIONS), luck.randint(1, 3)), 1)
        mecha = replace(mecha, frame=FRAME, structure=structure, strain=strain, offline=offline)
        idle = mods[: luck.randint(0, 2)]
    seat: Seat = luck.choice((0, 1))
    posting = MatchPosting(0, False, seat, tuple(mods[FITTED:][: luck.randint(1, 3)]))
    engagement = Engagement(posting, seed, 0, tuple(idle))
    return set_up_match(State(box, mecha=mecha, engagements=(engagement,)), seed), seat


def wins_in_a_pair(start: str, better: str, worse: str, seed: int) -> tuple[bool, bool]:
    """Whether the better level won in the crew's mecha, and then against it."""
    opening, seat = campaign_start(start, seed)

    def wins_from(own: int) -> bool:
        first, second = map(player_for, (worse, better) if own else (better, worse))
        result = play_on(opening, (first, second), seed)[-1].state.result
        return result is not None and result.winner == own

    return wins_from(seat), wins_from(1 - seat)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    seeds, levels = [game_seed(args.seed, number) for number in range(args.pairs)], list(LEVELS)
    for worse, better in pairwise(levels):
        for start in STARTS:
            pairs = list(parallel_map(partial(wins_in_a_pair, start, better, worse), seeds))
            inside, outside = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
            low, high = wilson(share := (inside + outside) / 2, 2 * len(pairs))
            print(f"{better} v {worse}, {start}: {share:.1%} ({low:.1%} to {high:.1%}); ", end="")
            print(f"{inside:.1%} in that mecha, {outside:.1%} against it", flush=True)


if __name__ == "__main__":
    main()
