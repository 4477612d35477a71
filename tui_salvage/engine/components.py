"""The cards and the numbers of a box: what a components file holds, and what mods add up to."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import nlargest
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tui_salvage.engine.effects import AT_A_MOB, Bonus, Effect, Moment, Printed, UpTo20
from tui_salvage.engine.pieces import HITS, MODS_DRAWN, Die, Rank, Scrap

# The bounds keep the odds tables and the cards small, whatever a file's or a save's components say.
MOST_CARDS = 200
MOST_EFFECTS = 4
MOST_SLOTS = 8
MOST_HP_TO_FOLLOW = 24
LONGEST_NAME = 40
LONGEST_FLAVOUR = 200

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Flavour = Annotated[str, Meta(max_length=LONGEST_FLAVOUR)]
Stat = Annotated[int, Meta(ge=1, le=20)]
Key = Annotated[str, Meta(pattern=r"\A[^\sA-Z]+\Z", max_length=LONGEST_NAME)]
"""A card's name in notation, so one word with no capitals."""
Effects = Annotated[tuple[Effect, ...], Meta(max_length=MOST_EFFECTS)]


class Mod(Printed, frozen=True, cache_hash=True):
    """The keys from `vs_mob` to `cradle` are short ways to write the simplest effects."""

    points: Bonus = 0
    power: Bonus = 0
    fuel: Bonus = 0
    # The work of foreseeing a fight grows with maximum HP.
    hp: Annotated[int, Meta(ge=-20, le=10)] = 0
    strength: Bonus = 0
    vs_mob: Bonus = 0
    attack: Bonus = 0
    defend: Bonus = 0
    reroll_up_to: UpTo20 = 0
    extra_die: UpTo20 = 0
    rethrow: bool = False
    keep_die: bool = False
    cradle: bool = False
    effects: Effects = ()
    name: Name = ""
    flavour: Flavour = ""

    def __post_init__(self) -> None:
        _check_weight(self)


class Toll(Printed, frozen=True):
    """A short way to write what a mob does to a mecha's FUEL and HP."""

    fuel: Bonus = 0
    hp: Bonus = 0


class Mob(Printed, frozen=True, cache_hash=True):
    rank: Rank
    threat: Annotated[int, Meta(ge=1, le=99)]
    on_engage: Toll | None = None
    on_miss: Toll | None = None
    on_win: Toll | None = None
    effects: Effects = ()
    name: Name = ""
    flavour: Flavour = ""

    def __post_init__(self) -> None:
        if self.on_miss and self.on_miss.hp > 0:
            raise ValueError("on_miss cannot heal; set its hp to 0 or less")
        for effect in self.effects:
            if not set(effect.moments) <= set(AT_A_MOB):
                raise ValueError(f'a mob cannot act when = "{effect.when}"; use one of {", ".join(AT_A_MOB)}')
        _check_weight(self)

    @property
    def hits(self) -> int:
        return HITS[self.rank]


def _check_weight(card: Mod | Mob) -> None:
    if sum(effect.extra_die > 0 for effect in card.effects) + bool(getattr(card, "extra_die", 0)) > 1:
        raise ValueError("a card may add one extra die; with more, its odds take too long to work out")


@lru_cache(maxsize=1 << 10)
def effects_of(card: Mod | Mob) -> tuple[Effect, ...]:
    """All of a card's effects, with its short keys spelt out."""
    short: Iterable[tuple[str, dict[str, object]]]
    if isinstance(card, Mob):
        tolls = {"engage": card.on_engage, "miss": card.on_miss, "win": card.on_win}
        short = ((when, {"fuel": toll.fuel, "hp": toll.hp}) for when, toll in tolls.items() if toll)
    else:
        short = (
            ("fight", {"add": card.vs_mob}),
            ("attack", {"add": card.attack}),
            ("defend", {"add": card.defend}),
            ("throw", {"reroll_up_to": card.reroll_up_to}),
            ("throw", {"extra_die": card.extra_die}),
            ("fight", {"rethrow": card.rethrow}),
            ("setback", {"keep": card.keep_die and "die"}),
            ("clash_lost", {"keep": card.cradle and "cell"}),
        )
    spelt = (Effect(when=when, **changes) for when, changes in short if any(changes.values()))  # type: ignore[arg-type]
    return (*spelt, *card.effects)


def card_name(key: str, card: Mod | Mob) -> str:
    return card.name or key.replace("-", " ").title()


class Chassis(Struct, frozen=True, cache_hash=True, kw_only=True, forbid_unknown_fields=True):
    """A mecha's starting values, before any mod."""

    fuel: Stat = 6
    hp: Stat = 4
    power: Stat = 1
    strength: UpTo20 = 2


class ScrapPoints(Printed, frozen=True):
    cardboard: UpTo20 = 1
    chipboard: UpTo20 = 2
    wood: UpTo20 = 3
    acrylic: UpTo20 = 4
    metal: UpTo20 = 5
    resin: UpTo20 = 6

    def of(self, scrap: Iterable[Scrap]) -> int:
        return sum([getattr(self, chip) for chip in scrap])


class DiePoints(Printed, frozen=True):
    d4: UpTo20 = 1
    d6: UpTo20 = 1
    d8: UpTo20 = 1
    d10: UpTo20 = 2
    d12: UpTo20 = 2
    d20: UpTo20 = 4

    def of(self, dice: Iterable[Die]) -> int:
        return sum([getattr(self, _DIE_NAMES[die]) for die in dice])


_DIE_NAMES = {int(name[1:]): name for name in DiePoints.__struct_fields__}


class StartingDice(Printed, frozen=True):
    first: Annotated[tuple[Die, ...], Meta(max_length=6)] = (6,)
    second: Annotated[tuple[Die, ...], Meta(max_length=6)] = (8,)

    def __post_init__(self) -> None:
        if len({*self.first, *self.second}) < len(self.first + self.second):
            raise ValueError("the box has one of each die, and one is given out twice")


class Find(Printed, frozen=True):
    """What one face of the node die places."""

    mob: Rank | None = None
    scrap: Annotated[int, Meta(ge=0, le=3)] = 0
    die: Literal["smallest", "biggest"] | None = None


NODE_DIE = (
    Find(),
    Find(scrap=1),
    Find(die="smallest"),
    Find(mob="weak", scrap=1),
    Find(mob="medium", scrap=1, die="biggest"),
    Find(mob="strong", scrap=2, die="biggest"),
)
_Dealt = Annotated[int, Meta(ge=0, le=MOST_CARDS)]


class Deal(Printed, frozen=True):
    """How many mods, and mobs of each rank, one game takes from the cards."""

    mods: _Dealt = 18
    weak: _Dealt = 2
    medium: _Dealt = 3
    strong: _Dealt = 3


class Components(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rounds: Annotated[int, Meta(ge=1, le=99)]
    base_track: Annotated[int, Meta(ge=1, le=9)]
    power_points: UpTo20
    cell_points: UpTo20 = 5
    mod_slots: Annotated[int, Meta(ge=1, le=MOST_SLOTS)] = 6
    coin_any_time: bool = False
    """A house rule: a mecha may flip the coin at a mob even while it holds dice."""
    chips_return: bool = False
    """A house rule: a banked chip scores, and goes back to be seeded again."""
    draft: Annotated[int, Meta(ge=0, le=3)] = 0
    """A house rule: each seat draws and installs so many mods before the first move."""
    start: Chassis = Chassis()
    starting_dice: StartingDice = StartingDice()
    scrap_points: ScrapPoints = ScrapPoints()
    die_points: DiePoints = DiePoints()
    node_die: Annotated[tuple[Find, ...], Meta(min_length=6, max_length=6)] = NODE_DIE
    deal: Deal | None = None
    """With none, every card is in play."""
    mods: Annotated[dict[Key, Mod], Meta(max_length=MOST_CARDS)]
    mobs: Annotated[dict[Key, Mob], Meta(max_length=MOST_CARDS)]

    def __post_init__(self) -> None:
        most_hp = self.start.hp + sum(nlargest(self.mod_slots, [max(0, m.hp) for m in self.mods.values()]))
        if most_hp > MOST_HP_TO_FOLLOW:
            for key, card in (*self.mods.items(), *self.mobs.items()):
                if any(map(_follows_the_tracks, effects_of(card))):
                    raise ValueError(
                        f"the odds of {key} take too long to work out for a mecha with {most_hp} HP;"
                        f" keep the start and the mods to {MOST_HP_TO_FOLLOW} HP in all"
                    )

    @property
    def eqp(self) -> dict[str, int]:
        """Each mod's EQP rating, 0 to 2: which third of the mods it is in, by points and then by name."""
        ranked = sorted(self.mods, key=lambda key: (self.mods[key].points, key))
        return {key: 3 * ranked.index(key) // len(ranked) for key in self.mods}


def _follows_the_tracks(effect: Effect) -> bool:
    """Whether a fight's odds must be worked out afresh for each FUEL and HP."""
    is_in_a_fight = not set(effect.moments).isdisjoint(("fight", "hit", "miss"))
    return is_in_a_fight and bool(
        effect.reads & {"fuel", "hp"} or (effect.reads and (effect.fuel or effect.hp))
    )


class Refit(Printed, frozen=True, cache_hash=True):
    """How one mecha starts a match unlike the box's. The empty refit changes nothing.

    The first four are added to the chassis. Whatever mods come, the maximums stay at their `least` or above.
    """

    fuel: Bonus = 0
    hp: Bonus = 0
    power: Bonus = 0
    strength: Bonus = 0
    least_fuel: Stat = 1
    least_hp: Stat = 1
    mods: Annotated[tuple[Key, ...], Meta(max_length=MOST_SLOTS)] = ()
    base_damage: UpTo20 = 0
    draws: Annotated[int, Meta(ge=1, le=MODS_DRAWN)] = MODS_DRAWN


STOCK = Refit()


class Rig(Struct, frozen=True, cache_hash=True):
    """A chassis with its mods installed: every number and effect that the mecha plays with."""

    power: int
    max_fuel: int
    max_hp: int
    strength: int
    points: int
    effects: tuple[Effect, ...]
    moments: frozenset[Moment]
    """Those at which any of its effects acts."""


def assemble(chassis: Chassis, mods: Iterable[Mod], refit: Refit = STOCK) -> Rig:
    return _assembled(chassis, tuple(mods), refit)


@lru_cache(maxsize=1 << 12)
def _assembled(chassis: Chassis, mods: tuple[Mod, ...], refit: Refit) -> Rig:
    power, fuel, hp = chassis.power + refit.power, chassis.fuel + refit.fuel, chassis.hp + refit.hp
    strength, points = chassis.strength + refit.strength, 0
    effects: tuple[Effect, ...] = ()
    for mod in mods:
        power += mod.power
        fuel += mod.fuel
        hp += mod.hp
        strength += mod.strength
        points += mod.points
        effects += effects_of(mod)
    return Rig(
        power=max(1, power),
        max_fuel=max(refit.least_fuel, fuel),
        max_hp=max(refit.least_hp, hp),
        strength=max(0, strength),
        points=points,
        effects=effects,
        moments=frozenset([moment for effect in effects for moment in effect.moments]),
    )
