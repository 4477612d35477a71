"""Every piece in the box, explained. Entries are written from the numbers, so a new card explains itself."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import asdict

from tui_salvage.engine import Components, combat, pieces
from tui_salvage.engine.board import SITES, Cell, Node
from tui_salvage.engine.components import Find, Mob, assemble
from tui_salvage.engine.effects import Situation
from tui_salvage.engine.odds import hit_odds
from tui_salvage.engine.pieces import Dice, Die, Scrap
from tui_salvage.printable import printable
from tui_salvage.words.match.cards import mob_effects, mod_effects, mod_rules, mod_text
from tui_salvage.words.match.names import mob_name, mod_name
from tui_salvage.words.names import counted, sentence

Kind = Literal["mod", "mob", "die", "scrap", "other"]

LONGEST_RULE = 300


class Entry(NamedTuple):
    """`key` tells pieces of one kind apart: a card's key, a die's sides, a material or a cell's colour."""

    kind: Kind
    key: str
    name: str
    summary: str
    rule: str
    flavour: str = ""


def _sentences(*parts: str) -> str:
    return " ".join(f"{sentence(part)}." for part in parts if part)


def _scores(points: int) -> str:
    return f"scores {counted(points, 'point')}"


def mod_entry(components: Components, key: str) -> Entry:
    mod = components.mods[key]
    scores = f"the card itself {_scores(mod.points)}"
    rule = _sentences(*mod_rules(mod), scores)
    if len(rule) > LONGEST_RULE:
        rule = _sentences(mod_text(mod), scores)
    summary = ", ".join([*mod_effects(mod), counted(mod.points, "point")])
    return Entry("mod", key, mod_name(components, key), summary, rule, printable(mod.flavour))


def mob_entry(components: Components, key: str) -> Entry:
    mob = components.mobs[key]
    effects = mob_effects(mob)
    rule = _sentences(
        f"a {mob.rank} mob that falls after {counted(mob.hits, 'hit')}",
        f"a total of {mob.threat} or more hits",
        f"a miss costs {combat.MISS_COST} HP and the loaded dice",
        *effects,
    )
    summary = ", ".join([f"threat {mob.threat}", counted(mob.hits, "hit"), *effects])
    return Entry("mob", key, mob_name(components, key), summary, rule, printable(mob.flavour))


def die_entry(components: Components, die: Die) -> Entry:
    points = components.die_points.of([die])
    owners = {die: seat for seat, dice in asdict(components.starting_dice).items() for die in dice}
    rule = _sentences(
        f"ammunition: load it to add 1 to {die} to your total",
        "if you miss or lose the clash, it is spent and goes to the supply",
        f"it {_scores(points)} while banked",
        f"the {owners[die]} player starts with it" if die in owners else "",
    )
    summary = f"{counted(points, 'point')}, throws 1 to {die}"
    return Entry("die", str(die), f"d{die} {pieces.WEAPONS[die]}", summary, rule)


def _scrap_entry(components: Components, material: Scrap) -> Entry:
    points, chips = components.scrap_points.of([material]), counted(pieces.CHIPS.count(material), "chip")
    rule = _sentences(
        f"a chip {_scores(points)} once you bank it by closing a run",
        "until then it is haul, which you drop if you collapse or lose a clash",
        f"the box has {chips} of {material}",
        "by a house rule, a banked chip goes back to be seeded again, and still scores"
        if components.chips_return
        else "a banked chip is never seeded again",
    )
    gist = f"{counted(points, 'point')}, {chips}"
    return Entry("scrap", material, f"{sentence(material)} scrap", gist, rule)


def _cell_entry(components: Components, site: Node, cell: Cell) -> Entry:
    rule = _sentences(
        f"a fusion cell, which starts on the wreck site {site}",
        f"hold all {len(SITES)} at once and you win",
        f"it {_scores(components.cell_points)} at the count",
        "it is never banked: a lost clash hands your newest cell to the rival, and a collapse sends it back",
    )
    summary = f"{counted(components.cell_points, 'point')}, starts on {site}"
    return Entry("other", cell, f"{sentence(cell)} cell", summary, rule)


def placed(find: Find) -> str:
    parts = (
        find.mob and f"{find.mob} mob",
        find.scrap and f"{find.scrap} scrap",
        find.die and f"{find.die} die",
    )
    return ", ".join(part for part in parts if part) or "nothing"


def _deciders(components: Components) -> list[Entry]:
    """The dice and the coin that belong to nobody."""
    finds = (f"{face}: {placed(find)}" for face, find in enumerate(components.node_die, start=1))
    materials = (f"{face}: {material}" for face, material in enumerate(pieces.MATERIALS, start=1))
    node = "Says what appears on a field node, at the start and at each reseed."
    scrap = "Gives a new scrap chip its material, or the next cheaper one if that has run out."
    coin = _sentences(
        "by a house rule, you may flip it at a mob even while you hold dice"
        if components.coin_any_time
        else "against a mob, it is only for a mecha with no dice",
        f"if your bonuses alone do not reach a mob's threat, you need {combat.FLIPS_AT_MOB} circles"
        f" in {combat.FLIPS_AT_MOB} flips",
        "if neither side of a clash loads a die, a circle wins for the attacker",
    )
    return [
        Entry("other", "node-die", "Node die", "seeds the field nodes", "\n".join([node, *finds])),
        Entry(
            "other", "material-die", "Material die", "picks a chip's material", "\n".join([scrap, *materials])
        ),
        Entry("other", "coin", "Coin", "decides a throw with no dice", coin),
    ]


def catalogue(components: Components) -> list[Entry]:
    return [
        *(mod_entry(components, key) for key in components.mods),
        *(mob_entry(components, key) for key in components.mobs),
        *(die_entry(components, die) for die in pieces.DICE),
        *(_scrap_entry(components, material) for material in pieces.MATERIALS),
        *(_cell_entry(components, site, cell) for site, cell in SITES.items()),
        *_deciders(components),
    ]


def starting_odds(components: Components, entry: Entry) -> list[tuple[str, float]]:
    """The chance that a mecha with no mods hits: a mob with each die, or with a die each mob."""
    rig = assemble(components.start, ())

    def chance(load: Dice, mob: Mob) -> float:
        fresh = Situation(hp=rig.max_hp, fuel=rig.max_fuel, rank=mob.rank, first_throw=True)
        script = combat.script(rig, mob, "fight")
        return hit_odds(combat.throw_of(script, rig.strength, "fight", fresh, load), mob)

    if entry.kind == "mob":
        return [(f"d{die}", chance((die,), components.mobs[entry.key])) for die in pieces.DICE]
    if entry.kind == "die":
        load = tuple(die for die in pieces.DICE if str(die) == entry.key)
        return [(mob_name(components, key), chance(load, mob)) for key, mob in components.mobs.items()]
    return []


def _folded(text: str) -> str:
    """Without case or accents."""
    return "".join(
        char for char in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(char)
    )


def search(entries: Iterable[Entry], query: str) -> Sequence[Entry]:
    """The entries that have every word: first by name, then by summary, then anywhere in the rule."""
    words = _folded(query).split()
    found: list[list[Entry]] = [[], [], []]
    for entry in entries:
        text = ""
        for group, part in zip(found, (entry.name, entry.summary, entry.rule), strict=True):
            text += f" {_folded(part)}"
            if all(word in text for word in words):
                group.append(entry)
                break
    return [entry for group in found for entry in group]
