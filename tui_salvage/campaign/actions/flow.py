"""Signing on, taking contracts and letting time pass."""

from typing import ClassVar

from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.contracts import is_launch_in_reach, launch_needs
from tui_salvage.campaign.state import ContractKey, Engagement, MatchPosting, Phase, Posting, State
from tui_salvage.campaign.turn import SEEDS, Turn

BATTERED_IDLES_ON = 2
"""Or less, on a d6."""


class Begin(Action, frozen=True):
    verb = "begin"
    phases = ("muster",)

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Entered("dock"))


class Wait(Action, frozen=True):
    """Lets time pass until the bench is clear."""

    verb = "wait"

    def own_refusal(self, state: State) -> str | None:
        if state.vacancies:
            return "every berth must be filled first"
        return None if state.bench else "there is nothing on the bench to wait for"

    def play(self, turn: Turn) -> None:
        turn.pass_time(turn.state.bench_clear_at - turn.state.hour)


def calmest(state: State) -> int:
    """Who pilots the next match."""
    calm = {who: state.profile(who).stress_limit - sheet.stress for who, sheet in state.crew.items()}
    return max(calm, key=calm.__getitem__, default=state.pilot)


class Take(Action, frozen=True):
    verb = "take"

    contract: ContractKey

    def posting(self, state: State) -> Posting:
        return next(posting for posting in state.board if posting.key == self.contract)

    def own_refusal(self, state: State) -> str | None:
        if self.contract not in (keys := [posting.key for posting in state.board]):
            return f"the contracts are: {', '.join(keys)}"
        if state.vacancies:
            return "every berth must be filled first"
        posting = self.posting(state)
        if not isinstance(posting, MatchPosting):
            return None
        if posting.is_launch and any(launch_needs(state)):
            return "the crew does not have all that Launch needs"
        return "the mecha is on the bench" if state.bench else None

    def play(self, turn: Turn) -> None:
        state = turn.state
        posting, faults = self.posting(state), state.mecha.faults
        broken = [key for key in state.mecha.fitted if key in faults and isinstance(posting, MatchPosting)]
        idle = [key for key in broken if faults[key].state != "battered" or turn.roll(6) <= BATTERED_IDLES_ON]
        if isinstance(posting, MatchPosting) and calmest(state) != state.pilot:
            turn.emit(ev.Chosen(calmest(state), "pilot"))
        turn.reload()
        turn.emit(ev.Signed(Engagement(posting, turn.pick(SEEDS), state.hour, tuple(idle))))


class GiveUp(Action, frozen=True):
    """Wait for the sun, once Launch is out of reach."""

    verb = "give-up"

    def own_refusal(self, state: State) -> str | None:
        return "Launch is still in reach" if is_launch_in_reach(state) else None

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Ended("sun"))


class Settle(Action, frozen=True):
    """Collect on a contract that is over. `rules.decide` plays it, from the contract's steps."""

    verb = "settle"
    phases: ClassVar[tuple[Phase, ...]] = ("contract",)


class Concede(Settle, frozen=True):
    verb = "concede"

    def own_refusal(self, state: State) -> str | None:
        is_match = isinstance(state.engagements[-1].posting, MatchPosting)
        return None if is_match else "a boarding job is left by its airlock"
