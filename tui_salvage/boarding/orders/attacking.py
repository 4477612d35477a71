"""Attacks, and keeping a gun going. Each order names its weapon."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from tui_salvage.boarding import combat
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.alarm import known_sleepers
from tui_salvage.boarding.catalogue import FISTS, RELOAD, Item, Keyword, Weapon
from tui_salvage.boarding.checks import melee_check, ranged_check
from tui_salvage.boarding.dice import Check, passed
from tui_salvage.boarding.orders.base import AtCell, Order
from tui_salvage.boarding.sight import engaged_with, sees, touches, visible_hostiles
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import WIDTH, Cell, steps


def held_weapons(state: State, member: Figure) -> dict[str, Weapon]:
    weapons = state.catalogue.weapons
    return {item.key: weapons[item.key] for item in member.sheet.gear if item.key in weapons}


def readiest(member: Figure, key: str) -> Item:
    """The member's weapon with this key: of two alike, the one that works."""
    return max((item for item in member.sheet.gear if item.key == key), key=lambda i: (not i.jammed, i.left))


def _wield_objection(state: State, member: Figure, key: str) -> str | None:
    weapon = held_weapons(state, member).get(key)
    if weapon is None:
        return f"{member.sheet.name} has no weapon {key!r}"
    return None if combat.can_wield(member, weapon) else f"the {weapon.name} needs two hands"


def _gun_fault(weapon: Weapon, item: Item) -> str | None:
    return "jammed" if item.jammed else "empty" if weapon.shots and not item.left else None


def usable_guns(state: State, member: Figure) -> list[str]:
    """The guns that a member could fire, given a target. The best comes first."""
    return [
        key
        for key in Fire.suits(state, member)
        if not _wield_objection(state, member, key)
        and not _gun_fault(state.catalogue.weapons[key], readiest(member, key))
    ]


def _bombs(state: State, member: Figure, keyword: Keyword = "thrown") -> list[str]:
    return [key for key, weapon in held_weapons(state, member).items() if keyword in weapon.keywords]


class Attack(Order, frozen=True):
    target: str
    weapon: str

    @classmethod
    def suits(cls, state: State, member: Figure) -> list[str]:
        """The member's weapons that it can be made with, the best first."""
        raise NotImplementedError

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        targets = [hostile for hostile in visible_hostiles(state) if hostile.fate != "dead"]
        weapons = cls.suits(state, member) if targets else []
        return (cls(member.id, target.id, key) for target in targets for key in weapons)

    def focus(self, state: State) -> Cell:
        return state.figures[self.target].at

    def own_objection(self, state: State, member: Figure) -> str | None:
        target = state.figures.get(self.target)
        if target is None or target.is_crew or target.fate == "dead" or not sees(state, member, target):
            return f"{member.sheet.name} sees no hostile {self.target}"
        if self.weapon != FISTS and (objection := _wield_objection(state, member, self.weapon)):
            return objection
        return self.attack_objection(state, member, target)

    def attack_objection(self, state: State, member: Figure, target: Figure) -> str | None:
        raise NotImplementedError

    def as_used(self, state: State) -> Weapon:
        return state.catalogue.weapons[self.weapon]

    def ambushes(self, state: State) -> list[Figure]:
        return [sleeper for sleeper in known_sleepers(state) if sleeper.id == self.target]

    def deals_most(self, state: State) -> bool:
        return bool(self.ambushes(state)) or combat.is_defenceless(state.figures[self.target])

    def check(self, state: State) -> Check:
        return ranged_check(state, state.figures[self.who], self.as_used(state), self.focus(state))


class Fire(Attack, frozen=True):
    verb = "fire"
    reach = WIDTH

    @classmethod
    def suits(cls, state: State, member: Figure) -> list[str]:
        guns = {key: weapon for key, weapon in held_weapons(state, member).items() if weapon.range}
        return sorted(guns, key=lambda key: -guns[key].mean_damage)

    def attack_objection(self, state: State, member: Figure, target: Figure) -> str | None:
        weapon = self.as_used(state)
        if not weapon.range:
            return f"the {weapon.name} is no gun"
        if fault := _gun_fault(weapon, readiest(member, self.weapon)):
            return f"the {weapon.name} is {fault}"
        return combat.shot_objection(state, member, weapon, target.at)

    def resolve(self, turn: Turn) -> None:
        combat.fire(turn, self.who, self.target, readiest(turn[self.who], self.weapon))


class Strike(Attack, frozen=True):
    verb = "hit"
    reach = combat.REACH

    @classmethod
    def suits(cls, state: State, member: Figure) -> list[str]:
        return combat.melee_weapons(state, member)

    def as_used(self, state: State) -> Weapon:
        return combat.in_melee(state, self.weapon)

    def attack_objection(self, state: State, member: Figure, target: Figure) -> str | None:
        if "thrown" in state.catalogue.weapons[self.weapon].keywords:
            return "that is for lobbing"
        return None if combat.can_strike(state, member, target, self.as_used(state)) else "it is out of reach"

    def check(self, state: State) -> Check:
        return melee_check(state, state.figures[self.who], self.as_used(state), state.figures[self.target])

    def resolve(self, turn: Turn) -> None:
        combat.strike(turn, self.who, self.target, self.weapon)


class Throw(Attack, frozen=True):
    """Throws a melee weapon, which lands by its target."""

    verb = "throw"
    reach = combat.THROW_RANGE

    @classmethod
    def suits(cls, state: State, member: Figure) -> list[str]:
        return [key for key, weapon in held_weapons(state, member).items() if weapon.is_melee]

    def attack_objection(self, state: State, member: Figure, target: Figure) -> str | None:
        if self.weapon not in self.suits(state, member):
            return "only a melee weapon is thrown at someone"
        return combat.shot_objection(state, member, self.as_used(state), target.at)

    def resolve(self, turn: Turn) -> None:
        combat.throw_weapon(turn, self.who, self.target, readiest(turn[self.who], self.weapon))


class Lob(AtCell, frozen=True):
    """Throws a grenade, bomb or charge at a cell."""

    verb = "lob"
    reach = combat.THROW_RANGE
    weapon: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        bombs = _bombs(state, member)
        targets = [hostile for hostile in visible_hostiles(state) if hostile.is_up] if bombs else []
        return (cls(member.id, target.at, key) for key in bombs for target in targets)

    @classmethod
    def to_aim(cls, state: State, member: Figure) -> Iterator[Self]:
        bombs = [] if engaged_with(state, member) else _bombs(state, member)
        return (cls(member.id, member.at, key) for key in bombs)

    def own_objection(self, state: State, member: Figure) -> str | None:
        if objection := _wield_objection(state, member, self.weapon):
            return objection
        weapon = state.catalogue.weapons[self.weapon]
        if "thrown" not in weapon.keywords:
            return f"the {weapon.name} is not for lobbing"
        if self.at not in steps(state.wreck.tiles):
            return "there is no deck there"
        return combat.shot_objection(state, member, weapon, self.at)

    def check(self, state: State) -> Check:
        return ranged_check(state, state.figures[self.who], state.catalogue.weapons[self.weapon], self.at)

    def caught(self, state: State) -> list[Figure]:
        """Who is in its blast. Smoke harms nobody, and there is time to walk away from a charge."""
        weapon = state.catalogue.weapons[self.weapon]
        area = [] if {"smoke", "timed"} & set(weapon.keywords) else combat.blast_area(state, self.at, weapon)
        return [figure for figure in state.figures.values() if figure.at in area and figure.fate != "dead"]

    def ambushes(self, state: State) -> list[Figure]:
        return [sleeper for sleeper in known_sleepers(state) if sleeper in self.caught(state)]

    def resolve(self, turn: Turn) -> None:
        combat.lob(turn, self.who, self.at, readiest(turn[self.who], self.weapon))


class Place(AtCell, frozen=True):
    """Sets a timed charge by hand, on or beside the member's cell. It takes no test."""

    verb = "place"
    weapon: str

    @classmethod
    def to_aim(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, member.at, key) for key in _bombs(state, member, "timed"))

    def own_objection(self, state: State, member: Figure) -> str | None:
        if self.weapon not in _bombs(state, member, "timed"):
            return f"{member.sheet.name} has no timed charge {self.weapon!r}"
        if self.at not in steps(state.wreck.tiles):
            return "there is no deck there"
        return None if touches(state, member.at, self.at) else "it is not within reach"

    def resolve(self, turn: Turn) -> None:
        turn.lose(self.who, readiest(turn[self.who], self.weapon), "used up")
        combat.set_charge(turn, self.who, self.at, self.weapon)


class Counters(Order, frozen=True):
    """Stop hitting back in melee, or start again. A counter-attack can fumble."""

    verb = "counters"
    cost = "free"

    def resolve(self, turn: Turn) -> None:
        turn.emit(ev.ChoseCounters(self.who, not turn[self.who].counters))


class _ForGun(Order, frozen=True):
    weapon: str

    @classmethod
    def candidates(cls, state: State, member: Figure) -> Iterator[Self]:
        return (cls(member.id, key) for key, weapon in held_weapons(state, member).items() if weapon.range)


class Reload(_ForGun, frozen=True):
    verb = "reload"

    def _gun(self, member: Figure) -> Item:
        """The gun to reload: of two alike, the emptier."""
        return min((item for item in member.sheet.gear if item.key == self.weapon), key=lambda i: i.left)

    def own_objection(self, state: State, member: Figure) -> str | None:
        if objection := _wield_objection(state, member, self.weapon):
            return objection
        weapon = state.catalogue.weapons[self.weapon]
        if not weapon.shots:
            return f"the {weapon.name} takes no ammunition"
        if self._gun(member).left >= weapon.shots:
            return "it is full"
        if member.sheet.item(RELOAD + self.weapon) is None:
            return f"{member.sheet.name} has no reload for it"
        return "reloading takes the move as well" if state.activation_of(self.who).moved else None

    def resolve(self, turn: Turn) -> None:
        gun, ammo = self._gun(turn[self.who]), turn[self.who].sheet.item(RELOAD + self.weapon)
        assert ammo is not None
        shots = turn.state.catalogue.weapons[self.weapon].shots - gun.left
        if ammo.left:  # A pack that counts its shots keeps those that are not needed.
            shots = min(shots, ammo.left)
            turn.use(self.who, ammo, shots)
        else:
            turn.lose(self.who, ammo, "used up")
        turn.emit(ev.Changed(self.who, gun, replace(gun, left=gun.left + shots), "reloaded"))


class Unjam(_ForGun, frozen=True):
    verb = "unjam"
    test = ("AGI", "clear jam")

    def _gun(self, member: Figure) -> Item:
        """The gun to clear: of two alike, the jammed one."""
        return max((item for item in member.sheet.gear if item.key == self.weapon), key=lambda i: i.jammed)

    def own_objection(self, state: State, member: Figure) -> str | None:
        return _wield_objection(state, member, self.weapon) or (
            None if self._gun(member).jammed else "it is not jammed"
        )

    def resolve(self, turn: Turn) -> None:
        gun, outcome = self._gun(turn[self.who]), self.roll(turn)
        if passed(outcome):
            turn.emit(ev.Changed(self.who, gun, replace(gun, jammed=False), "cleared"))
        elif outcome == "fumble":
            turn.lose(self.who, gun, "destroyed")
