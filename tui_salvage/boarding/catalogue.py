"""What figures are made of: the tables of gear, classes, traits and hostiles, and character sheets."""

from collections import Counter
from collections.abc import Mapping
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
    "flanks", "heavy_sleeper", "howls", "patrols", "shielded", "swarms",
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
    """A thing to carry. What has no `cost` is not for sale. `uses` is 0 for what never runs out."""

    cost: int | None = None
    slots: Small = 1
    uses: Small = 0


class Weapon(Goods, frozen=True, kw_only=True):
    """A weapon. `range` is 0 in melee, `shots` 0 if it needs no ammunition, and `burst` is its AF.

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
    """A member's class. A crew has between `least` and `most` of it."""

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
        priced = {key: weapon for key, weapon in self.weapons.items() if weapon.cost is not None}
        return [key for key, weapon in priced.items() if ("thrown" in weapon.keywords) == thrown]


BASE = 5
"""HP, Move, Stress limit and slots are each this plus a stat."""
MOST_ENGINEERING = 5


class Item(Struct, frozen=True, omit_defaults=True):
    """One piece of gear, with the shots or uses that are `left`.

    What is `issued` takes no slot, and what is `found` is from this job. What is `gratis` came from an
    Expense or a Fabricator, and fetches nothing in a campaign's shop.
    """

    key: str
    left: int = 0
    jammed: bool = False
    issued: bool = False
    found: bool = False
    gratis: bool = False

    @property
    def is_lent(self) -> bool:
        """Whether it was issued for this job alone."""
        return self.issued and self.found


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A character. `role` is a class or a type of hostile; `stats` are the raw STR, PRE, TGH and AGI."""

    name: str
    role: str
    hp: int
    stats: tuple[int, int, int, int] = (0, 0, 0, 0)
    skills: tuple[str, ...] = ()
    flaw: str | None = None
    suit: str | None = None
    gear: tuple[Item, ...] = ()
    injuries: tuple[str, ...] = ()
    stress: int = 0
    debt: int = 0

    def item(self, key: str) -> Item | None:
        return next((item for item in self.gear if item.key == key), None)


class Profile(Struct, frozen=True):
    """A sheet with its class, skills, flaw, suit, gear and injuries added up."""

    effects: Counter[Effect]
    stats: Mapping[Stat, int]
    max_hp: int
    move: int
    stress_limit: int
    slots: int
    free_slots: int
    engineering: int

    @property
    def feels_stress(self) -> bool:
        return not self.effects["android"]


def profile(catalogue: Catalogue, sheet: Sheet) -> Profile:
    breed = catalogue.hostiles.get(sheet.role)
    entries: list[Entry] = [
        breed or catalogue.classes[sheet.role],
        *(catalogue.skills[key] for key in sheet.skills),
        *(catalogue.injuries[key] for key in sheet.injuries),
        *([catalogue.flaws[sheet.flaw]] if sheet.flaw else []),
        *([catalogue.suits[sheet.suit]] if sheet.suit else []),
        # A second pair of goggles does not help.
        *(catalogue.goods(key) for key in {item.key for item in sheet.gear}),
    ]
    effects: Counter[Effect] = Counter()
    for entry in entries:
        if entry.effects:
            effects.update(entry.effects)
    stats = {stat: base + effects[stat] for stat, base in zip(STATS, sheet.stats, strict=True)}
    slots = max(0, BASE + stats["STR"] + effects["slots"])
    return Profile(
        effects=effects,
        stats=stats,
        max_hp=breed.hp if breed else max(1, BASE + stats["TGH"] + effects["hp"]),
        move=breed.move if breed else max(1, BASE + stats["AGI"] + effects["move"]),
        stress_limit=max(0, BASE + stats["PRE"] + effects["stress_limit"]),
        slots=slots,
        free_slots=slots - sum(slots_for(catalogue, item, effects) for item in sheet.gear),
        engineering=min(MOST_ENGINEERING, effects["engineering"]),
    )


def credit(catalogue: Catalogue, sheet: Sheet) -> int:
    """How much more a member may borrow."""
    return max(0, catalogue.classes[sheet.role].debt_cap - sheet.debt)


def belongs_to_job(catalogue: Catalogue, item: Item) -> bool:
    """Whether an item is the job's goal, which takes no slot, or was lent for the job."""
    return item.is_lent or not catalogue.goods(item.key).slots


def skills_to_learn(catalogue: Catalogue, sheet: Sheet) -> list[str]:
    can_rank_up = profile(catalogue, sheet).engineering < MOST_ENGINEERING
    return [
        key
        for key, skill in catalogue.skills.items()
        if (can_rank_up if "engineering" in skill.effects else key not in sheet.skills)
    ]


def burdens(sheet: Sheet, numbers: Profile) -> list[tuple[str, int]]:
    """What weighs on every test of theirs, wherever it is rolled."""
    injury = numbers.effects["tests"] + numbers.effects["rolls"]
    return [("Stress", min(0, numbers.stress_limit - sheet.stress)), ("injury", injury)]


def slots_for(catalogue: Catalogue, item: Item, carrier: Counter[Effect]) -> int:
    weapon = catalogue.weapons.get(item.key)
    keywords = weapon.keywords if weapon else ()
    if item.issued or "mode" in keywords or (item.key.startswith(RELOAD) and carrier["ammo_pouches"]):
        return 0
    return 2 if "two-handed" in keywords else catalogue.goods(item.key).slots


def fits(catalogue: Catalogue, item: Item, carrier: Profile) -> bool:
    return slots_for(catalogue, item, carrier.effects) <= max(0, carrier.free_slots)


def new_items(catalogue: Catalogue, key: str, issued: bool = False, found: bool = False) -> tuple[Item, ...]:
    """A new thing, loaded. A weapon with two modes is an item for each, and they stay together."""
    weapon = catalogue.weapons.get(key)
    if weapon is None:
        return (Item(key, catalogue.goods(key).uses, issued=issued, found=found),)
    modes = (key, weapon.other_mode) if weapon.other_mode else (key,)
    return tuple(Item(mode, catalogue.weapons[mode].shots, issued=issued, found=found) for mode in modes)


def hostile_sheet(catalogue: Catalogue, role: str) -> Sheet:
    breed = catalogue.hostiles[role]
    return Sheet(name=breed.name, role=role, hp=breed.hp, gear=new_items(catalogue, breed.weapon, found=True))


def with_other_mode(catalogue: Catalogue, item: Item, among: tuple[Item, ...]) -> tuple[Item, ...]:
    weapon = catalogue.weapons.get(item.key)
    other = next((each for each in among if weapon and each.key == weapon.other_mode), None)
    return (item, other) if other else (item,)
