"""Looking after the crew: healing, the advances that XP buys, and hiring."""

from typing import Literal, NamedTuple, Self

from msgspec.structs import asdict, replace

from tui_salvage.boarding import crew
from tui_salvage.boarding.catalogue import STATS, Sheet, Stat, profile, skills_to_learn
from tui_salvage.boarding.crew import CrewError, Plan, Stats
from tui_salvage.boarding.debrief import HEALING
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.base import BETWEEN_CONTRACTS, Action, ForMember
from tui_salvage.campaign.state import Applicant, State
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.step import without

SURGERY = 100
ADVANCE = 5


def improve(turn: Turn, who: int, sheet: Sheet, how: ev.Change, what: str) -> None:
    """Change a member's sheet for the better. What raises maximum HP raises HP with it."""
    gain = profile(turn.state.box.catalogue, sheet).max_hp - turn.state.profile(who).max_hp
    turn.emit(ev.Changed(who, replace(sheet, hp=sheet.hp + gain), how, what))


def trained(sheet: Sheet, stat: Stat) -> Sheet:
    stats = tuple(value + (each == stat) for each, value in zip(STATS, sheet.stats, strict=True))
    return replace(sheet, stats=stats)


def _lacks_xp(state: State) -> str | None:
    return None if state.xp >= ADVANCE else f"it takes {ADVANCE} XP, and the crew has {state.xp}"


class Heal(ForMember, frozen=True):
    verb = "heal"
    phases = BETWEEN_CONTRACTS
    spends_on = "care"

    instead: Literal["strike"] | None = None

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        if sheet.hp >= state.profile(self.who).max_hp:
            return f"{sheet.name} is not hurt"
        if self.instead and (self.who not in state.debtors or state.credit(self.who) >= HEALING):
            return "only a member who is at their debt cap may take a Strike instead of paying"
        return None

    def price(self, state: State) -> int:
        return 0 if self.instead else HEALING

    def play(self, turn: Turn) -> None:
        turn.change(self.who, "healed", hp=turn.state.profile(self.who).max_hp)
        if self.instead:
            turn.strike(ev.Struck(self.who, "healing"))


class Treat(ForMember, frozen=True):
    """Remove an Injury."""

    verb = "treat"
    phases = BETWEEN_CONTRACTS
    spends_on = "care"

    injury: str
    instead: Literal["xp"] | None = None

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        if self.injury not in sheet.injuries:
            return f"{sheet.name}'s injuries are: {', '.join(sheet.injuries) or 'none'}"
        return _lacks_xp(state) if self.instead else None

    def price(self, state: State) -> int:
        return 0 if self.instead else SURGERY

    def play(self, turn: Turn) -> None:
        if self.instead:
            turn.emit(ev.Experienced(-ADVANCE))
        sheet = turn.state.crew[self.who]
        cured = replace(sheet, injuries=without(sheet.injuries, [self.injury]))
        improve(turn, self.who, cured, "treated", self.injury)


class Advance(ForMember, frozen=True):
    def refusal(self, state: State) -> str | None:
        return super().refusal(state) or _lacks_xp(state)

    def play(self, turn: Turn) -> None:
        turn.emit(ev.Experienced(-ADVANCE))
        improve(turn, self.who, *self.result(turn.state.crew[self.who]))

    def result(self, sheet: Sheet) -> tuple[Sheet, ev.Change, str]:
        raise NotImplementedError


class Calm(Advance, frozen=True):
    verb = "calm"

    def own_refusal(self, state: State) -> str | None:
        return None if state.crew[self.who].stress else f"{state.crew[self.who].name} has no Stress"

    def result(self, sheet: Sheet) -> tuple[Sheet, ev.Change, str]:
        return replace(sheet, stress=0), "calmed", ""


class Train(Advance, frozen=True):
    verb = "train"

    stat: Stat

    def result(self, sheet: Sheet) -> tuple[Sheet, ev.Change, str]:
        return trained(sheet, self.stat), "trained", self.stat


class Learn(Advance, frozen=True):
    verb = "learn"

    skill: str

    def own_refusal(self, state: State) -> str | None:
        sheet = state.crew[self.who]
        skills = skills_to_learn(state.box.catalogue, sheet)
        offer = ", ".join(skills) or "nothing more"
        return None if self.skill in skills else f"{sheet.name} can learn: {offer}"

    def result(self, sheet: Sheet) -> tuple[Sheet, ev.Change, str]:
        return replace(sheet, skills=(*sheet.skills, self.skill)), "learned", self.skill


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
    """Fills a berth. What is left out is as for the quick crew, and `gear` is the class's free choice."""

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
        written = (",".join(map(str, v)) if isinstance(v, tuple) else v for v in options.values())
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
            flaw = crew.flaw_on(catalogue, self.rerolls, applicant.luck)
            plan = replace(plan, rerolls=self.rerolls, flaw=flaw)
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
        debt = self.debt(state)
        turn.borrow(self.who, debt.inherited, "inheritance")
        turn.borrow(turn.state.payer, debt.passed_on, "inheritance")
