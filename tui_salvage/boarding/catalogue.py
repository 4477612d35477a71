"""The tables of a boarding job: gear, classes, skills, flaws, injuries and hostiles."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from tui_salvage.boarding.wreck import Objective

Stat = Literal["STR", "PRE", "TGH", "AGI"]
Status = Literal["bleeding", "burning", "fleeing", "poisoned", "stuck", "stunned"]
Keyword = Literal[
    "ap", "bleeding", "breach", "bulky", "burn", "cruel", "devastating", "explode", "glue", "hud", "jam",
    "mode", "natural", "reach", "smoke", "splash", "stun", "thrown", "timed", "two-handed",
]  # fmt: skip
Effect = Literal[
    # Added to a number
    "STR", "PRE", "TGH", "AGI", "hp", "move", "slots", "stress_limit", "armour", "oxygen", "engineering",
    "rolls", "tests", "agility_tests", "ranged", "melee", "looting", "objective", "healing", "range", "debt",
    "dread", "speaks_android",
    # Had or not
    "ammo_pouches", "android", "charges", "diseased", "doomed", "fabricator", "fireproof", "foam",
    "hidden", "holds_room", "hud", "laden", "leaky", "loses_gear", "medkit", "monster", "one_handed", "patch",
    "phage", "quarantined", "refills", "rises", "scanner", "seeks_cover", "self_seals", "swaps_stats",
    "hacking", "toolkit", "torch", "welder", "zero_g",
    "close_quarters", "first_aid", "hauls", "light_fingers",
    "flanks", "howls", "patrols", "shielded", "swarms",
]  # fmt: skip

STATS: tuple[Stat, ...] = ("STR", "PRE", "TGH", "AGI")
DEEPEST = 30
LARGEST_PACK = 4
Small = Annotated[int, Meta(ge=0, le=30)]
Depth = Annotated[int, Meta(ge=1, le=DEEPEST)]


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    text: str = ""
    effects: dict[Effect, Annotated[int, Meta(ge=-50, le=50)]] = {}


class Goods(Entry, frozen=True, kw_only=True):
    """What has no `cost` is not for sale. `uses` is 0 for what never runs out."""

    cost: int | None = None
    slots: Small = 1
    uses: Small = 0


class Weapon(Goods, frozen=True, kw_only=True):
    """`range` is 0 in melee, `shots` 0 if it needs no ammunition, and `burst` is its AF.

    `pack` is the shots that one reload holds, if that is not just enough to fill the gun.
    """

    damage: tuple[Small, Small]
    stat: Stat
    range: Small = 0
    shots: Small = 0
    ammo_cost: int = 0
    pack: Small = 0
    burst: Annotated[int, Meta(ge=1, le=5)] = 1
    keywords: tuple[Keyword, ...] = ()
    on_critical: Status | None = None
    other_mode: str | None = None

    @property
    def is_melee(self) -> bool:
        return not self.range and "thrown" not in self.keywords

    @property
    def mean_damage(self) -> float:
        sides, bonus = self.damage
        return (sides + 1) / 2 * bool(sides) + bonus


class Role(Entry, frozen=True, kw_only=True):
    """A class. A crew has between `least` and `most` of it."""

    debt_cap: int
    gear: tuple[str, ...] = ()
    choice: tuple[str, ...] = ()
    least: int = 0
    most: int = 4


class Injury(Entry, frozen=True, kw_only=True):
    lasts: Literal["now", "job", "until healed"] = "until healed"

    @property
    def is_lasting(self) -> bool:
        return self.lasts == "until healed"


class Breed(Entry, frozen=True, kw_only=True):
    """A type of hostile: its numbers, its habits (which are `effects`) and the wrecks that hold its pack."""

    hp: Small
    move: Small
    morale: Small
    weapon: str
    glyph: Annotated[str, Meta(pattern=r"\A[A-Z?]\Z")] = "?"
    """Its letter on the map."""
    depths: Annotated[tuple[Depth, ...], Meta(max_length=LARGEST_PACK)] = ()
    """One for each of the pack: the depth from which that one is aboard."""
    objectives: tuple[Objective, ...] = get_args(Objective)
    """The jobs that may have the pack."""
    guards: bool = False
    """Whether the pack starts in the goal's room."""


FISTS, MAKESHIFT = "fists", "makeshift"
RELOAD = "ammo-"
"""A reload's key is this, then its weapon's."""


class Catalogue(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    weapons: dict[str, Weapon]
    suits: dict[str, Goods]
    items: dict[str, Goods]
    classes: dict[str, Role]
    skills: dict[str, Entry]
    flaws: dict[str, Entry]
    injuries: dict[str, Injury]
    hostiles: dict[str, Breed]
    names: tuple[str, ...]

    def goods(self, key: str) -> Goods:
        """A weapon, item, suit or reload. Raises KeyError for anything else."""
        if key.startswith(RELOAD):
            weapon = self.weapons[key.removeprefix(RELOAD)]
            return Goods(name=f"{weapon.name} reload", cost=weapon.ammo_cost, uses=weapon.pack)
        return self.weapons.get(key) or self.items.get(key) or self.suits[key]

    def reloads(self) -> list[str]:
        return [RELOAD + key for key, weapon in self.weapons.items() if weapon.shots]

    def for_sale(self) -> list[str]:
        weapons = [*self.weapons_for_sale(thrown=False), *self.weapons_for_sale(thrown=True)]
        return [*self.suits, *weapons, *self.items_for_sale(), *self.reloads()]

    def items_for_sale(self) -> list[str]:
        return [key for key, item in self.items.items() if item.cost is not None]

    def weapons_for_sale(self, thrown: bool) -> list[str]:
        return [
            key
            for key, weapon in self.weapons.items()
            if weapon.cost is not None and ("thrown" in weapon.keywords) == thrown
        ]
