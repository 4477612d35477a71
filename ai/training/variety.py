"""Other cards and other habits, so that the network meets more than its own favourite game."""

from contextlib import suppress
from random import Random
from typing import Any, get_args

from msgspec.structs import replace

from tui_salvage.assets import builtin_components
from tui_salvage.engine import Components
from tui_salvage.engine.components import NODE_DIE, Chassis, Mob, Mod, StartingDice
from tui_salvage.engine.effects import AT_A_MOB, CHANGES, THROWS, Amounts, Count, Effect, When
from tui_salvage.engine.pieces import DICE, HITS

HABITS = ("",) * 12 + ("raid", "hunt")
_FORMATS = ("classic",) * 13 + ("rich",) * 6 + ("sprint",)
_INVENTED = 0.12
"""The share of boxes that a designer has been at."""

_USUAL_VALUES: dict[str, tuple[object, ...]] = {
    "add": (-2, 1, 2, 3, 4, 6),
    "threat": (-2, -1, 1, 2),
    "extra_die": (4, 6),
    "reroll_up_to": (1, 2, 3),
    "die_at_least": (2, 3, 4),
    "die_at_most": (0, 3, 6),
    "rival_die_at_most": (0, 5, 10),
    "fuel": (-1, 1, 2),
    "hp": (-1, 1, 2),
    "wounds": (1, 2),
    "mend": (1,),
    "draw": (1, 2),
    "points": (1, 2, 3, 5),
    "gain": ("smallest_die", "biggest_die", "chip", "rival_chip", "rival_die"),
    "lose": ("chip", "die", "banked_chip", "banked_die", "load"),
    "keep": ("die", "cell", "hp"),
}


def varied_components(luck: Random) -> Components:
    """Mostly a built-in format, and sometimes a box that a designer might try."""
    box = builtin_components(luck.choice(_FORMATS))
    return invented_box(luck, box) if luck.random() < _INVENTED else box


def invented_box(luck: Random, box: Components) -> Components:
    """A box with about half of its cards invented, and other numbers."""
    mods = {key: _invented_mod(luck) if luck.random() < 0.5 else mod for key, mod in box.mods.items()}
    first, second = luck.sample(DICE[:4], 2)
    return replace(
        box,
        rounds=luck.randint(10, 32),
        base_track=luck.choice((1, 2, 2, 3)),
        power_points=luck.randint(0, 2),
        cell_points=luck.randint(3, 7),
        mod_slots=luck.choice((4, 5, 6, 6, 8)),
        coin_any_time=luck.random() < 0.2,
        chips_return=luck.random() < 0.5,
        draft=luck.choice((0, 0, 1, 2, 3)),
        start=Chassis(fuel=luck.randint(4, 8), hp=luck.randint(2, 6), strength=luck.randint(1, 3)),
        starting_dice=StartingDice(first=(first,), second=(second,)),
        node_die=tuple(luck.choice(NODE_DIE) if luck.random() < 0.2 else find for find in NODE_DIE),
        mods=dict(luck.sample(list(mods.items()), luck.randint(len(mods) // 2, len(mods)))),
        mobs={key: _invented_mob(luck, mob) for key, mob in box.mobs.items()},
    )


def _invented_mod(luck: Random) -> Mod:
    stats: dict[str, Any] = {luck.choice(("power", "fuel", "hp", "strength")): luck.choice((-1, 0, 0, 1, 2))}
    while True:
        with suppress(ValueError):  # Two extra dice are too many.
            moments = (*get_args(When), *THROWS * 3)
            effects = tuple(invented_effect(luck, moments) for _ in range(luck.choice((0, 1, 1, 1, 2))))
            return Mod(points=luck.randint(0, 7), effects=effects, **stats)


def _invented_mob(luck: Random, mob: Mob) -> Mob:
    effects = (invented_effect(luck, AT_A_MOB),) if luck.random() < 0.4 else mob.effects
    return replace(mob, threat=mob.threat + luck.randint(-1, 2), effects=effects)


def invented_effect(luck: Random, moments: tuple[When, ...]) -> Effect:
    """Random parts, drawn again until they make an effect that can work."""
    when, count = luck.choice(moments), luck.choice(get_args(Count))
    conditions: dict[str, object] = {
        "if_loaded": tuple(sorted(luck.sample(DICE, 2))),
        "if_rival_holds": (luck.choice(DICE),),
        "if_rank": luck.choice(list(HITS)),
        "if_half": luck.choice(("own", "enemy")),
        "if_first_throw": True,
        luck.choice(("if_at_least", "if_at_most", "if_exactly")): Amounts(**{count: luck.randint(1, 3)}),
        "for_each": luck.choice(get_args(Count)),
        "dice": tuple(sorted(luck.sample(DICE, 3))),
    }
    while True:
        change = luck.choice(list(CHANGES))
        parts: dict[str, Any] = dict(luck.sample(list(conditions.items()), luck.choice((0, 1, 1, 2))))
        with suppress(ValueError):
            return Effect(when=when, **{change: luck.choice(_USUAL_VALUES.get(change, (True,)))}, **parts)  # type: ignore[arg-type]
