"""What the coach judges by a short search: whether a deal is fair, and whether a game is hopeless."""

from tui_salvage.ai.coach.ranking import rank
from tui_salvage.ai.network import current_network
from tui_salvage.engine import Components, Seeded, State, game_dice, legal_actions, set_up
from tui_salvage.engine.foresight import outcomes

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


HOPELESS = 0.02
"""The chance under which a rival offers to concede. Against a weak player it comes back more often."""


def is_hopeless(state: State, under: float = HOPELESS) -> bool:
    """Whether the seat that waits for this move has lost, in a game that is not about to end anyway.

    Nobody gives up in the first third, when a lead this large is mostly a win by cells about to be enjoyed.
    """
    rounds = state.components.rounds
    if state.phase != "move" or not rounds // 3 < state.round < rounds:
        return False
    # The network alone rules out most positions, which spares the search.
    first_players = float(current_network().evaluate([state])[0, 0])
    if (first_players if state.turn else 1 - first_players) > 2 * under or _can_win_at_once(state):
        return False
    return 1 - rank(state, budget=_BUDGET)[0].odds < under


def _can_win_at_once(state: State) -> bool:
    return any(step.state.result for move in legal_actions(state) for _, step in outcomes(state, move))
