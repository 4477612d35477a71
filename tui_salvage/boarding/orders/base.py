"""What all actions share: their notation, and a member's activation."""

from collections.abc import Iterator
from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import fields

from tui_salvage.boarding import alarm
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Effect, Item, Stat
from tui_salvage.boarding.checks import stat_check
from tui_salvage.boarding.dice import Check, CheckResult, passed
from tui_salvage.boarding.rounds import proceed
from tui_salvage.boarding.sight import guards_of, threats, touches
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import Cell, cell_name
from tui_salvage.core.actions import join_verb

VERB_PLACE = 1
MOST_RETRIES = 3


class Action(Struct, frozen=True):
    """A decision in a job. It is written as who acts, the verb and the other fields: `2 fire a pistol`."""

    verb: ClassVar[str]

    def __str__(self) -> str:
        words = [
            cell_name(getattr(self, field.name)) if field.type is Cell else str(getattr(self, field.name))
            for field in fields(self)
        ]
        return join_verb(self.verb, words, VERB_PLACE)

    def objection(self, state: State) -> str | None:
        """Why the rules do not allow it now."""
        raise NotImplementedError

    def check(self, state: State) -> Check | None:
        """The test that it starts with, if any. Only for an action that is allowed."""
        return None

    def play(self, turn: Turn) -> None:
        raise NotImplementedError


class Order(Action, frozen=True):
    """Something that one member does in their activation. Giving it ends anyone else's."""

    who: str

    cost: ClassVar[Literal["action", "move", "handling", "free"]] = "action"
    """An action ends the activation. Handling gear uses the action, but more handling may follow."""
    reach: ClassVar[int] = 1
    """How far from its focus it could be done, at the most."""
    can_be_retried: ClassVar[bool] = False
    test: ClassVar[tuple[Stat, str] | None] = None
    """The stat and the purpose of its test, if that is a plain one."""

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        """The orders of this kind that might be worth offering, from here or after a move."""
        if cls.__struct_fields__ == ("who",):
            yield cls(member.id)

    @classmethod
    def to_aim(cls, state: State, member: Figure) -> Iterator[Self]:
        """The orders of this kind that can be aimed at any cell. Each is given the member's own as `at`."""
        return iter(())

    def focus(self, state: State) -> Cell | None:
        """The cell that the member may have to approach first."""
        return None

    def objection(self, state: State) -> str | None:
        member = state.figures.get(self.who)
        if member is None or not member.is_crew:
            return f"there is no member {self.who}"
        if member not in state.ready:
            return f"{member.sheet.name} cannot act again this round" if state.ready else "the crew must wait"
        spent = state.activation_of(self.who).spent
        if spent == "second move" and self.cost not in ("free", "move"):
            return f"{member.sheet.name}'s action has gone on a second move"
        if spent == "handling" and self.cost not in ("free", "handling"):
            return f"{member.sheet.name}'s action has gone on handling"
        return self.own_objection(state, member)

    def own_objection(self, state: State, member: Figure) -> str | None:
        return None

    def check(self, state: State) -> Check | None:
        return stat_check(state, state.figures[self.who], *self.test) if self.test else None

    def play(self, turn: Turn) -> None:
        if turn.state.activation and turn.state.activation.who != self.who:
            turn.emit(ev.Finished(turn.state.activation.who))
        ends = self.ends_activation(turn.state)
        for sleeper in self.ambushes(turn.state):
            turn.wake(sleeper.id, turn[self.who].at, is_ambush=True)
        self.resolve(turn)
        alarm.look_around(turn)
        if (ends or not turn[self.who].is_up) and self.who not in turn.state.finished:
            turn.emit(ev.Finished(self.who))

    def ends_activation(self, state: State) -> bool:
        return self.cost == "action"

    def resolve(self, turn: Turn) -> None:
        raise NotImplementedError

    def ambushes(self, state: State) -> list[Figure]:
        """The sleepers that it attacks."""
        return []

    def alarm_raised(self, state: State) -> int:
        """What its success adds to the alarm, apart from retries and gunfire."""
        return 0

    def retries(self, state: State) -> int:
        """How often a failed test is tried again at once: not with a threat in sight, nor to a full alarm."""
        if not self.can_be_retried or threats(state):
            return 0
        room = alarm.FULL - 1 - alarm.level(state) - alarm.RISES["time"] - self.alarm_raised(state)
        return max(0, min(MOST_RETRIES, room // alarm.RISES["failed try"]))

    def roll(self, turn: Turn) -> CheckResult:
        """Roll this order's own test, with its retries. A fumble ends them."""
        check, retries = self.check(turn.state), self.retries(turn.state)
        assert check is not None
        while (outcome := turn.test(self.who, check)) == "fail" and retries:
            alarm.raise_alarm(turn, "failed try")
            retries -= 1
        return outcome

    def passes(self, turn: Turn) -> bool:
        return passed(self.roll(turn))


class AtCell(Order, frozen=True):
    """An order that is aimed at a cell."""

    at: Cell

    def focus(self, state: State) -> Cell:
        return self.at


class ForFriend(Order, frozen=True):
    """An order that is aimed at a member beside this one, or at themselves."""

    friend: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, friend.id) for friend in state.crew if friend.is_aboard)

    def focus(self, state: State) -> Cell | None:
        return None if self.friend == self.who else state.figures[self.friend].at

    def own_objection(self, state: State, member: Figure) -> str | None:
        friend = state.figures.get(self.friend)
        if friend is None or not friend.is_crew or not friend.is_aboard:
            return f"there is no member {self.friend} aboard"
        if objection := self.friend_objection(state, member, friend):
            return objection
        return None if touches(state, member.at, friend.at) else f"{friend.sheet.name} is not within reach"

    def friend_objection(self, state: State, member: Figure, friend: Figure) -> str | None:
        raise NotImplementedError


def tool(state: State, member: Figure, effect: Effect) -> Item | None:
    """The member's item that has this effect."""
    return next((i for i in member.sheet.gear if effect in state.catalogue.goods(i.key).effects), None)


def guard_objection(state: State, goal: Cell) -> str | None:
    guards = " and ".join(f"{guard.sheet.name} {guard.id}" for guard in guards_of(state, goal))
    return f"{cell_name(goal)} is guarded by {guards}, awake and with a line to it" if guards else None


def is_hacker(member: Figure) -> bool:
    return bool(member.effects["hacking"] and member.effects["toolkit"])


def android_objection(member: Figure) -> str | None:
    """Why a member cannot hack or repair an android."""
    is_able = is_hacker(member) or member.effects["speaks_android"]
    return None if is_able else "that needs Hacking and a toolkit"


class Proceed(Action, frozen=True):
    """The next thing that happens by itself. It is a step of its own, so that an Expense can come first."""

    verb = "proceed"

    def objection(self, state: State) -> str | None:
        return "the job is over" if state.is_over else "the crew has still to act" if state.ready else None

    def play(self, turn: Turn) -> None:
        proceed(turn)
