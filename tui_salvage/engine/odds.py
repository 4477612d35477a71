"""Exact odds of a throw, a clash and a whole fight, by counting every way the dice can fall."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tui_salvage.engine import combat
from tui_salvage.engine.components import Mob, Rig
from tui_salvage.engine.pieces import Dice, without

_remember = lru_cache(maxsize=1 << 15)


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
    wins = sum(
        attack_ways * defence_ways
        for attack_total, attack_ways in attacks.items()
        for defence_total, defence_ways in defences.items()
        if combat.breaks_through(attack_total, defence_total)
    )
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
def fight_odds(rig: Rig, ammo: Dice, hp: int, mob: Mob, hits_left: int) -> FightOdds:
    """The whole fight, never pulling back, with the best load each round. Ties go to the fewest dice."""
    if hp <= 0 or hits_left <= 0:
        return FightOdds(float(hp > 0), ())
    options = (
        FightOdds(fight_odds_with(rig, ammo, hp, mob, hits_left, load), load)
        for load in combat.loadouts(ammo, rig.power)
    )
    return max(options, key=lambda option: round(option.win, 12))


def fight_odds_with(rig: Rig, ammo: Dice, hp: int, mob: Mob, hits_left: int, load: Dice) -> float:
    """The chance to win the whole fight by throwing this load now, and the best ones after."""
    hit = hit_odds(rig, load, mob)
    win = hit * fight_odds(rig, ammo, hp, mob, hits_left - 1).win
    if hit < 1:
        ammo_left = without(ammo, combat.spent_dice(rig, load))
        win += (1 - hit) * fight_odds(rig, ammo_left, hp - combat.miss_damage(mob), mob, hits_left).win
    return win
