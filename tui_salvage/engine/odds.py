"""Exact odds of a throw, a clash and a whole fight, by counting every way the dice can fall."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.core.step import without
from tui_salvage.engine import combat
from tui_salvage.engine.components import Mob, Rig
from tui_salvage.engine.pieces import DICE, Dice

_remember = lru_cache(maxsize=1 << 12)
_DEPTH_STEP = 10


class FightOdds(NamedTuple):
    """The chance to beat a mob by fighting to the end, and the next load that gives it."""

    win: float
    load: Dice


@_remember
def _sums(dice: tuple[int, ...], reroll_up_to: int) -> Mapping[int, int]:
    """How many ways lead to each sum. Every die counts as thrown twice, so the ways are whole numbers."""
    if not dice:
        return {0: 1}
    faces = range(1, dice[-1] + 1)
    rerolled = sum(combat.is_rerolled(face, reroll_up_to) for face in faces)
    sums: Counter[int] = Counter()
    for face in faces:
        ways = rerolled + (0 if combat.is_rerolled(face, reroll_up_to) else len(faces))
        for rest, rest_ways in _sums(dice[:-1], reroll_up_to).items():
            sums[rest + face] += ways * rest_ways
    return sums


def _totals(rig: Rig, load: Dice, bonus: int) -> dict[int, int]:
    sums = _sums(combat.extra_dice(rig, load) + load, rig.reroll_up_to)
    return {bonus + thrown: ways for thrown, ways in sums.items()}


@_remember
def hit_odds(rig: Rig, load: Dice, mob: Mob) -> float:
    """The chance that one throw of this load hits, with rerolls and a rethrow counted."""
    if combat.needs_coin(rig, load, mob):
        return 0.5**combat.FLIPS_AT_MOB
    totals = _totals(rig, load, combat.mob_bonus(rig))
    misses = sum(ways for total, ways in totals.items() if not combat.hits(total, mob))
    throws = 2 if rig.rethrow else 1
    return 1 - (misses / sum(totals.values())) ** throws


@_remember
def clash_odds(attacker: Rig, attack: Dice, defender: Rig, defence: Dice) -> float:
    """The chance that the attacker wins with these loads."""
    if not attack and not defence:
        return 0.5
    attacks = _totals(attacker, attack, combat.attack_bonus(attacker))
    defences = _totals(defender, defence, combat.defence_bonus(defender))
    # A higher attack beats all that a lower one does, so one pass up both lists counts the wins.
    unbeaten = sorted(defences, reverse=True)
    wins = beaten_ways = 0
    for total in sorted(attacks):
        while unbeaten and combat.breaks_through(total, unbeaten[-1]):
            beaten_ways += defences[unbeaten.pop()]
        wins += attacks[total] * beaten_ways
    return wins / (sum(attacks.values()) * sum(defences.values()))


@_remember
def attack_odds(attacker: Rig, attack: Dice, defender: Rig, ammo: Dice) -> float:
    """The chance that this attack wins against the best defence from `ammo`."""
    # Another die always helps, so the best defence is everything, or nothing for the coin's sake.
    return min(clash_odds(attacker, attack, defender, defence) for defence in {(), ammo})


def best_attack_odds(attacker: Rig, attacker_ammo: Dice, defender: Rig, defender_ammo: Dice) -> float:
    """The attacker's chance when both sides load their best."""
    return max(attack_odds(attacker, attack, defender, defender_ammo) for attack in {(), attacker_ammo})


@_remember
def fight_odds(rig: Rig, ammo: Dice, hp: int, mob: Mob, hits_left: int, coin_any_time: bool) -> FightOdds:
    """The whole fight, never pulling back, with the best load each round. Ties go to the fewest dice."""
    if hp <= 0 or hits_left <= 0:
        return FightOdds(float(hp > 0), ())
    options = (
        FightOdds(fight_odds_with(rig, ammo, hp, mob, hits_left, coin_any_time, load), load)
        for load in combat.fight_loads(rig, ammo, mob, coin_any_time)
    )
    return max(options, key=lambda option: round(option.win, 12))


def fight_odds_with(
    rig: Rig, ammo: Dice, hp: int, mob: Mob, hits_left: int, coin_any_time: bool, load: Dice
) -> float:
    """The chance to win the whole fight by throwing this load now, and the best ones after."""
    arms, lives = _arms(rig), ceil(hp / combat.miss_damage(mob))
    # Rounded up, so that one table serves many values of HP.
    depth = ceil(lives / _DEPTH_STEP) * _DEPTH_STEP
    hit = hit_odds(arms, load, mob)
    win = hit * _wins(arms, ammo, mob, hits_left - 1, coin_any_time, depth)[lives]
    if hit < 1:
        ammo_left = without(ammo, combat.spent_dice(rig, load))
        win += (1 - hit) * _wins(arms, ammo_left, mob, hits_left, coin_any_time, depth)[lives - 1]
    return win


@_remember
def _arms(rig: Rig) -> Rig:
    """The rig with only what bears on a throw at a mob, so that like rigs share their tables."""
    power = min(rig.power, len(DICE))
    return replace(rig, power=power, max_fuel=1, max_hp=1, attack=0, defend=0, cradle=False, points=0)


@_remember
def _wins(rig: Rig, ammo: Dice, mob: Mob, hits_left: int, coin_any_time: bool, depth: int) -> Sequence[float]:
    """The chance to win by lives, from 0 to `depth`. A life is one miss, and the last one is a collapse.

    Only spent dice and hits recurse, so high HP costs no stack.
    """
    if hits_left <= 0:
        return [0.0] + [1.0] * depth
    after_hit = _wins(rig, ammo, mob, hits_left - 1, coin_any_time, depth)[1:]
    spending, free_hit = [[0.0] * depth], 0.0
    for hit, ammo_left in _throws(rig, ammo, mob, coin_any_time):
        if hit == 1:
            return [0.0, *after_hit]
        if ammo_left == ammo:
            free_hit = max(free_hit, hit)
        else:
            after_miss = _wins(rig, ammo_left, mob, hits_left, coin_any_time, depth)
            spending.append(
                [lost + hit * (won - lost) for won, lost in zip(after_hit, after_miss, strict=False)]
            )
    wins = [0.0]
    for won, by_spending in zip(after_hit, map(max, zip(*spending, strict=True)), strict=True):
        wins.append(max(by_spending, wins[-1] + free_hit * (won - wins[-1])))
    return wins


def _throws(rig: Rig, ammo: Dice, mob: Mob, coin_any_time: bool) -> list[tuple[float, Dice]]:
    """Each load's chance to hit, likeliest first, with the dice that are left if it misses."""
    best: dict[Dice, float] = {}
    for load in combat.fight_loads(rig, ammo, mob, coin_any_time):
        spent = combat.spent_dice(rig, load)
        best[spent] = max(best.get(spent, 0), hit_odds(rig, load, mob))
    # Spending dice is pointless unless it beats the odds of spending none.
    free = best.get((), -1)
    useful = ((hit, without(ammo, spent)) for spent, hit in best.items() if not spent or hit > free)
    return sorted(useful, reverse=True)
