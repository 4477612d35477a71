"""Readings of a mecha's throws: its kit, and its odds in a clash and against the mobs."""

from functools import lru_cache

from msgspec.structs import replace

from tui_salvage.ai.readings.columns import FIGHT_WIDTH, YARDSTICKS, pack
from tui_salvage.engine import combat, odds
from tui_salvage.engine.board import NODES
from tui_salvage.engine.components import Effect, Mob, Rig
from tui_salvage.engine.pieces import DICE, Dice

NO_FIGHT = pack(*[0] * FIGHT_WIDTH)
_MOST_DICE, _MOST_HP, _SURE = 2, 5, 0.98
"""Beyond these a fight's odds change little, and are not worth the time to work out."""


class Arms:
    """All that bears on a mecha's throws. Equal arms are one object, so they are quick keys."""

    def __init__(self, rig: Rig, ammo: Dice) -> None:
        self.rig = replace(rig, power=0, max_fuel=0, max_hp=0, keep_die=False, cradle=False, points=0)
        self.ammo, self._load = ammo, ammo[-rig.power :]
        self._hits: dict[int, float] = {}
        self._fighter = replace(self.rig, power=min(rig.power, _MOST_DICE), attack=0, defend=0)

    def hit_odds(self, threat: int) -> float:
        if threat not in self._hits:
            self._hits[threat] = odds.hit_odds(self.rig, self._load, Mob(rank="weak", threat=threat))
        return self._hits[threat]

    def fight_odds(self, hp: int, mob: Mob, hits: int, coin: bool, dice_lost: int = 0) -> float:
        if hp > 0 and not dice_lost and self.hit_odds(mob.threat) > _SURE:
            return 1
        ammo = self.ammo[: len(self.ammo) - dice_lost][-_MOST_DICE:]
        return odds.fight_odds(self._fighter, ammo, min(hp, _MOST_HP), mob, hits, coin).win


arms_of = lru_cache(maxsize=1 << 11)(Arms)


class Mobs:
    """The mobs by node number, each with the hits that it still takes. Equal ones are one object too."""

    def __init__(self, standing: tuple[tuple[int, tuple[Mob, int]], ...], coin_any_time: bool) -> None:
        self.by_node, self.coin_any_time = dict(standing), coin_any_time


mobs_of = lru_cache(maxsize=1 << 10)(Mobs)


@lru_cache(maxsize=1 << 11)
def read_kit(rig: Rig, ammo: Dice, hauled: int) -> bytes:
    """Its throw in a clash, and then its kit, scaled so that usual values lie between 0 and 1."""
    thrown = ammo + combat.extra_dice(rig, ammo)
    mean_total = (sum(thrown) + len(thrown) + combat.attack_bonus(rig) + combat.defence_bonus(rig)) / 2
    return pack(
        *(mean_total, sum([die * die - 1 for die in thrown]) / 12, max(ammo, default=0)),
        *(rig.power / 4, min(rig.power, len(ammo)) / 3, rig.max_fuel / 10, rig.max_hp / 8),
        *[(rig.strength + bonus) / 5 for bonus in (rig.vs_mob, rig.attack, rig.defend)],
        *(min(rig.reroll_up_to, 4) / 2, sum(rig.extra_dice) / 4, rig.rethrow, rig.keep_die),
        *(len(ammo) / 4, sum(ammo) / 30, hauled / 20),
        *[die in ammo for die in DICE],
        *map(arms_of(rig, ammo).hit_odds, YARDSTICKS),
    )


@lru_cache(maxsize=1 << 11)
def read_clash(attacker: Arms, defender: Arms) -> bytes:
    return pack(odds.best_attack_odds(attacker.rig, attacker.ammo, defender.rig, defender.ammo))


@lru_cache(maxsize=1 << 11)
def read_mobs(arms: Arms, hp: int, mobs: Mobs) -> bytes:
    """A side's `hit` and `beat`."""
    row = [1.0] * (2 * len(NODES))
    for node, (mob, hits) in mobs.by_node.items():
        row[node], row[len(NODES) + node] = _at_mob(arms, hp, mob, hits, mobs.coin_any_time)
    return pack(*row)


@lru_cache(maxsize=1 << 12)
def _at_mob(arms: Arms, hp: int, mob: Mob, hits: int, coin: bool) -> tuple[float, float]:
    """The odds of one throw, and of the whole fight for a mecha that has yet to start it."""
    hp += min(0, mob.on_engage.hp) if mob.on_engage else 0
    return arms.hit_odds(mob.threat), arms.fight_odds(hp, mob, hits, coin)


@lru_cache(maxsize=1 << 11)
def read_fight(arms: Arms, hp: int, mob: Mob, hits: int, coin: bool) -> bytes:
    """The odds: to the end, short of a collapse, and after a miss. Then what a miss and a win would do."""
    damage, on_miss, on_win = combat.miss_damage(mob), mob.on_miss or Effect(), mob.on_win or Effect()
    return pack(
        arms.fight_odds(hp, mob, hits, coin),
        arms.fight_odds(hp - damage, mob, hits, coin),
        arms.fight_odds(hp - damage, mob, hits, coin, dice_lost=1),
        *(hp <= damage, hp <= 2 * damage, -on_miss.fuel, on_win.fuel / 2, on_win.hp / 3),
        *(hits == 1, mob.threat / 8),
    )
