"""Card text, written from each card's numbers so that it cannot disagree with them."""

from tui_salvage.engine.components import Effect, Mob, Mod


def mod_effects(mod: Mod) -> list[str]:
    effects = (
        (mod.power, f"POWER {mod.power:+}"),
        (mod.fuel, f"FUEL {mod.fuel:+}"),
        (mod.hp, f"HP {mod.hp:+}"),
        (mod.vs_mob, f"{mod.vs_mob:+} against mobs"),
        (mod.attack, f"{mod.attack:+} attacking"),
        (mod.defend, f"{mod.defend:+} defending"),
        (mod.reroll_up_to, f"reroll each die showing {mod.reroll_up_to} or less, once"),
        (mod.extra_die, f"a free d{mod.extra_die} joins each throw of dice"),
        (mod.rethrow, "throw again when dice miss a mob, once"),
        (mod.keep_die, "keep your smallest losing die"),
        (mod.cradle, "a lost clash costs no cell"),
    )
    return [text for printed, text in effects if printed]


def mod_text(mod: Mod) -> str:
    return ", ".join(mod_effects(mod)) or "no effect"


def effect_text(effect: Effect) -> str:
    return " and ".join(f"{by:+} {track}" for by, track in ((effect.fuel, "FUEL"), (effect.hp, "HP")) if by)


def mob_effects(mob: Mob) -> list[str]:
    moments = (
        (mob.on_engage, "{} as the fight starts"),
        (mob.on_miss, "{} more on each miss"),
        (mob.on_win, "{} when it falls"),
    )
    return [text.format(effect_text(effect)) for effect, text in moments if effect and effect_text(effect)]


def mob_text(mob: Mob) -> str:
    return ", ".join(mob_effects(mob)) or "no effect"
