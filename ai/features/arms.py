"""Readings of a mecha's throws: its kit, and its odds in a clash and against the mobs.

Each throw's odds are the engine's. A whole fight's are a quick estimate from those.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.ai.features.readings import Fight, Kit, pack
from tui_salvage.core.step import without
from tui_salvage.engine import Seat, combat, odds
from tui_salvage.engine.board import NODES
from tui_salvage.engine.combat import Throw
from tui_salvage.engine.components import Mob, Rig
from tui_salvage.engine.effects import Acts, Moment, Situation, ThrowKind, acting
from tui_salvage.engine.pieces import DICE, Dice

NO_FIGHT = pack(*Fight())
_YARDSTICKS = [Mob(rank="medium", threat=threat) for threat in (4, 6, 8)]
_MOST_MISSES = 5
"""Beyond so many lives a fight's odds change little."""
_remember = lru_cache(maxsize=1 << 10)

Foe = tuple[int, Mob, int]
"""A mob on the board: its node's number, its card and its wounds."""


class _Matchup(NamedTuple):
    """How a mecha fares against one mob."""

    hit_odds: tuple[float, ...]
    """Of a throw after no miss, one miss and two, each of which has spent its dice."""
    hits: int
    """The throws that must hit."""
    hp_at_once: int
    hp_a_miss: int
    is_first_miss_free: bool
    fuel_a_miss: int
    fuel_for_winning: int
    hp_for_winning: int

    def odds(self, hp: int, misses: int = 0) -> float:
        lives = -(-hp // self.hp_a_miss) + (self.is_first_miss_free and hp > 0)
        return _race(self.hit_odds[misses:], self.hits, min(lives, _MOST_MISSES))


class Arms:
    """All that bears on a mecha's throws. Equal arms are one object, so they are quick keys."""

    def __init__(self, rig: Rig, ammo: Dice, situation: Situation, seat: Seat) -> None:
        self.rig, self.ammo, self._situation, self._seat = rig, ammo, situation, seat
        self.attack, self.defence = self._throw("attack", ammo), self._throw("defend", ammo)
        self._matchups: dict[Foe, _Matchup] = {}
        self.kit = self._read_kit()

    def _throw(self, kind: ThrowKind, load: Dice) -> Throw:
        cards = combat.script(self.rig, None, kind)
        return combat.throw_of(cards, self.rig.strength, kind, self._situation, load)

    def _read_kit(self) -> bytes:
        rig, ammo = self.rig, self.ammo
        (attack, variance), (defence, _) = _mean_and_variance(self.attack), _mean_and_variance(self.defence)
        at_mobs = self._throw("fight", ammo[-rig.power :])
        kit = Kit(
            *(rig.power / 4, min(rig.power, len(ammo)) / 3, rig.max_fuel / 10, rig.max_hp / 8),
            *(at_mobs.bonus / 5, self.attack.bonus / 5, self.defence.bonus / 5),
            *(len(ammo) / 4, sum(ammo) / 30),
            *[odds.hit_odds(at_mobs, mob) for mob in _YARDSTICKS],
        )
        return pack(
            (attack + defence) / 2, variance, max(ammo, default=0), *[die in ammo for die in DICE], *kit
        )

    def against(self, foe: Foe) -> _Matchup:
        if foe not in self._matchups:
            node, mob, wounds = foe
            cards, situation = combat.script(self.rig, mob, *_IN_A_FIGHT), self._situation
            if cards.reads:
                half = combat.half_of(self._seat, NODES[node])
                situation = replace(situation, rank=mob.rank, wound=wounds, half=half, first_throw=False)
            situation = cards.narrowed(situation)
            self._matchups[foe] = _matchup(
                cards, self.rig.strength, self.rig.power, self.ammo, situation, mob, wounds
            )
        return self._matchups[foe]


arms_of = _remember(Arms)
_WITH_TOLLS: tuple[Moment, ...] = ("engage", "miss", "win")
_IN_A_FIGHT: tuple[Moment, ...] = ("fight", "hit", *_WITH_TOLLS)


@lru_cache(maxsize=1 << 11)
def _matchup(
    cards: combat.Script, strength: int, power: int, ammo: Dice, situation: Situation, mob: Mob, wounds: int
) -> _Matchup:
    def hit_odds(load: Dice) -> float:
        return odds.hit_odds(combat.throw_of(cards, strength, "fight", situation, load), mob)

    def acts(moment: Moment, load: Dice, now: Situation = situation) -> Acts:
        return acting(cards.effects, moment, now, load) if moment in moments else ()

    def tolls(moment: Moment) -> tuple[int, int]:
        found = acts(moment, loads[0])
        return sum([times * one.fuel for one, times in found]), sum([times * one.hp for one, times in found])

    moments = {moment for effect in cards.effects for moment in effect.moments}
    chances, loads = [], []
    for _ in range(3):
        load = ammo[-power:]
        if cards.minds_the_load:
            load = max(load, ammo[-1:], ammo[:power], key=hit_odds)
        chances.append(hit_odds(load))
        loads.append(load)
        ammo = without(ammo, combat.spent_dice(acts("miss", load), load))
    (_, hp_at_once), (fuel_a_miss, hp_a_miss), for_winning = map(tolls, _WITH_TOLLS)
    is_first_miss_free = not combat.miss_cost(acts("miss", loads[0], replace(situation, first_throw=True)))
    return _Matchup(
        tuple(chances),
        -((wounds - mob.hits) // combat.wounds_dealt(acts("hit", loads[0]))),
        min(0, hp_at_once),
        combat.MISS_COST - hp_a_miss,
        is_first_miss_free,
        -fuel_a_miss,
        *for_winning,
    )


@lru_cache(maxsize=1 << 11)
def _race(hit_odds: tuple[float, ...], hits: int, lives: int) -> float:
    """The chance of so many hits before so many misses. Each miss moves on to the next odds, if any."""
    if lives <= 0 or hits <= 0:
        return float(lives > 0)
    hit, later = hit_odds[0], hit_odds[1:] or hit_odds
    return (
        1 if hit == 1 else hit * _race(hit_odds, hits - 1, lives) + (1 - hit) * _race(later, hits, lives - 1)
    )


@_remember
def _mean_and_variance(throw: Throw) -> tuple[float, float]:
    ways = odds.sums(throw.dice, throw.rerolls_lowest)
    mean, square = (
        sum([count * total**power for total, count in enumerate(ways)]) / sum(ways) for power in (1, 2)
    )
    return throw.bonus + mean, square - mean * mean


class Mobs:
    """The mobs on the board. Equal ones are one object too."""

    def __init__(self, foes: tuple[Foe, ...]) -> None:
        self.by_node = {foe[0]: foe for foe in foes}


mobs_of = lru_cache(maxsize=1 << 10)(Mobs)


@_remember
def clash_odds(attacker: Arms, defender: Arms) -> float:
    """With all their dice, unless the side that has some does better to leave it to the coin."""
    chance = odds.clash_odds(attacker.attack, defender.defence)
    return max(0.5, chance) if not defender.ammo else min(0.5, chance) if not attacker.ammo else chance


@_remember
def read_mobs(arms: Arms, hp: int, mobs: Mobs) -> bytes:
    """A side's `hit` and `beat`."""
    row = [1.0] * (2 * len(NODES))
    for node, foe in mobs.by_node.items():
        matchup = arms.against(foe)
        row[node], row[len(NODES) + node] = matchup.hit_odds[0], matchup.odds(hp + matchup.hp_at_once)
    return pack(*row)


@_remember
def read_fight(arms: Arms, hp: int, foe: Foe) -> bytes:
    matchup = arms.against(foe)
    damage = matchup.hp_a_miss
    fight = Fight(
        odds=matchup.odds(hp),
        odds_short_of_collapse=matchup.odds(hp - damage),
        odds_after_a_miss=matchup.odds(hp - damage, misses=1),
        next_miss_collapses=hp <= damage,
        second_miss_collapses=hp <= 2 * damage,
        fuel_a_miss=matchup.fuel_a_miss,
        fuel_for_winning=matchup.fuel_for_winning / 2,
        hp_for_winning=matchup.hp_for_winning / 3,
        needs_one_hit=matchup.hits == 1,
        threat=foe[1].threat / 8,
    )
    return pack(*fight)
