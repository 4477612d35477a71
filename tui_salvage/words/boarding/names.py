"""What the people and things of a job are called."""

from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Catalogue, Item, Weapon
from tui_salvage.boarding.checks import BULKY, BULKY_STRENGTH
from tui_salvage.boarding.combat import FUSE_ROUNDS, REACH, SMOKE_ROUNDS, THROW_RANGE, blast_radius
from tui_salvage.boarding.dice import Check, Purpose
from tui_salvage.boarding.sight import shield_faces, visible_hostiles
from tui_salvage.boarding.state import Figure, Roll, State
from tui_salvage.boarding.wreck import heading
from tui_salvage.printable import printable
from tui_salvage.words.names import counted

STAT_NOTES = {
    "STR": "Slots, dragging and heavy weapons.",
    "PRE": "Shooting, hacking, looting, Stress.",
    "TGH": "HP and Death Saves.",
    "AGI": "Move, jumping and blades.",
}


def figure_name(figure: Figure) -> str:
    """A figure's name, such as Juno or Scavenger a."""
    return printable(figure.sheet.name) + ("" if figure.is_crew else f" {figure.id}")


def name_of(state: State, who: str) -> str:
    return figure_name(state.figures[who]) if who in state.figures else f"The {printable(who)}"


def name_if_seen(state: State, who: str) -> str:
    """A figure's name, unless it is a hostile that the crew cannot see."""
    figure = state.figures[who]
    return figure_name(figure) if figure.is_crew or figure in visible_hostiles(state) else "an unseen hostile"


def shield(hostile: Figure) -> str:
    """The way that a hostile's shield faces, such as `NW`, if it has one up."""
    facing = shield_faces(hostile)
    dx, dy = (0, 0) if facing is None else heading(hostile.at, facing)
    return ("N", "", "S")[dy + 1] + ("W", "", "E")[dx + 1]


def purpose_name(roll: Roll) -> str:
    """What a roll was for, as the player reads it."""
    plainer = {Purpose.STRIKE: "melee", Purpose.FIRE: "shot", "hold on": "grip against the suction"}
    return plainer.get(roll.purpose, printable(roll.purpose))


def pack_name(catalogue: Catalogue, pack: list[str]) -> str:
    """A pack's name, such as Brute, Crawler pair or Crawler pack of 3."""
    size = {1: "", 2: " pair"}.get(len(pack), f" pack of {len(pack)}")
    return printable(catalogue.hostiles[pack[0]].name) + size


def goods_name(catalogue: Catalogue, key: str) -> str:
    return printable(catalogue.goods(key).name)


def item_name(catalogue: Catalogue, item: Item) -> str:
    """An item's name, with its shots or uses left."""
    weapon = catalogue.weapons.get(item.key)
    left = f" {item.left}/{weapon.shots}" if weapon and weapon.shots else f" x{item.left}" * (item.left > 1)
    return goods_name(catalogue, item.key) + (" (jammed)" if item.jammed else left)


def find_name(find: str) -> str:
    """The name of a find, such as `salvage:metal`, `credits:40`, `mod:twin-feed` or `part:shields`."""
    kind, _, name = printable(find).partition(":")
    if kind == "credits":
        return f"{name}cr"
    if kind == "mod":
        return f"{name.replace('-', ' ').title()} (a mecha mod)"
    return f"{name} {kind.replace('part', 'part for a mecha')}"


def dice_text(sides: int, bonus: int) -> str:
    return f"d{sides}" + f"{bonus:+}" * bool(bonus)


def damage_text(weapon: Weapon, modifier: int = 0) -> str:
    sides, bonus = weapon.damage
    return dice_text(sides, bonus + modifier) if sides else f"{bonus} HP" if bonus else "no damage"


def weapon_as_used(catalogue: Catalogue, key: str) -> str:
    """What a blow is struck with. A gun is only a club."""
    return goods_name(catalogue, key) if catalogue.weapons[key].is_melee else "gun butt"


def weapon_text(weapon: Weapon) -> str:
    facts = [damage_text(weapon), weapon.stat, *([f"range {weapon.range}"] * bool(weapon.range))]
    facts += [counted(weapon.shots, "shot")] * bool(weapon.shots) + [f"AF{weapon.burst}"] * (weapon.burst > 1)
    facts += [word.upper() if len(word) < 4 and word != "jam" else word for word in weapon.keywords]
    facts += [f"criticals: {weapon.on_critical}"] * bool(weapon.on_critical)
    facts += ["two modes"] * bool(weapon.other_mode)
    return ", ".join(facts + ["welds"] * ("welder" in weapon.effects))


_SUIT_TRICKS = {
    "self_seals": "seals its first breach",
    "ammo_pouches": "reloads take no slot",
    "fireproof": "cannot burn",
    "leaky": "starts breached on a 1 in 20",
}


def goods_text(catalogue: Catalogue, key: str) -> str:
    """What a weapon, suit or item does."""
    goods = catalogue.goods(key)
    if isinstance(goods, Weapon):
        return weapon_text(goods)
    if key not in catalogue.suits:
        return printable(goods.text) or (f"A pack of {goods.uses} shots." if goods.uses else "One reload.")
    effects = goods.effects
    armour, slots, oxygen = effects.get("armour", 0), effects.get("slots", 0), effects.get("oxygen", 0)
    numbers = f"armour {armour}, {slots:+} {'slot' if abs(slots) == 1 else 'slots'}, oxygen {oxygen}"
    return ", ".join([numbers, *(text for trick, text in _SUIT_TRICKS.items() if trick in effects)])


_KEYWORDS = {
    "ap": "ignores armour",
    "bleeding": "the target bleeds 1 HP a round",
    "breach": "in space, a miss may hole the hull",
    "bulky": f"{BULKY} without STR {BULKY_STRENGTH}",
    "burn": "the target may burn, for 1 HP a round",
    "cruel": "always deals at least 1",
    "devastating": "a 20 kills",
    "explode": "blows up on a fumble",
    "glue": "sticks those who fail an AGI test",
    "hud": "+1 with a HUD",
    "jam": "jams on a fumble",
    "reach": f"hits from {REACH} cells, and draws no counter",
    "smoke": f"blocks sight for {SMOKE_ROUNDS} rounds",
    "stun": "the target may lose a turn",
    "thrown": f"thrown once, up to {THROW_RANGE} cells",
    "timed": f"goes off {FUSE_ROUNDS} rounds later, and opens doors",
    "two-handed": "takes 2 slots",
}


def goods_in_full(catalogue: Catalogue, key: str) -> str:
    """What a weapon, suit or item does, with a weapon's keywords spelt out."""
    weapon = catalogue.goods(key)
    if not isinstance(weapon, Weapon):
        return goods_text(catalogue, key)
    meanings = [f"best of {weapon.burst} dice, but any 1 fumbles"] * (weapon.burst > 1)
    meanings += ["covers {0} by {0} cells".format(2 * blast_radius(weapon) + 1)] * (
        "thrown" in weapon.keywords
    )
    meanings += [_KEYWORDS[keyword] for keyword in weapon.keywords if keyword in _KEYWORDS]
    return "; ".join([weapon_text(replace(weapon, keywords=(), burst=1)), *meanings])


def check_text(check: Check) -> str:
    """A test in short, such as `d20 +3 PRE -3 cover, needs 12`."""
    dice = "best of " * (check.sides == 20 and check.dice > 1) + f"{check.dice}d{check.sides}"
    parts = [dice.removeprefix("1"), *(f"{by:+} {why}" for why, by in check.modifiers)]
    return f"{' '.join(parts)}, needs {check.target}"


def shelves(catalogue: Catalogue) -> dict[str, list[str]]:
    weapons = catalogue.weapons_for_sale(thrown=False)
    return {
        "Suits": list(catalogue.suits),
        "Guns": [key for key in weapons if not catalogue.weapons[key].is_melee],
        "Melee": [key for key in weapons if catalogue.weapons[key].is_melee],
        "Bombs": catalogue.weapons_for_sale(thrown=True),
        "Items": catalogue.items_for_sale(),
        "Reloads": catalogue.reloads(),
    }
