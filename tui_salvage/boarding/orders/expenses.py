"""The six Expenses: two for each member in a job, at any time, each adding to their debt."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import belongs_to_job, credit
from tui_salvage.boarding.dice import Purpose, passed
from tui_salvage.boarding.orders.base import Action
from tui_salvage.boarding.sight import visible_hostiles
from tui_salvage.boarding.state import EXPENSE_DEBT, EXPENSES_EACH, Figure, Roll, State, is_crew
from tui_salvage.boarding.turn import Turn


def is_known(state: State, roll: Roll) -> bool:
    """Whether the crew could tell that this roll of the latest action was made."""
    latest, roller = state.latest, state.figures.get(roll.who)
    if latest is None or roll.purpose == Purpose.ORDER:
        return False
    if roller is None or roller.is_crew or roller.id in latest.assailants:
        return True
    return any(seen.id == roller.id for then in (latest.before, state) for seen in visible_hostiles(then))


def can_claim(state: State, member: Figure) -> bool:
    has_credit = credit(state.catalogue, member.sheet) >= EXPENSE_DEBT
    return has_credit and member.expenses < EXPENSES_EACH and member.exit != "quarantined"


class Expense(Action, frozen=True):
    """Something that the member `who` buys on debt."""

    who: str

    verb: ClassVar[ev.Expense]
    title: ClassVar[str]

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        raise NotImplementedError

    def objection(self, state: State) -> str | None:
        member = state.figures.get(self.who)
        if member is None or not member.is_crew or state.is_over:
            return f"there is no member {self.who} on a job"
        # Someone whom the latest action killed can still pay to take it back.
        was_alive = (state.latest.before if state.latest else state).figures[self.who].fate != "dead"
        if not was_alive:
            return f"{member.sheet.name} is dead"
        if not can_claim(state, member):
            return f"{member.sheet.name} has no Expense left, or no credit for one"
        return self.own_objection(state, member)

    def own_objection(self, state: State, member: Figure) -> str | None:
        raise NotImplementedError

    def charge(self, turn: Turn) -> None:
        turn.emit(ev.Expensed(self.who, self.verb, EXPENSE_DEBT))


class Supply(Expense, frozen=True):
    verb = "supply"
    title = "Bring to the Table"
    item: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, key) for key in state.catalogue.items_for_sale())

    def own_objection(self, state: State, member: Figure) -> str | None:
        if self.item not in state.catalogue.items_for_sale():
            return f"there is no item {self.item!r}"
        return None if member.is_up else f"{member.sheet.name} is not on their feet in the wreck"

    def play(self, turn: Turn) -> None:
        self.charge(turn)
        turn.give(self.who, self.item, "supplied")


class SickDay(Expense, frozen=True):
    verb = "sick-day"
    title = "Sick Day"
    friend: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, friend.id) for friend in state.crew)

    def own_objection(self, state: State, member: Figure) -> str | None:
        friend = state.figures.get(self.friend)
        if not (friend and friend.is_crew and friend.is_aboard and friend.fate == "downed"):
            return f"member {self.friend} is not lying Downed in the wreck"
        return f"{member.sheet.name} is dead" if member.fate == "dead" else None

    def play(self, turn: Turn) -> None:
        self.charge(turn)
        friend = turn[self.friend]
        # The job itself stays behind for the others to finish.
        for item in friend.sheet.gear:
            if belongs_to_job(turn.state.catalogue, item):
                turn.lose(self.friend, item, "dropped", friend.at)
        turn.emit(ev.Left(self.friend, "sick day"))


class Amendment(Expense, frozen=True):
    """Changes a roll of the latest action, counted from 1. What followed that roll is played afresh."""

    number: int

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        rolls = state.latest.rolls if state.latest else ()
        return (cls(member.id, number + 1) for number in range(len(rolls)))

    def roll(self, state: State) -> Roll:
        assert state.latest is not None
        return state.latest.rolls[self.number - 1]

    def own_objection(self, state: State, member: Figure) -> str | None:
        was_rolled = state.latest is not None and 1 <= self.number <= len(state.latest.rolls)
        if not (was_rolled and is_known(state, self.roll(state))):
            return f"the latest action has no roll {self.number}"
        return None if self.suits(self.roll(state)) else f"{self.title} does not apply to that roll"

    def suits(self, roll: Roll) -> bool:
        return True

    def amended(self, turn: Turn, roll: Roll) -> ev.Rolled:
        raise NotImplementedError


class Reroll(Amendment, frozen=True):
    """Rolls one die of a roll again: of several, the one that did the crew least good."""

    verb = "reroll"
    title = "Circle Back"

    def amended(self, turn: Turn, roll: Roll) -> ev.Rolled:
        is_hostile_test = roll.outcome is not None and not is_crew(roll.who)
        die = roll.faces.index(max(roll.faces) if is_hostile_test else min(roll.faces))
        faces = (*roll.faces[:die], *turn.faces(roll.sides, 1), *roll.faces[die + 1 :])
        return ev.Rolled(replace(roll, faces=faces).judged(roll.target), fresh=die)


class Maximise(Amendment, frozen=True):
    verb = "maximise"
    title = "Bleeding Edge"

    def suits(self, roll: Roll) -> bool:
        return roll.purpose == Purpose.DAMAGE and is_crew(roll.who) and roll.faces != (roll.sides,)

    def amended(self, turn: Turn, roll: Roll) -> ev.Rolled:
        return ev.Rolled(replace(roll, faces=(roll.sides,)), kept=True)


class Cancel(Amendment, frozen=True):
    verb = "cancel"
    title = "Game Changer"

    def suits(self, roll: Roll) -> bool:
        return roll.outcome in ("fumble", "critical")

    def amended(self, turn: Turn, roll: Roll) -> ev.Rolled:
        return ev.Rolled(roll.judged(roll.target, tame=True), kept=True)


class Pass(Amendment, frozen=True):
    verb = "pass"
    title = "Paradigm Shift"

    def suits(self, roll: Roll) -> bool:
        return is_crew(roll.who) and roll.outcome is not None and not passed(roll.outcome)

    def amended(self, turn: Turn, roll: Roll) -> ev.Rolled:
        return ev.Rolled(replace(roll, outcome="pass"), kept=True)
