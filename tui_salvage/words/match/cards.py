"""Card text, written from each card's numbers so that it cannot disagree with them."""

from typing import NamedTuple

from tui_salvage.engine.combat import miss_damage
from tui_salvage.engine.components import Components, Effect, Mob, Mod, Rig


class Wording(NamedTuple):
    """One effect at each length. `{}` stands for its number."""

    tag: str
    card: str
    rule: str
    trick: str = ""
    """Its word on a dashboard, unless it only adds to a number that stands there."""


MOD_WORDINGS = {
    "power": Wording("POW{:+}", "POWER {:+}", "POWER {:+}: each POWER lets you load one die against a mob"),
    "fuel": Wording("FUEL{:+}", "FUEL {:+}", "maximum FUEL {:+}: FUEL pays for moves"),
    "hp": Wording("HP{:+}", "HP {:+}", "maximum HP {:+}: HP pays for misses"),
    "vs_mob": Wording("mobs{:+}", "{:+} against mobs", "{:+} to your total against a mob"),
    "attack": Wording("attack{:+}", "{:+} attacking", "{:+} to your total when you attack in a clash"),
    "defend": Wording("defend{:+}", "{:+} defending", "{:+} to your total when you defend in a clash"),
    "reroll_up_to": Wording(
        "reroll low",
        "reroll each die showing {} or less, once",
        "each die showing {} or less is rerolled, once",
        trick="reroll",
    ),
    "extra_die": Wording(
        "extra d{}",
        "a free d{} joins each throw of dice",
        "a d{} joins any dice you load; it takes no POWER and is never spent",
    ),
    "rethrow": Wording(
        "rethrow",
        "throw again when dice miss a mob, once",
        "when your dice miss a mob, you throw them all again, once, at no cost",
        trick="rethrow",
    ),
    "keep_die": Wording(
        "keep a die",
        "keep your smallest losing die",
        "when you miss a mob or lose a clash, the smallest die that you loaded is not spent",
        trick="keep",
    ),
    "cradle": Wording(
        "holds cells",
        "a lost clash costs no cell",
        "losing a clash costs you no cell; a collapse still does",
        trick="cradle",
    ),
}
"""By the field of `Mod` that each describes."""


def _wordings(mod: Mod) -> list[Wording]:
    """The effects that this mod has, with their numbers filled in."""
    return [
        Wording(*(text.format(value) for text in wording))
        for field, wording in MOD_WORDINGS.items()
        if (value := getattr(mod, field))
    ]


def mod_effects(mod: Mod) -> list[str]:
    return [wording.card for wording in _wordings(mod)]


def mod_tags(mod: Mod) -> list[str]:
    return [wording.tag for wording in _wordings(mod)]


def mod_rules(mod: Mod) -> list[str]:
    return [wording.rule for wording in _wordings(mod)]


def mod_text(mod: Mod) -> str:
    return ", ".join(mod_effects(mod)) or "no effect"


def rig_tricks(rig: Rig) -> list[str]:
    """A word for each thing that a mecha's mods do besides adding to its numbers."""
    tricks = [words.trick for field, words in MOD_WORDINGS.items() if words.trick and getattr(rig, field)]
    return [*(f"+d{sides}" for sides in rig.extra_dice), *tricks]


def effect_text(effect: Effect) -> str:
    return " and ".join(f"{by:+} {track}" for by, track in ((effect.fuel, "FUEL"), (effect.hp, "HP")) if by)


def mob_effects(mob: Mob) -> list[str]:
    moments = (
        (mob.on_engage, "{} as the fight starts"),
        (mob.on_miss, "{} more on each miss"),
        (mob.on_win, "{} when it falls"),
    )
    return [text.format(effect_text(effect)) for effect, text in moments if effect and effect_text(effect)]


def mob_tags(mob: Mob) -> list[str]:
    """Its effects in a few words. A miss's HP is the whole cost, with what any miss takes."""
    on_miss = mob.on_miss and Effect(fuel=mob.on_miss.fuel, hp=-miss_damage(mob) if mob.on_miss.hp else 0)
    moments = ((mob.on_engage, "{} at once"), (on_miss, "a miss {}"), (mob.on_win, "a win {}"))
    return [text.format(effect_text(effect)) for effect, text in moments if effect and effect_text(effect)]


def house_rules(components: Components) -> dict[str, str]:
    """Those that are in force, by their keys in a components file."""
    rules = {
        "coin_any_time": "you may flip the coin at a mob even while you hold dice",
        "chips_return": "a banked chip scores, and goes back to be seeded again",
    }
    return {key: text for key, text in rules.items() if getattr(components, key)}
