"""The arithmetic of a throw, shared by the rules that make it and the odds that foresee it."""

from functools import cache
from itertools import combinations

from tui_salvage.engine.components import Mob, Rig
from tui_salvage.engine.pieces import Dice

MISS_COST = 1
FLIPS_AT_MOB = 2


@cache
def loadouts(ammo: Dice, most: int) -> tuple[Dice, ...]:
    """Every way to load up to `most` of these dice, fewest first, beginning with none."""
    return tuple(load for size in range(min(most, len(ammo)) + 1) for load in combinations(ammo, size))


def fight_loads(rig: Rig, ammo: Dice, mob: Mob, coin_any_time: bool) -> tuple[Dice, ...]:
    """Every load that is allowed against a mob. The coin is only for a mecha with no dice."""
    loads = loadouts(ammo, rig.power)
    return loads[1:] if ammo and not coin_any_time and needs_coin(rig, (), mob) else loads


def extra_dice(rig: Rig, load: Dice) -> tuple[int, ...]:
    return rig.extra_dice if load else ()


def is_rerolled(face: int, reroll_up_to: int) -> bool:
    return face <= reroll_up_to


def mob_bonus(rig: Rig) -> int:
    return rig.strength + rig.vs_mob


def attack_bonus(rig: Rig) -> int:
    return rig.strength + rig.attack


def defence_bonus(rig: Rig) -> int:
    return rig.strength + rig.defend


def hits(total: int, mob: Mob) -> bool:
    return total >= mob.threat


def breaks_through(attack: int, defence: int) -> bool:
    """A tie goes to the defender."""
    return attack > defence


def needs_coin(rig: Rig, load: Dice, mob: Mob) -> bool:
    return not load and not hits(mob_bonus(rig), mob)


def spent_dice(rig: Rig, load: Dice) -> Dice:
    """The dice that go back to the supply if this load loses."""
    return load[1:] if rig.keep_die else load


def miss_damage(mob: Mob) -> int:
    """All the HP that one miss costs."""
    return MISS_COST - (mob.on_miss.hp if mob.on_miss else 0)
