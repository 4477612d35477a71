"""A built-in player: a search, with its style's bias and its level's noise."""

from functools import partial
from threading import Event

from msgspec import Struct

from tui_salvage.ai.bias import Bias
from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import Evaluation, search, shift_log_odds
from tui_salvage.engine import Action, Chance, State, legal_actions, other
from tui_salvage.engine.board import CAMPS, CELLS, DISTANCE, SITES

_NOISE = [step / 20 for step in range(-20, 21)]
_CLOSE = 2
"""An opponent this many moves from a win is a danger that anyone would notice."""


class Rival(Struct, frozen=True):
    """A level and a style together. assets/rivals.toml explains the fields."""

    budget: int
    noise: float
    bias: Bias
    focus: float = 0
    patience: tuple[int, int] = (0, 0)

    def __call__(self, state: State, chance: Chance, stop: Event | None = None) -> Action:
        first, *others = legal_actions(state)
        if not others:
            return first
        ease = 1 - self.focus * _is_in_danger(state)
        bias = Bias().plus(self.bias, ease)
        bonus = partial(bias.bonus, seat=state.actor) if bias != Bias() else None
        patience = _patience(state, *self.patience)
        ranking = search(shipped(), state, self.budget, "rival", stop, bonus, patience=patience)
        # Loads are left alone: a wrong way looks like a misjudgement, but a hopeless die looks like a fault.
        if not self.noise or state.phase in ("fight", "attack", "defend"):
            return ranking[0].action
        return max(ranking, key=partial(_noisy_value, chance, self.noise * ease)).action


def _patience(state: State, first: int, last: int) -> int:
    """This round's patience. Most comes late, because a deep search seldom changes an opening move."""
    return first + (last - first) * state.round**6 // state.components.rounds**6


def _noisy_value(chance: Chance, noise: float, choice: Evaluation) -> float:
    """A choice's value with noise added. A sure win is worth over 1, which no noise reaches."""
    return shift_log_odds(choice.value, noise * (chance.pick(_NOISE) + chance.pick(_NOISE)))


def _is_in_danger(state: State) -> bool:
    mech, opponent = state.mechs[state.actor], state.mechs[other(state.actor)]
    goals = [CAMPS[state.actor]] if mech.base_damage == state.components.base_track - 1 else []
    if len(opponent.cells) == len(CELLS) - 1:
        goals += [site for site, cell in SITES.items() if cell in state.site_cells] or [mech.at]
    is_last_round = state.round == state.components.rounds
    return is_last_round or any(DISTANCE[opponent.at][goal] <= _CLOSE for goal in goals)
