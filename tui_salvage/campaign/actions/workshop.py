"""The workshop: work on the hull by HardNova's rules, and fitting and mending mods by Armournaut's."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Profile, burdens
from tui_salvage.boarding.checks import check_of
from tui_salvage.boarding.dice import Check
from tui_salvage.boarding.wreck import Salvage
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import BETWEEN_CONTRACTS, Action
from tui_salvage.campaign.contracts import has_time_for_matches
from tui_salvage.campaign.mecha import LOCATIONS, UPGRADED_FRAME, Broken, Mecha
from tui_salvage.campaign.state import HullWork, State, Work
from tui_salvage.campaign.terms import DAY, HOURS_A_GRADE, HOURS_A_PART, YARD_SPEED
from tui_salvage.campaign.turn import Turn

Skill = Callable[[Profile], list[tuple[str, int]]]


def knowledge(numbers: Profile) -> list[tuple[str, int]]:
    return [("PRE", numbers.stats["PRE"])]


def engineering(numbers: Profile) -> list[tuple[str, int]]:
    return [("Engineering", numbers.engineering)]


def hull_skill(numbers: Profile) -> list[tuple[str, int]]:
    return knowledge(numbers) + engineering(numbers)


def best_at(
    state: State, among: Iterable[int], purpose: str, skill: Skill, target: int, sides: int
) -> tuple[int, Check]:
    """The member with the best modifier for a test on 2d6 or a d20, and their test."""

    def check(who: int) -> Check:
        numbers = state.profile(who)
        modifiers = [*skill(numbers), *burdens(state.crew[who], numbers)]
        return check_of(purpose, modifiers, target, 2 if sides == 6 else 1, sides)

    return max(((who, check(who)) for who in among), key=lambda attempt: attempt[1].modifier)


class BenchWork(Action, frozen=True):
    """A repair that queues on the one bench. It is quoted for the mecha as the earlier work leaves it."""

    spends_on = "repairs"

    def hours(self, state: State) -> int:
        raise NotImplementedError

    def ready_at(self, state: State) -> int:
        """The hour at which new work would be done. Instant work does not wait for the bench."""
        hours = self.hours(state)
        return state.bench_clear_at + hours if hours else state.hour

    def odds(self, state: State) -> float:
        check = self.check(state)
        return check[1].odds if check else 1

    def refusal(self, state: State) -> str | None:
        if refusal := super().refusal(state):
            return refusal
        if not has_time_for_matches(state, self.ready_at(state)) and self.hours(state):
            return "it would not be ready in time for the matches that Launch needs"
        return None if self.odds(state) else "no roll can pass"


class Abandon(Action, frozen=True):
    """Take the last work off the bench. What it cost is lost."""

    verb = "abandon"

    def own_refusal(self, state: State) -> str | None:
        if not state.bench:
            return "the bench is clear"
        return None if state.bench[-1].succeeds else "a failed attempt takes its time all the same"

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Abandoned(turn.state.bench[-1]))


Way = Literal["crew", "yard", "spare"] | Salvage
"""A kind of salvage means the crew, using that kind where there is a choice."""

LEAST_ENGINEERING = 3
UNITS_A_PART = 3


class Specification(NamedTuple):
    """What a repair takes: all of `salvage`, and `either` more units of any one of `kinds`."""

    salvage: dict[Salvage, int]
    difficulty: int
    hours: int
    either: int = 0
    kinds: tuple[Salvage, ...] = ()

    @property
    def units(self) -> int:
        return sum(self.salvage.values()) + self.either


def grade_difficulty(grade: int) -> int:
    return 8 + 2 * grade


def specification(mecha: Mecha, work: HullWork) -> Specification | None:
    """What the repair calls for, or None if there is no such work to be done."""
    match work:
        case "frame":
            upgrade = Specification({"metal": 6, "mechanical": 3, "electronic": 3}, 14, 3 * DAY)
            return upgrade if mecha.frame < UPGRADED_FRAME else None
        case "structure" | "strain":
            grade = mecha.wear(work).grade
            units, effort = mecha.frame * grade, (grade_difficulty(grade), HOURS_A_GRADE * grade)
            if work == "structure":
                return Specification({"metal": units}, *effort) if grade else None
            half, odd = divmod(units, 2)
            halves: dict[Salvage, int] = {"mechanical": half, "electronic": half}
            return Specification(halves, *effort, odd, tuple(halves) * odd) if grade else None
    if work not in mecha.offline:
        return None
    difficulty = grade_difficulty(max(1, mecha.structure.grade)) + LOCATIONS[work].technology
    return Specification({}, difficulty, HOURS_A_PART, UNITS_A_PART, mecha.failed_component(work).salvage)


def engineers(state: State) -> list[int]:
    return [who for who in state.crew if state.profile(who).engineering >= LEAST_ENGINEERING]


class Repair(BenchWork, frozen=True):
    """Queues work on the hull, and buys any salvage that is lacking. A failure costs only the time."""

    verb = "repair"

    work: HullWork
    way: Way = "crew"

    def _specification(self, state: State) -> Specification:
        wanted = specification(state.mended, self.work)
        assert wanted is not None
        return wanted

    def own_refusal(self, state: State) -> str | None:
        wanted = specification(state.mended, self.work)
        if wanted is None:
            is_queued = specification(state.mecha, self.work) is not None
            return "that is on the bench already" if is_queued else "that needs no work"
        if self.way == "yard":
            return None
        if not engineers(state):
            return f"it takes Engineering {LEAST_ENGINEERING}, or the yard"
        if self.way == "spare":
            return None if self.work in state.spares else "there is no spare for it"
        return None if self.way in ("crew", *wanted.kinds) else f"it cannot be done with {self.way} instead"

    def salvage(self, state: State) -> Counter[Salvage]:
        """What the repair takes from the stores."""
        if self.way in ("yard", "spare"):
            return Counter()
        wanted = self._specification(state)
        units = Counter(wanted.salvage)
        if kinds := [kind for kind in wanted.kinds if self.way in ("crew", kind)]:
            units[max(kinds, key=state.stores.__getitem__)] += wanted.either
        return +units

    def to_buy(self, state: State) -> Counter[Salvage]:
        return self.salvage(state) - Counter(state.stores)

    def price(self, state: State) -> int:
        terms = state.box.terms
        if self.way == "yard":
            return terms.yard_price * self._specification(state).units
        return terms.salvage_price * self.to_buy(state).total()

    def hours(self, state: State) -> int:
        return self._specification(state).hours // (YARD_SPEED if self.way == "yard" else 1)

    def check(self, state: State) -> tuple[int, Check] | None:
        if self.way == "yard":
            return None
        difficulty = self._specification(state).difficulty
        return best_at(state, engineers(state), "repair", hull_skill, difficulty, 20)

    def play(self, turn: Turn) -> None:
        state = turn.state
        for salvage, units in self.to_buy(state).items():
            turn.emit(ev.Stocked(salvage, units, "bought"))
        succeeds = turn.passes(self.check(state))
        if succeeds:
            for salvage, units in self.salvage(state).items():
                turn.emit(ev.Stocked(salvage, -units, "used"))
            if self.way == "spare":
                turn.emit(ev.UsedSpare(next(spare for spare in state.spares if spare == self.work)))
        turn.emit(ev.Queued(Work(self.work, None, self.ready_at(state), succeeds)))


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
    phases = BETWEEN_CONTRACTS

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
    """Examines a broken mod, at no cost. What it fails by makes the repair harder, until the next try."""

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
        work = Work(None, self.mod, self.ready_at(state), turn.passes(check))
        turn.emit(ev.Queued(work) if self.hours(state) else ev.Finished(work))
