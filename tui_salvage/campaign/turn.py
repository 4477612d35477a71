"""Carries a campaign through one action, recording each event as it happens."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from tui_salvage.boarding.crew import roll_flaw, roll_name
from tui_salvage.boarding.debrief import reloaded
from tui_salvage.boarding.dice import Check, judge, passed, stress_from
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.state import Applicant, Departure, State
from tui_salvage.campaign.terms import DAY
from tui_salvage.core.chance import Chance

T = TypeVar("T")

STRIKES = 3
MOST_RECLAIMED = 2
SEEDS = range(2**32)


def berthing(state: State, hours: int) -> int:
    """The berthing fee for the next hours. It falls due at each midnight."""
    return state.box.terms.berthing * ((state.hour + hours) // DAY - state.hour // DAY)


def is_on_last_strike(state: State, who: int) -> bool:
    """Whether one more Strike would get this member Reclaimed."""
    return state.berths[who].strikes + 1 >= STRIKES


class Turn(Chance):
    """One action in progress. It is also the chance that is rolled on, so that all luck is recorded."""

    def __init__(self, state: State, chance: Chance) -> None:
        self.state = state
        self._chance = chance
        self._events: list[ev.Event] = []
        self._outcomes: list[int | str] = []

    @property
    def events(self) -> tuple[ev.Event, ...]:
        return (*self._events, *([ev.Luck(tuple(self._outcomes))] if self._outcomes else []))

    def emit(self, event: ev.Event) -> None:
        self._events.append(event)
        self.state = event.apply(self.state)

    # Dice

    def pick(self, options: Sequence[T]) -> T:
        outcome = self._chance.pick(options)
        assert isinstance(outcome, int | str)
        self._outcomes.append(outcome)
        return outcome

    def roll(self, sides: int) -> int:
        return self.pick(range(1, sides + 1))

    def test(self, who: int, check: Check) -> ev.Tested:
        faces = tuple([self.roll(check.sides) for _ in range(check.dice)])
        outcome = judge(check.sides, faces, check.modifier, check.target)
        tested = ev.Tested(who, check.purpose, faces, check.modifier, check.target, passed(outcome))
        self.emit(tested)
        self.stress(who, stress_from(outcome))
        return tested

    def passes(self, check: tuple[int, Check] | None) -> bool:
        """Roll a member's test. With none to roll, that is a pass."""
        return check is None or self.test(*check).passed

    # Money and time

    def earn(self, amount: int, source: ev.Income) -> None:
        if amount:
            self.emit(ev.Earned(amount, source))

    def spend(self, amount: int, on: ev.Cost, debtor: int | None = None) -> None:
        """Pay from the wallet first, and put the rest on a member's debt: by default, the payer's."""
        if cash := min(amount, self.state.wallet):
            self.emit(ev.Spent(cash, on))
        self.borrow(debtor or self.state.payer, amount - cash, on)

    def charge(self, amount: int, on: ev.Cost) -> None:
        """Charge a shared cost. Until the minimums are paid it goes on the bill, so it causes no Strike."""
        if self.state.phase == "dock":
            self.spend(amount, on)
        elif amount:
            self.emit(ev.Billed(amount, on))

    def borrow(self, who: int, amount: int, on: ev.Cost) -> None:
        if amount:
            self.emit(ev.Borrowed(who, amount, on))

    def write_off(self, who: int, most: int | None = None) -> None:
        debt = self.state.berths[who].sheet.debt
        if amount := debt if most is None else min(debt, most):
            self.emit(ev.WrittenOff(who, amount))

    def delay(self, days: int, cause: ev.Delay) -> None:
        """Lose days, though never more than are left."""
        if hours := min(days * DAY, self.state.hours_left):
            self.pass_time(hours, cause)

    def pass_time(self, hours: int, cause: ev.Delay | None = None) -> None:
        self.charge(berthing(self.state, hours), "berthing")
        self.emit(ev.Passed(hours, cause))
        for work in self.state.bench:
            if work.ready_at <= self.state.hour:
                self.emit(ev.Finished(work))

    # The crew

    def change(self, who: int, how: ev.Change, what: str = "", **changes: object) -> None:
        self.emit(ev.Changed(who, replace(self.state.crew[who], **changes), how, what))

    def stress(self, who: int, by: int) -> None:
        was = self.state.crew[who].stress if by else 0
        if (now := max(0, was + by)) != was and self.state.profile(who).feels_stress:
            self.change(who, "stressed", stress=now)

    def reload(self) -> None:
        for who, sheet in self.state.crew.items():
            if (loaded := reloaded(self.state.box.catalogue, sheet)) != sheet.gear:
                self.change(who, "reloaded", gear=loaded)

    def strike(self, event: ev.Struck) -> None:
        self.emit(event)
        if self.state.berths[event.who].strikes >= STRIKES:
            self.depart(event.who, "reclaimed")
            if self.state.reclaimed >= MOST_RECLAIMED:
                self.emit(ev.Ended("reclaimed"))

    def depart(self, who: int, how: Departure) -> None:
        catalogue, berths = self.state.box.catalogue, self.state.berths.values()
        taken = [person.name for berth in berths for person in (berth.sheet, berth.applicant)]
        name, flaw = roll_name(catalogue, taken, self), roll_flaw(catalogue, self)
        self.emit(ev.Departed(who, how, Applicant(name, flaw, str(self.pick(SEEDS)))))
