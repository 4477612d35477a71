"""A level at play: it searches as far as it can, leans as its style does, and sometimes slips."""

from functools import partial
from threading import Event

from msgspec import Struct

from tui_salvage.ai.leaning import Leaning
from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import Verdict, search, tilted
from tui_salvage.engine import Action, Chance, State, legal_actions, other
from tui_salvage.engine.board import CAMPS, CELLS, DISTANCE, SITES

_SLIPS = [step / 20 for step in range(-20, 21)]
_CLOSE = 2
"""An opponent this many moves from a win is a danger that anyone would notice."""


class Rival(Struct, frozen=True):
    """assets/rivals.toml explains these."""

    work: int
    slip: float
    leaning: Leaning
    alarm: float = 0
    guile: float = 0
    patience: tuple[int, int] = (0, 0)

    def __call__(self, state: State, chance: Chance, stop: Event | None = None) -> Action:
        first, *others = legal_actions(state)
        if not others:
            return first
        ease = 1 - self.alarm * _is_in_danger(state)
        leaning = Leaning().plus(self.leaning, ease)
        liking = partial(leaning.liking, seat=state.actor) if leaning != Leaning() else None
        patience = _patience(state, *self.patience)
        ranking = search(
            shipped(), state, self.work, "rival", stop, liking, guile=self.guile, patience=patience
        )
        # Loads are left alone: a wrong way looks like a misjudgement, but a hopeless die looks like a fault.
        if not self.slip or state.phase in ("fight", "attack", "defend"):
            return ranking[0].action
        return max(ranking, key=partial(_misjudged, chance, self.slip * ease)).action


def _patience(state: State, first: int, last: int) -> int:
    """It rises late and steeply: a deep look seldom changes an opening move, and often changes a last run."""
    return first + (last - first) * state.round**6 // state.components.rounds**6


def _misjudged(chance: Chance, slip: float, choice: Verdict) -> float:
    """A choice's worth with an error in it. A sure win is worth over 1, which no error reaches."""
    return tilted(choice.worth, slip * (chance.pick(_SLIPS) + chance.pick(_SLIPS)))


def _is_in_danger(state: State) -> bool:
    mech, opponent = state.mechs[state.actor], state.mechs[other(state.actor)]
    goals = [CAMPS[state.actor]] if mech.base_damage == state.components.base_track - 1 else []
    if len(opponent.cells) == len(CELLS) - 1:
        goals += [site for site, cell in SITES.items() if cell in state.site_cells] or [mech.at]
    is_last_round = state.round == state.components.rounds
    return is_last_round or any(DISTANCE[opponent.at][goal] <= _CLOSE for goal in goals)
