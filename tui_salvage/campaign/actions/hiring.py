"""Making a member: to change the crew before it signs on, or to fill an empty berth."""

from typing import Literal, NamedTuple, Self

from msgspec.structs import asdict, replace

from tui_salvage.boarding import crew
from tui_salvage.boarding.catalogue import Sheet
from tui_salvage.boarding.crew import CrewError, Plan, Stats
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import Action
from tui_salvage.campaign.state import Applicant, State
from tui_salvage.campaign.turn import Turn


def lease_for(state: State) -> int:
    """The lease that a new member owes. A replacement has none."""
    return state.box.terms.lease if state.phase == "muster" else 0


class HiringDebt(NamedTuple):
    """What a hire adds to the crew's debts."""

    gear: int
    """The newcomer's lease, gear and flaw."""
    inherited: int
    """What the newcomer inherits."""
    passed_on: int
    """What the payer inherits instead, so that an android, which cannot owe, is no way to shed a debt."""

    @property
    def own(self) -> int:
        return self.gear + self.inherited


def join(turn: Turn, who: int, sheet: Sheet, applicant: Applicant) -> None:
    turn.emit(ev.Joined(who, sheet, applicant))
    turn.borrow(who, sheet.debt, "lease and gear")


class Hire(Action, frozen=True):
    """Whatever is left out is as the quick crew would have it. `gear` is the class's free choice."""

    verb = "hire"
    phases = ("muster", "dock")

    who: int
    role: str
    stats: Stats | Literal["rolled"] | None = None
    skill: str | None = None
    gear: str | None = None
    rerolls: int | None = None
    buy: tuple[str, ...] | None = None
    name: str | None = None

    def __str__(self) -> str:
        options = {key: value for key, value in list(asdict(self).items())[2:] if value is not None}
        written = (
            ",".join(map(str, value)) if isinstance(value, tuple) else value for value in options.values()
        )
        return " ".join((self.verb, str(self.who), self.role, *map("{}={}".format, options, written)))

    @classmethod
    def of(cls, who: int, plan: Plan) -> Self:
        stats: Stats | Literal["rolled"] = "rolled" if plan.rolled else plan.stats
        return cls(who, plan.role, stats, plan.skill, plan.free_gear, plan.rerolls, plan.purchases, plan.name)

    def plan(self, state: State) -> Plan:
        catalogue, applicant = state.box.catalogue, state.berths[self.who].applicant
        plan = crew.usual_plan(catalogue, self.role, self.name or applicant.name, applicant.flaw)
        plan = replace(plan, skill=self.skill or plan.skill, free_gear=self.gear or plan.free_gear)
        plan = replace(plan, purchases=plan.purchases if self.buy is None else self.buy)
        if self.rerolls:
            plan = replace(
                plan, rerolls=self.rerolls, flaw=crew.flaw_on(catalogue, self.rerolls, applicant.luck)
            )
        if isinstance(self.stats, tuple):
            return replace(plan, stats=self.stats)
        if self.stats or crew.is_android(catalogue, self.role):
            return replace(plan, rolled=True, stats=crew.stats_on(catalogue, self.role, applicant.luck))
        return plan

    def debt(self, state: State) -> HiringDebt:
        """Who would owe what after this hire, whether or not it is allowed."""
        catalogue, left = state.box.catalogue, state.inheritance(self.who)
        gear = crew.draw_up(catalogue, self.plan(state), lease_for(state)).debt
        can_owe = catalogue.classes[self.role].debt_cap > 0
        return HiringDebt(gear, left, 0) if can_owe else HiringDebt(gear, 0, left)

    def own_refusal(self, state: State) -> str | None:
        catalogue = state.box.catalogue
        if self.who not in (state.berths if state.phase == "muster" else state.vacancies):
            return f"berth {self.who} is not free"
        if self.role not in catalogue.classes:
            return f"the classes are: {', '.join(catalogue.classes)}"
        others = [berth for who, berth in state.berths.items() if who != self.who]
        taken = [person.name for berth in others for person in (berth.sheet, berth.applicant)]
        if self.name and (self.name not in catalogue.names or self.name in taken):
            return f"nobody called {self.name} is looking for work"
        if not (catalogue.classes[self.role].debt_cap or state.debtors):
            return "it cannot inherit a debt, so hire another first"
        try:
            sheet = crew.enlist(catalogue, self.plan(state), lease_for(state))
            crew.check_crew(catalogue, [*(berth.sheet for berth in others), sheet])
        except CrewError as error:
            return str(error)
        return None

    def play(self, turn: Turn) -> None:
        state = turn.state
        sheet = crew.enlist(state.box.catalogue, self.plan(state), lease_for(state))
        turn.write_off(self.who)
        join(turn, self.who, sheet, state.berths[self.who].applicant)
        turn.keep_a_payer()
        debt = self.debt(state)
        turn.borrow(self.who, debt.inherited, "inheritance")
        turn.borrow(turn.state.payer, debt.passed_on, "inheritance")
