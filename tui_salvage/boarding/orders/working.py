"""The work of the job: looting, hacking, repair, and stripping a hulk."""

from collections.abc import Iterator
from typing import ClassVar, Self

from tui_salvage.boarding import events as ev
from tui_salvage.boarding.alarm import RISES, raise_alarm
from tui_salvage.boarding.catalogue import RELOAD, new_items
from tui_salvage.boarding.checks import HARD, stat_check, workshop_check
from tui_salvage.boarding.dice import Check, Purpose, passed
from tui_salvage.boarding.orders.base import AtCell, Order, guard_objection, is_hacker
from tui_salvage.boarding.sight import in_line, touches
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import Cell, Fixture, FixtureKind, cell_name, distance

HACKING_RANGE = 3
DEAREST_LOOT = 50
SALVAGE_DIFFICULTY = 7
LOOT_TABLE = ("item",) * 2 + ("ammo",) * 4 + ("consumable",) + ("weapon",) * 2 + ("strange-tech",)


def in_hacking_range(state: State, member: Figure, at: Cell) -> bool:
    return distance(member.at, at) <= HACKING_RANGE and in_line(state, member.at, at, through_smoke=True)


class Work(AtCell, frozen=True):
    kinds: ClassVar[tuple[FixtureKind, ...]]
    can_be_retried: ClassVar[bool] = True

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        undone = (fixture for fixture in state.fixtures.values() if not fixture.done)
        return (cls(member.id, fixture.at) for fixture in undone if fixture.kind in cls.kinds)

    def own_objection(self, state: State, member: Figure) -> str | None:
        fixture = state.fixtures.get(self.at)
        if fixture is None or fixture.kind not in self.kinds or fixture.done:
            return f"there is nothing to {self.verb} at {cell_name(self.at)}"
        if fixture.is_goal and (objection := guard_objection(state, self.at)):
            return objection
        return self.work_objection(state, member, fixture) or (
            None if self.is_near(state, member) else f"the {fixture.kind} is not within reach"
        )

    def work_objection(self, state: State, member: Figure, fixture: Fixture) -> str | None:
        return None

    def is_near(self, state: State, member: Figure) -> bool:
        return touches(state, member.at, self.at)

    def check(self, state: State) -> Check:
        member = state.figures[self.who]
        science = member.effects["objective"] * state.fixtures[self.at].is_goal
        return stat_check(state, member, "PRE", self.verb, ("know-how", science), *self.modifiers(member))

    def modifiers(self, member: Figure) -> list[tuple[str, int]]:
        return [("looting", member.effects["looting"])] if self.verb in ("loot", "crack") else []

    def resolve(self, turn: Turn) -> None:
        if self.passes(turn):
            turn.emit(ev.Worked(self.who, self.at))


class Loot(Work, frozen=True):
    """Searches a locker or a corpse. Each allows one try."""

    verb = "loot"
    kinds = ("locker", "corpse")
    can_be_retried = False

    def resolve(self, turn: Turn) -> None:
        outcome = self.roll(turn)
        turn.emit(ev.Worked(self.who, self.at, passed(outcome)))
        if passed(outcome):
            turn.emit(ev.Found(self.who, f"salvage:{turn.state.contract.salvage}"))
            for _ in range(2 if outcome == "critical" else 1):
                table = self._table(turn.state, turn.pick(self.who, Purpose.LOOT, LOOT_TABLE))
                turn.give(self.who, turn.pick(self.who, Purpose.FIND, table), "looted")

    def _table(self, state: State, kind: str) -> list[str]:
        catalogue = state.catalogue
        if kind == "ammo":
            wanted = [RELOAD + item.key for item in state.figures[self.who].sheet.gear]
            return [key for key in catalogue.reloads() if key in wanted] or [RELOAD + "pistol"]
        if kind == "strange-tech":
            return [kind]
        is_thrown = kind == "consumable"
        keys = catalogue.items_for_sale() if kind == "item" else catalogue.weapons_for_sale(is_thrown)
        return [key for key in keys if (catalogue.goods(key).cost or 0) <= DEAREST_LOOT]


class Crack(Work, frozen=True):
    """Opens a strongbox. That raises the alarm, unless it is done with light fingers."""

    verb = "crack"
    kinds = ("strongbox",)

    def alarm_raised(self, state: State) -> int:
        return 0 if state.figures[self.who].effects["light_fingers"] else RISES["strongbox"]

    def resolve(self, turn: Turn) -> None:
        super().resolve(turn)
        if (box := turn.state.fixtures[self.at]).done:
            for prize in box.prizes:
                turn.emit(ev.Found(self.who, prize))
            if self.alarm_raised(turn.state):
                raise_alarm(turn, "strongbox")


class Hack(Work, frozen=True):
    """Hacks a terminal or the vault. Without Hacking and a toolkit, it is done by hand, from beside it."""

    verb = "hack"
    kinds = ("terminal", "vault")
    reach = HACKING_RANGE

    def is_near(self, state: State, member: Figure) -> bool:
        is_remote = is_hacker(member)
        return in_hacking_range(state, member, self.at) if is_remote else super().is_near(state, member)

    def modifiers(self, member: Figure) -> list[tuple[str, int]]:
        return [("by hand", HARD * (not is_hacker(member)))]

    def resolve(self, turn: Turn) -> None:
        super().resolve(turn)
        fixture = turn.state.fixtures[self.at]
        for key in fixture.prizes if fixture.done else ():
            turn.emit(ev.Landed(new_items(turn.state.catalogue, key, found=True)[0], self.at))


class Lock(Order, frozen=True):
    """Hack the console, to lock a door or unlock it."""

    verb = "lock"
    test = ("PRE", "hack")
    can_be_retried = True
    reach = HACKING_RANGE
    door: Cell

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, door) for door in state.doors if is_hacker(member))

    def focus(self, state: State) -> Cell | None:
        return next((at for at, fixture in state.fixtures.items() if fixture.kind == "console"), None)

    def own_objection(self, state: State, member: Figure) -> str | None:
        console = self.focus(state)
        if not is_hacker(member):
            return "that needs Hacking and a toolkit"
        if state.doors.get(self.door, "welded") == "welded" or state.figure_at(self.door):
            return f"there is no door that can be locked at {cell_name(self.door)}"
        is_in_range = console is not None and in_hacking_range(state, member, console)
        return None if is_in_range else "no console is in range"

    def resolve(self, turn: Turn) -> None:
        if self.passes(turn):
            was_locked = turn.state.doors[self.door] == "locked"
            turn.emit(ev.DoorChanged(self.door, "closed" if was_locked else "locked"))


class Repair(Work, frozen=True):
    verb = "repair"
    kinds = ("reactor",)


class Weld(Work, frozen=True):
    """Closes a hole in the hull."""

    verb = "weld"
    kinds = ("breach",)

    def work_objection(self, state: State, member: Figure, fixture: Fixture) -> str | None:
        return None if member.effects["welder"] else "that needs a Hand Welder"


class Seal(Order, frozen=True):
    """Weld a door shut, or cut a welded one open."""

    verb = "seal"
    test = ("PRE", "weld")
    can_be_retried = True
    door: Cell

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, door) for door in state.doors if member.effects["welder"])

    def focus(self, state: State) -> Cell:
        return self.door

    def own_objection(self, state: State, member: Figure) -> str | None:
        if not member.effects["welder"]:
            return "that needs a Hand Welder"
        is_clear = self.door in state.doors and not state.figure_at(self.door)
        is_near = is_clear and touches(state, member.at, self.door)
        return None if is_near else "no clear doorway is within reach there"

    def resolve(self, turn: Turn) -> None:
        if self.passes(turn):
            was_welded = turn.state.doors[self.door] == "welded"
            turn.emit(ev.DoorChanged(self.door, "open" if was_welded else "welded"))


class Diagnose(Work, frozen=True):
    """Examines a hulk, once, for no action. The margin of a failure makes it harder to strip."""

    verb = "diagnose"
    cost = "free"
    kinds = ("hulk",)
    can_be_retried = False

    def work_objection(self, state: State, member: Figure, fixture: Fixture) -> str | None:
        return None if fixture.margin is None else "it has been diagnosed"

    def check(self, state: State) -> Check:
        member = state.figures[self.who]
        knowledge = ("PRE", member.profile.stats["PRE"])
        return workshop_check(state, member, "diagnose", knowledge, state.fixtures[self.at].difficulty)

    def resolve(self, turn: Turn) -> None:
        check = self.check(turn.state)
        roll = turn.attempt(self.who, check)
        turn.emit(ev.Diagnosed(self.who, self.at, 0 if passed(roll.outcome) else check.target - roll.total))


class Strip(Work, frozen=True):
    """Takes all that a hulk holds, in one try. After a good diagnosis, the activation goes on."""

    verb = "strip"
    kinds = ("hulk",)
    can_be_retried = False

    def work_objection(self, state: State, member: Figure, fixture: Fixture) -> str | None:
        return "it must be diagnosed first" if fixture.margin is None else None

    def ends_activation(self, state: State) -> bool:
        return bool(state.fixtures[self.at].margin)

    def check(self, state: State) -> Check:
        member, margin = state.figures[self.who], state.fixtures[self.at].margin or 0
        skill = ("Engineering", member.profile.engineering)
        return workshop_check(state, member, "strip", skill, SALVAGE_DIFFICULTY + margin)

    def resolve(self, turn: Turn) -> None:
        success = self.passes(turn)
        turn.emit(ev.Worked(self.who, self.at, success))
        for prize in turn.state.fixtures[self.at].prizes if success else ():
            turn.emit(ev.Found(self.who, prize))
