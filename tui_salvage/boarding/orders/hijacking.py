"""Hacking a hostile android, which then spends its turn of this round as it is told."""

from collections.abc import Iterator
from typing import Self

from tui_salvage.boarding import combat, hostiles
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.checks import stat_check
from tui_salvage.boarding.dice import Check
from tui_salvage.boarding.orders.base import Order, android_objection
from tui_salvage.boarding.orders.working import HACKING_RANGE, in_hacking_range
from tui_salvage.boarding.sight import sees, standing_room, visible_hostiles, ways
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import Cell, cell_name


def _androids(state: State, member: Figure) -> list[Figure]:
    seen = [] if android_objection(member) else visible_hostiles(state)
    return [hostile for hostile in seen if hostile.is_up and hostile.effects["android"]]


class _OnAndroid(Order, frozen=True):
    reach = HACKING_RANGE
    android: str

    def focus(self, state: State) -> Cell:
        return state.figures[self.android].at

    def own_objection(self, state: State, member: Figure) -> str | None:
        if objection := android_objection(member):
            return objection
        android = state.figures.get(self.android)
        if not (android and android in _androids(state, member) and sees(state, member, android)):
            return f"{member.sheet.name} sees no android {self.android}"
        if self.android in state.finished:
            return "its firewall is up until the next round"
        if objection := self.command_objection(state, android):
            return objection
        return None if in_hacking_range(state, member, android.at) else "it is out of range"

    def command_objection(self, state: State, android: Figure) -> str | None:
        raise NotImplementedError

    def check(self, state: State) -> Check:
        member = state.figures[self.who]
        return stat_check(state, member, "PRE", "hack", ("android", member.effects["speaks_android"]))

    def resolve(self, turn: Turn) -> None:
        if self.passes(turn):
            turn.emit(ev.Hijacked(self.who, self.android))
            self.command(turn)
            turn.emit(ev.Finished(self.android))

    def command(self, turn: Turn) -> None:
        raise NotImplementedError


class Hijack(_OnAndroid, frozen=True):
    """Makes an android attack the victim, which may be itself. It moves first if it must. Both wake."""

    verb = "hijack"
    victim: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        for android in _androids(state, member):
            orders = (cls(member.id, android.id, hostile.id) for hostile in visible_hostiles(state))
            yield from (order for order in orders if not order.command_objection(state, android))

    def command_objection(self, state: State, android: Figure) -> str | None:
        if not any(hostile.id == self.victim and hostile.is_up for hostile in visible_hostiles(state)):
            return f"the crew sees no hostile {self.victim}"
        can_attack = self.victim == self.android or self.plan(state).deed in ("strike", "fire")
        return None if can_attack else f"it cannot get at {self.victim} in this round"

    def plan(self, state: State) -> hostiles.Intent:
        return hostiles.intent(state, state.figures[self.android], state.figures[self.victim])

    def command(self, turn: Turn) -> None:
        turn.wake(self.android, turn[self.who].at)
        turn.wake(self.victim, turn[self.android].at)
        if self.victim != self.android:
            hostiles.carry_out(turn, self.android, self.plan(turn.state))
        elif gun := hostiles.gun_of(turn.state, turn[self.android]):
            combat.fire(turn, self.android, self.android, gun)
        else:
            weapon = combat.melee_weapons(turn.state, turn[self.android])[0]
            combat.strike(turn, self.android, self.android, weapon, is_free=True)


class Steer(_OnAndroid, frozen=True):
    """Makes an android walk to a cell and pick up any gear there, which it drops when it falls."""

    verb = "steer"
    at: Cell

    @classmethod
    def to_aim(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, android.id, member.at) for android in _androids(state, member))

    def _path(self, state: State) -> list[Cell] | None:
        android = state.figures[self.android]
        reach = ways(state, android, hostiles.move_of(android))
        return reach.path(self.at) if self.at in standing_room(state, android, reach.cost) else None

    def command_objection(self, state: State, android: Figure) -> str | None:
        return f"it cannot get to {cell_name(self.at)} and stop there" if self._path(state) is None else None

    def command(self, turn: Turn) -> None:
        hostiles.follow(turn, self.android, self._path(turn.state) or ())
        for item in turn.state.floor.get(self.at, ()) if turn[self.android].at == self.at else ():
            turn.emit(ev.Lifted(item, self.at))
            turn.emit(ev.Gained(self.android, item, "took"))
