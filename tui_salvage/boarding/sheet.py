"""A character sheet, and the numbers that follow from it. Hostiles have one too."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from tui_salvage.boarding.catalogue import RELOAD, STATS, Catalogue, Effect, Entry, Stat

BASE = 5
"""HP, Move, Stress limit and slots are each this plus a stat."""
MOST_ENGINEERING = 5


class Item(Struct, frozen=True, omit_defaults=True):
    """`left` counts shots or uses. What is `issued` takes no slot; what is `found` is from this job.

    What is `gratis` came from an Expense or a Fabricator, and fetches nothing in a campaign's shop.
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
    """`role` is a class or a type of hostile, and `stats` are STR, PRE, TGH and AGI before any effect."""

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
    """Whether it is what the job is for, which takes no slot, or what the job lent."""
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
