"""Card text, written from each card's numbers so that it cannot disagree with them."""

from tui_salvage.engine.components import Effect, Mob, Mod


def _mod_wordings(mod: Mod) -> list[tuple[str, str]]:
    """Each effect in full, and as a tag of a few letters."""
    effects = (
        (mod.power, f"POWER {mod.power:+}", f"POW{mod.power:+}"),
        (mod.fuel, f"FUEL {mod.fuel:+}", f"FUEL{mod.fuel:+}"),
        (mod.hp, f"HP {mod.hp:+}", f"HP{mod.hp:+}"),
        (mod.vs_mob, f"{mod.vs_mob:+} against mobs", f"mobs{mod.vs_mob:+}"),
        (mod.attack, f"{mod.attack:+} attacking", f"attack{mod.attack:+}"),
        (mod.defend, f"{mod.defend:+} defending", f"defend{mod.defend:+}"),
        (mod.reroll_up_to, f"reroll each die showing {mod.reroll_up_to} or less, once", "reroll low"),
        (mod.extra_die, f"a free d{mod.extra_die} joins each throw of dice", f"extra d{mod.extra_die}"),
        (mod.rethrow, "throw again when dice miss a mob, once", "rethrow"),
        (mod.keep_die, "keep your smallest losing die", "keep a die"),
        (mod.cradle, "a lost clash costs no cell", "holds cells"),
    )
    return [(text, tag) for printed, text, tag in effects if printed]


def mod_effects(mod: Mod) -> list[str]:
    return [text for text, _ in _mod_wordings(mod)]


def mod_tags(mod: Mod) -> list[str]:
    return [tag for _, tag in _mod_wordings(mod)]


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
