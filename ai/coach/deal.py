"""Finds a deal that gives both seats about the same chance."""

from tui_salvage.ai.coach.ranking import rank
from tui_salvage.ai.network import current_network
from tui_salvage.engine import Components, Seeded, game_dice, set_up

SEEDS = range(1_000_000)
"""Short enough to read off the screen and type in again."""
FAIR = 0.06
"""How far from even a short search may find a deal. A longer one then mostly finds it within 0.08."""
_BY_THE_NETWORK = 0.1
_BATCH, _MOST_BATCHES, _MOST_SEARCHES = 16, 8, 12
_BUDGET = 150


def fair_seed(components: Components, key: str) -> int:
    """The first seed drawn from `key` whose deal is fair, or the fairest if these components give none."""
    luck = Seeded(f"{key}/deal")
    searched: list[tuple[float, int]] = []
    estimates: list[tuple[float, int]] = []
    for _ in range(_MOST_BATCHES):
        seeds = [luck.pick(SEEDS) for _ in range(_BATCH)]
        openings = [set_up(components, game_dice(seed, 0)).state for seed in seeds]
        first_odds = current_network().evaluate(openings)[:, 0].tolist()
        for seed, opening, estimate in zip(seeds, openings, first_odds, strict=True):
            estimates.append((abs(estimate - 0.5), seed))
            if abs(estimate - 0.5) <= _BY_THE_NETWORK and len(searched) < _MOST_SEARCHES:
                tilt = abs(rank(opening, budget=_BUDGET)[0].odds - 0.5)
                if tilt <= FAIR:
                    return seed
                searched.append((tilt, seed))
    return min(searched or estimates)[1]
