"""Card text. It is composed from each card's parts, so it cannot disagree with what the card does."""

from collections.abc import Iterator

from tui_salvage.engine.combat import MISS_COST
from tui_salvage.engine.components import Components, Mob, Mod, effects_of
from tui_salvage.engine.effects import Count, Effect, When
from tui_salvage.words.names import counted, listed

_STATS = {
    "power": ("POW", "POWER", "each POWER lets you load one die against a mob"),
    "fuel": ("FUEL", "FUEL", "that is your maximum, and FUEL pays for moves"),
    "hp": ("HP", "HP", "that is your maximum, and HP pays for misses"),
    "strength": ("str", "strength", "it is added to every throw"),
}
"""For each printed number of a mod: its tag, its name and its meaning."""

_WHEN: dict[When, str] = {
    "throw": "",
    "fight": "against mobs",
    "attack": "attacking",
    "defend": "defending",
    "clash": "in a clash",
    "engage": "as a fight starts",
    "hit": "on a hit",
    "miss": "on a miss",
    "win": "when you beat a mob",
    "break_off": "when you break off",
    "clash_won": "when you win a clash",
    "clash_lost": "when you lose a clash",
    "setback": "when you miss or lose a clash",
    "cell": "when you take a cell from its site",
    "press": "when you press on",
    "raid": "when you raid",
    "close": "when you close a run",
    "collapse": "when you collapse",
    "count": "at the count",
}
_ON_A_MOB: dict[When, str] = {
    "fight": "against it",
    "engage": "as the fight starts",
    "win": "when it falls",
    "break_off": "when you break off from it",
    "collapse": "when you collapse at it",
}
_PIECES = {
    "gain smallest_die": "take the smallest die in the supply",
    "gain biggest_die": "take the biggest die in the supply",
    "gain chip": "take the cheapest chip in the supply",
    "gain rival_chip": "take the rival's best banked chip",
    "gain rival_die": "take the rival's smallest banked die",
    "lose chip": "lose your best unbanked chip",
    "lose die": "lose your smallest unbanked die",
    "lose banked_chip": "lose your best banked chip",
    "lose banked_die": "lose your smallest banked die",
    "lose load": "your spent dice stay on the node",
    "keep die": "keep your smallest losing die",
    "keep cell": "keep your cells",
    "keep hp": "lose no HP",
}
_COUNTS: dict[Count, tuple[str, str]] = {
    "loaded_die": ("{die} loaded", "{dice} loaded"),
    "banked_die": ("{die} banked", "{dice} banked"),
    "rival_die": ("{die} that the rival holds", "{dice} in the rival's hands"),
    "cell": ("cell that you carry", "cells"),
    "rival_cell": ("cell that the rival carries", "cells on the rival"),
    "hp": ("HP", "HP"),
    "fuel": ("FUEL", "FUEL"),
    "wound": ("wound on the mob", "wounds on the mob"),
    "mod": ("mod installed", "mods installed"),
    "chip": ("chip banked", "chips banked"),
    "raid": ("damage on the rival's base", "damage on the rival's base"),
}
"""One of each, and several."""
_TRICKS = {
    "reroll_up_to": "reroll",
    "reroll_lowest": "reroll",
    "die_at_least": "floor",
    "die_at_most": "cap",
    "rival_die_at_most": "jam",
    "rethrow": "rethrow",
    "win_ties": "ties",
    "gain": "loot",
    "lose": "toll",
}
_MEANINGS = {
    "extra_die": "it needs a loaded die, takes no POWER and is never spent",
    "rethrow": "all the dice are thrown again, at no cost",
}


def effect_text(effect: Effect, on_a_mob: bool = False) -> str:
    """Such as '+3 attacking in the enemy half'."""
    when = _ON_A_MOB.get(effect.when, "") if on_a_mob else ""
    when = when or _WHEN[effect.when] or "to any throw" * bool(effect.add)
    conditions = list(_conditions(effect))
    if effect.if_rank and when == "against mobs":
        when, conditions = f"against {effect.if_rank} mobs", conditions[1:]
    is_own_threat = on_a_mob and effect.changes == ["threat"]
    if (
        is_own_threat
        or effect.changes == ["rethrow"]
        or (effect.when, effect.changes) == ("setback", ["keep"])
    ):
        when = when if effect.if_rank else ""  # These changes say when for themselves.
    each = f"for each {_counted(effect, effect.for_each, 0)}" if effect.for_each else ""
    changes = listed([_change(effect, key, on_a_mob) for key in effect.changes])
    return " ".join(filter(None, (changes, when, each, *conditions)))


def _change(effect: Effect, key: str, on_a_mob: bool) -> str:
    value, dice = getattr(effect, key), _dice(effect.dice, "and") or "dice"
    counts = "counts" if len(effect.dice) == 1 else "count"
    at_most = f"{counts} {value} at most" if value else f"{counts} for nothing"
    match key:
        case "fuel" if effect.when == "break_off":
            return f"pay {abs(value)} FUEL {'less' if value > 0 else 'more'}"
        case "fuel" | "hp":
            return f"{value:+} {key.upper()}" + " more" * (key == "hp" and effect.when == "miss")
        case "gain" | "lose" | "keep":
            is_guarded = on_a_mob and value in ("chip", "die") and effect.when in ("engage", "hit", "miss")
            return _PIECES[f"{key} {value}"] + " to its hoard" * (key == "lose" and is_guarded)
    return {
        "add": "{:+}",
        "threat": "threat {:+}",
        "extra_die": "a free d{} joins your dice",
        "reroll_up_to": f"reroll each {_dice(effect.dice, 'or') or 'die'} showing {{}} or less, once",
        "reroll_lowest": "throw your lowest die twice for the better face",
        "die_at_least": f"your {dice} {counts} at least {{}}",
        "die_at_most": f"your {dice} {at_most}",
        "rival_die_at_most": f"the rival's {dice} {at_most}",
        "rethrow": "throw again when dice miss a mob, once",
        "win_ties": "win ties",
        "wounds": f"deal {counted(value or 0, 'more wound')}",
        "mend": "your base mends {} damage",
        "draw": f"draw {counted(value or 0, 'more mod')}",
        "points": counted(value or 0, "point"),
    }[key].format(value)


def _conditions(effect: Effect) -> Iterator[str]:
    if effect.if_rank:
        yield f"if the mob is {effect.if_rank}"
    if effect.if_first_throw:
        yield "on the first throw" if effect.when in ("fight", "throw") else "with the first throw"
    if effect.if_loaded:
        yield f"with the {_dice(effect.if_loaded, 'or')}"
    if effect.if_half:
        yield "in your own half" if effect.if_half == "own" else "in the enemy half"
    for count, key, number in effect.limits:
        amount = {"if_at_least": "at least", "if_at_most": "at most", "if_exactly": "exactly"}[key]
        yield f"with {amount} {number} {_counted(effect, count, number != 1)}"
    if effect.if_rival_holds:
        yield f"while the rival holds the {_dice(effect.if_rival_holds, 'or')}"


def _counted(effect: Effect, count: Count, form: int) -> str:
    named = _dice(effect.dice, "or")
    return _COUNTS[count][form].format(die=named or "die", dice=f"of {named}" if named else "dice")


def _dice(dice: tuple[int, ...], last: str) -> str:
    return listed([f"d{die}" for die in sorted(dice)], last)


def track_text(fuel: int, hp: int) -> str:
    """Such as '+2 FUEL and -1 HP'."""
    return " and ".join(f"{by:+} {track}" for by, track in ((fuel, "FUEL"), (hp, "HP")) if by)


def _stats(mod: Mod) -> list[tuple[int, str, str, str]]:
    return [(value, *words) for key, words in _STATS.items() if (value := getattr(mod, key))]


def mod_effects(mod: Mod) -> list[str]:
    stats = [f"{name} {value:+}" for value, _, name, _ in _stats(mod)]
    return [*stats, *map(effect_text, effects_of(mod))]


def mod_text(mod: Mod) -> str:
    return ", ".join(mod_effects(mod)) or "no effect"


def mod_rules(mod: Mod) -> list[str]:
    """Each of a mod's numbers and effects, with any small print."""
    rules = [f"{name} {value:+}: {meaning}" for value, _, name, meaning in _stats(mod)]
    for effect in effects_of(mod):
        rules.append("; ".join((effect_text(effect), *filter(None, map(_MEANINGS.get, effect.changes)))))
    return rules


def mod_tags(mod: Mod) -> list[str]:
    """A word or so for each of a mod's numbers and effects."""
    flat = {"fight": "mobs", "throw": "throws"}
    return [f"{tag}{value:+}" for value, tag, _, _ in _stats(mod)] + [
        _trick(effect) or f"{flat.get(effect.when, effect.when)}{effect.add:+}" for effect in effects_of(mod)
    ]


def _trick(effect: Effect) -> str:
    """Empty for a flat bonus, which the dashboard's numbers already show."""
    key = effect.changes[-1]
    if key == "add":
        return "bonus" * bool(effect.reads)
    special = {"extra_die": f"+d{effect.extra_die}", "keep": "cradle" if effect.keep == "cell" else "keep"}
    return special.get(key) or _TRICKS.get(key, key)


def mob_effects(mob: Mob) -> list[str]:
    return [effect_text(effect, on_a_mob=True) for effect in effects_of(mob)]


def mob_tags(mob: Mob) -> list[str]:
    """Its effects, the simple ones in few words. A miss's HP is the whole cost, with what any miss takes."""
    short = {"engage": "{} at once", "miss": "a miss {}", "win": "a win {}"}
    tags = []
    for effect in effects_of(mob):
        if effect.when in short and not effect.reads and set(effect.changes) <= {"fuel", "hp"}:
            hp = effect.hp - MISS_COST * (effect.when == "miss" and effect.hp < 0)
            tags.append(short[effect.when].format(track_text(effect.fuel, hp)))
        else:
            tags.append(effect_text(effect, on_a_mob=True))
    return tags


def house_rules(components: Components) -> dict[str, str]:
    """Those that are in force, by their keys in a components file."""
    rules = {
        "coin_any_time": "you may flip the coin at a mob even while you hold dice",
        "chips_return": "a banked chip scores, and goes back to be seeded again",
        "draft": f"each side drafts {counted(components.draft, 'mod')} before the first move",
    }
    return {key: text for key, text in rules.items() if getattr(components, key)}
