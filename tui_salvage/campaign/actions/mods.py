"""Fitting mods, and mending them by Armournaut's rules."""

from collections.abc import Mapping
from typing import Literal, get_args

from msgspec.structs import replace

from tui_salvage.boarding.dice import Check
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.actions.bench import BenchWork, passes
from tui_salvage.campaign.checks import best_at, engineering, knowledge
from tui_salvage.campaign.mecha import Broken
from tui_salvage.campaign.state import State, Work
from tui_salvage.campaign.terms import DAY
from tui_salvage.campaign.turn import Turn

Route = Literal[
    "check+credits+time", "credits+time", "check+time", "check+credits", "time", "credits", "check"
]  # fmt: skip
"""The requirements that are met. Each one that is left out adds as much again to those."""

ROUTES: tuple[Route, ...] = get_args(Route)
THIRDS_OF_VALUE: Mapping[Broken, int] = {"battered": 1, "busted": 2, "borked": 3}
HOURS: Mapping[Broken, int] = {"battered": 12, "busted": 3 * DAY, "borked": 7 * DAY}
_NOBODY = "there is nobody to do it"


def factor(route: Route, requirement: str) -> int:
    met = route.split("+")
    return 4 - len(met) if requirement in met else 0


class ForMod(Action, frozen=True):
    mod: str

    def refusal(self, state: State) -> str | None:
        return super().refusal(state) if self.mod in state.mecha.mods else _not_owned(state)


def _not_owned(state: State) -> str:
    return f"the crew's mods are: {', '.join(state.mecha.mods) or 'none'}"


def _needs_no_repair(state: State, mod: str) -> str | None:
    if mod not in state.mecha.faults:
        return "it is not broken"
    return None if mod in state.mended.faults else "it is being mended already"


class Fit(ForMod, frozen=True):
    verb = "fit"

    def own_refusal(self, state: State) -> str | None:
        if self.mod in state.mecha.fitted:
            return "it is fitted already"
        hardpoints = state.mecha.hardpoints
        return None if len(state.mecha.fitted) < hardpoints else f"all {hardpoints} hardpoints are taken"

    def play(self, turn: Turn) -> None:
        turn.emit(ev.MovedMod(self.mod, "fitted"))


class Unfit(ForMod, frozen=True):
    verb = "unfit"

    def own_refusal(self, state: State) -> str | None:
        if self.mod not in state.mecha.fitted:
            return "it is not fitted"
        fault = state.mecha.faults.get(self.mod)
        return "a Borked mod can only be repaired or discarded" if fault and fault.state == "borked" else None

    def play(self, turn: Turn) -> None:
        turn.emit(ev.MovedMod(self.mod, "unfitted"))


class SellMod(ForMod, frozen=True):
    verb = "pawn"
    phases = ("payday", "dock")

    def proceeds(self, state: State) -> int:
        return state.box.value(self.mod) // 2

    def own_refusal(self, state: State) -> str | None:
        return "nobody buys a broken mod" if self.mod in state.mecha.faults else None

    def play(self, turn: Turn) -> None:
        turn.emit(ev.MovedMod(self.mod, "sold"))
        turn.earn(self.proceeds(turn.state), "sale")


class Discard(ForMod, frozen=True):
    verb = "discard"

    def own_refusal(self, state: State) -> str | None:
        return _needs_no_repair(state, self.mod)

    def play(self, turn: Turn) -> None:
        turn.emit(ev.MovedMod(self.mod, "discarded"))


class Diagnose(ForMod, frozen=True):
    """Free. What it fails by is added to the difficulty of the repair, until it is tried again."""

    verb = "diagnose"

    def own_refusal(self, state: State) -> str | None:
        if refusal := _needs_no_repair(state, self.mod):
            return refusal
        if state.mecha.faults[self.mod].diagnosed == state.turnaround:
            return "it has had this turnaround's diagnosis"
        return None if state.crew else _NOBODY

    def check(self, state: State) -> tuple[int, Check]:
        return best_at(state, state.crew, "diagnosis", knowledge, state.mecha.faults[self.mod].difficulty, 6)

    def play(self, turn: Turn) -> None:
        fault, tested = turn.state.mecha.faults[self.mod], turn.test(*self.check(turn.state))
        margin = max(0, tested.target - sum(tested.faces) - tested.modifier)
        turn.emit(ev.Examined(self.mod, replace(fault, margin=margin, diagnosed=turn.state.turnaround)))


class Mend(BenchWork, frozen=True):
    verb = "mend"

    mod: str
    route: Route = "check+credits+time"

    def own_refusal(self, state: State) -> str | None:
        if self.mod not in state.mecha.mods:
            return _not_owned(state)
        if refusal := _needs_no_repair(state, self.mod):
            return refusal
        fault = state.mecha.faults[self.mod]
        if fault.diagnosed is None:
            return "it must be diagnosed first"
        if factor(self.route, "check") and fault.tried == state.turnaround:
            return "it has had this turnaround's check"
        return None if state.crew else _NOBODY

    def price(self, state: State) -> int:
        thirds = THIRDS_OF_VALUE[state.mecha.faults[self.mod].state]
        return state.box.value(self.mod) * thirds // 3 * factor(self.route, "credits")

    def hours(self, state: State) -> int:
        return HOURS[state.mecha.faults[self.mod].state] * factor(self.route, "time")

    def check(self, state: State) -> tuple[int, Check] | None:
        fault = state.mecha.faults[self.mod]
        target = (fault.difficulty + fault.margin) * factor(self.route, "check")
        return best_at(state, state.crew, "repair", engineering, target, 6) if target else None

    def play(self, turn: Turn) -> None:
        state = turn.state
        if check := self.check(state):
            turn.emit(ev.Examined(self.mod, replace(state.mecha.faults[self.mod], tried=state.turnaround)))
        work = Work(None, self.mod, self.ready_at(state), passes(turn, check))
        turn.emit(ev.Queued(work) if self.hours(state) else ev.Finished(work))
