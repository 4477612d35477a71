"""The cards and track lengths: what a components file holds, and what mods add up to."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from tui_salvage.engine.pieces import HITS, MOD_SLOTS, MODS_DRAWN, Rank

# The bounds keep the odds tables and the cards small, whatever a file's or a save's components say.
MOST_CARDS = 200
LONGEST_NAME = 40
LONGEST_FLAVOUR = 200

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Flavour = Annotated[str, Meta(max_length=LONGEST_FLAVOUR)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Stat = Annotated[int, Meta(ge=1, le=20)]
UpTo20 = Annotated[int, Meta(ge=0, le=20)]
Key = Annotated[str, Meta(pattern=r"\A[^\sA-Z]+\Z", max_length=LONGEST_NAME)]
"""A card's name in notation, so one word with no capitals."""


class _Printed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Mod(_Printed, frozen=True):
    points: Bonus = 0
    power: Bonus = 0
    fuel: Bonus = 0
    # The work of foreseeing a fight grows with maximum HP.
    hp: Annotated[int, Meta(ge=-20, le=10)] = 0
    vs_mob: Bonus = 0
    attack: Bonus = 0
    defend: Bonus = 0
    reroll_up_to: UpTo20 = 0
    extra_die: UpTo20 = 0
    rethrow: bool = False
    keep_die: bool = False
    cradle: bool = False
    name: Name = ""
    flavour: Flavour = ""


MOD_EFFECTS = tuple(field for field in Mod.__struct_fields__ if field not in ("points", "name", "flavour"))


class Effect(_Printed, frozen=True):
    """What a mob does to a mecha's FUEL and HP."""

    fuel: Bonus = 0
    hp: Bonus = 0


class Mob(_Printed, frozen=True, cache_hash=True):
    rank: Rank
    threat: Annotated[int, Meta(ge=1, le=99)]
    on_engage: Effect | None = None
    on_miss: Effect | None = None
    on_win: Effect | None = None
    name: Name = ""
    flavour: Flavour = ""

    def __post_init__(self) -> None:
        # A fight must end, and each miss brings that nearer.
        if self.on_miss and self.on_miss.hp > 0:
            raise ValueError("on_miss cannot heal; set its hp to 0 or less")

    @property
    def hits(self) -> int:
        return HITS[self.rank]


def card_name(key: str, card: Mod | Mob) -> str:
    return card.name or key.replace("-", " ").title()


class Chassis(Struct, frozen=True, cache_hash=True, kw_only=True, forbid_unknown_fields=True):
    """A mecha's starting values, before any mod."""

    fuel: Stat = 6
    hp: Stat = 4
    power: Stat = 1
    strength: UpTo20 = 2


class Components(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rounds: Annotated[int, Meta(ge=1, le=99)]
    base_track: Annotated[int, Meta(ge=1, le=9)]
    power_points: UpTo20
    coin_any_time: bool = False
    """A house rule: a mecha may flip the coin at a mob even while it holds dice."""
    chips_return: bool = False
    """A house rule: a banked chip scores, and goes back to be seeded again."""
    start: Chassis = Chassis()
    mods: Annotated[dict[Key, Mod], Meta(max_length=MOST_CARDS)]
    mobs: Annotated[dict[Key, Mob], Meta(max_length=MOST_CARDS)]


class Refit(_Printed, frozen=True, cache_hash=True):
    """How one mecha starts a match unlike the box's. The empty refit changes nothing.

    The first four are added to the chassis. Whatever mods come, the maximums stay at their `least` or above.
    """

    fuel: Bonus = 0
    hp: Bonus = 0
    power: Bonus = 0
    strength: Bonus = 0
    least_fuel: Stat = 1
    least_hp: Stat = 1
    mods: Annotated[tuple[Key, ...], Meta(max_length=MOD_SLOTS)] = ()
    base_damage: UpTo20 = 0
    draws: Annotated[int, Meta(ge=1, le=MODS_DRAWN)] = MODS_DRAWN


STOCK = Refit()


class Rig(Struct, frozen=True, cache_hash=True):
    """A chassis with its mods installed: every number and trick that the mecha plays with."""

    power: int
    max_fuel: int
    max_hp: int
    strength: int
    vs_mob: int
    attack: int
    defend: int
    reroll_up_to: int
    extra_dice: tuple[int, ...]
    rethrow: bool
    keep_die: bool
    cradle: bool
    points: int


def assemble(chassis: Chassis, mods: Iterable[Mod], refit: Refit = STOCK) -> Rig:
    power, fuel, hp = chassis.power + refit.power, chassis.fuel + refit.fuel, chassis.hp + refit.hp
    vs_mob = attack = defend = reroll_up_to = points = 0
    rethrow = keep_die = cradle = False
    extra_dice = []
    for mod in mods:
        power += mod.power
        fuel += mod.fuel
        hp += mod.hp
        vs_mob += mod.vs_mob
        attack += mod.attack
        defend += mod.defend
        points += mod.points
        rethrow |= mod.rethrow
        keep_die |= mod.keep_die
        cradle |= mod.cradle
        if mod.reroll_up_to > reroll_up_to:
            reroll_up_to = mod.reroll_up_to
        if mod.extra_die:
            extra_dice.append(mod.extra_die)
    return Rig(
        power=max(1, power),
        max_fuel=max(refit.least_fuel, fuel),
        max_hp=max(refit.least_hp, hp),
        strength=max(0, chassis.strength + refit.strength),
        vs_mob=vs_mob,
        attack=attack,
        defend=defend,
        reroll_up_to=reroll_up_to,
        extra_dice=tuple(sorted(extra_dice)),
        rethrow=rethrow,
        keep_die=keep_die,
        cradle=cradle,
        points=points,
    )
