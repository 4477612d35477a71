"""A level at play: it searches as far as it can, leans as its style does, and sometimes slips."""

from functools import partial
from threading import Event

from msgspec import Struct

from tui_salvage.ai.leaning import Leaning
from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import Weighed, tilted, weigh
from tui_salvage.engine import Action, Chance, State, legal_actions

_SLIPS = [step / 20 for step in range(-20, 21)]


class Rival(Struct, frozen=True):
    work: int
    slip: float
    leaning: Leaning

    def __call__(self, state: State, chance: Chance, stop: Event | None = None) -> Action:
        first, *others = legal_actions(state)
        if not others:
            return first
        liking = partial(self.leaning.liking, seat=state.actor) if self.leaning != Leaning() else None
        ranking = weigh(shipped(), state, self.work, chance, stop, liking)
        # Loads are left alone: a wrong way looks like a misjudgement, but a hopeless die looks like a fault.
        if not self.slip or state.phase in ("fight", "attack", "defend"):
            return ranking[0].action

        def misjudged(choice: Weighed) -> float:
            slip = self.slip * (chance.pick(_SLIPS) + chance.pick(_SLIPS))
            return choice.worth + tilted(choice.odds, slip) - choice.odds

        return max(ranking, key=misjudged).action
