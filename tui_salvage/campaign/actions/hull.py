"""Work on the hull, by HardNova's rules: structure, strain, offline parts and the frame."""

from collections import Counter
from typing import Literal, NamedTuple

from tui_salvage.boarding.dice import Check
from tui_salvage.boarding.wreck import Salvage
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.bench import BenchWork, passes
from tui_salvage.campaign.checks import best_at, hull_skill
from tui_salvage.campaign.mecha import LOCATIONS, UPGRADED_FRAME, Mecha
from tui_salvage.campaign.state import HullWork, State, Work
from tui_salvage.campaign.terms import DAY
from tui_salvage.campaign.turn import Turn

Way = Literal["crew", "yard", "spare"] | Salvage
"""A kind of salvage means the crew, using that kind where there is a choice."""

LEAST_ENGINEERING = 3
HOURS_A_GRADE = 12
UNITS_A_PART = 3


class Specification(NamedTuple):
    """It needs all of `salvage`, and `either` more units of any one of `kinds`."""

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
    return Specification({}, difficulty, DAY, UNITS_A_PART, mecha.failed_component(work).salvage)


def engineers(state: State) -> list[int]:
    return [who for who in state.crew if state.profile(who).engineering >= LEAST_ENGINEERING]


class Repair(BenchWork, frozen=True):
    """The crew buys whatever salvage the stores lack. A failure costs time, but none of the salvage."""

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
            return (
                "that is on the bench already"
                if specification(state.mecha, self.work)
                else "that needs no work"
            )
        if self.way == "yard":
            return None
        if not engineers(state):
            return f"it takes Engineering {LEAST_ENGINEERING}, or the yard"
        if self.way == "spare":
            return None if self.work in state.spares else "there is no spare for it"
        return None if self.way in ("crew", *wanted.kinds) else f"it cannot be done with {self.way} instead"

    def salvage(self, state: State) -> Counter[Salvage]:
        """What it takes from the stores."""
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
        return self._specification(state).hours

    def check(self, state: State) -> tuple[int, Check] | None:
        if self.way == "yard":
            return None
        return best_at(
            state, engineers(state), "repair", hull_skill, self._specification(state).difficulty, 20
        )

    def play(self, turn: Turn) -> None:
        state = turn.state
        for salvage, units in self.to_buy(state).items():
            turn.emit(ev.Stocked(salvage, units, "bought"))
        succeeds = passes(turn, self.check(state))
        if succeeds:
            for salvage, units in self.salvage(state).items():
                turn.emit(ev.Stocked(salvage, -units, "used"))
            if self.way == "spare":
                turn.emit(ev.UsedSpare(next(spare for spare in state.spares if spare == self.work)))
        turn.emit(ev.Queued(Work(self.work, None, self.ready_at(state), succeeds)))
