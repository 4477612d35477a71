"""The exact odds of one throw and of a clash, by counting every way that the dice can fall."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod

from tui_salvage.engine import combat
from tui_salvage.engine.board import Node, Seat, other
from tui_salvage.engine.combat import Throw, ThrownDie
from tui_salvage.engine.components import Mob
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.state import State

_remember = lru_cache(maxsize=1 << 12)


@_remember
def sums(dice: tuple[ThrownDie, ...], rerolls_lowest: bool) -> Sequence[int]:
    """For each sum of the dice from 0, the number of equally likely ways to throw it.

    The counts are multiplied as polynomials, each packed into one long integer with a slot for every sum.
    """
    widest = prod([die.sides**2 for die in dice]) * prod({die.sides for die in dice})
    slot = widest.bit_length() // 8 + 1

    def packed(die: ThrownDie, above: int = 0) -> int:
        faces = range(above + 1, die.sides + 1)
        return sum([_ways(die, face) << 8 * slot * die.counts_for(face) for face in faces])

    if not rerolls_lowest:
        product = prod(map(packed, dice))
    else:
        product, scale = 0, prod({die.sides for die in dice})
        for place, die in enumerate(dice):
            for face in range(1, die.sides + 1):
                better = sum(
                    [1 << 8 * slot * die.counts_for(max(face, new)) for new in range(1, die.sides + 1)]
                )
                # Another die may show the same face only if this one is still the one to be thrown again.
                rest = [
                    packed(another, face - ((-die.sides, place) < (-another.sides, number)))
                    for number, another in enumerate(dice)
                    if number != place
                ]
                product += _ways(die, face) * (scale // die.sides) * better * prod(rest)
    data = product.to_bytes(product.bit_length() // 8 + 1, "little")
    return [int.from_bytes(data[start : start + slot], "little") for start in range(0, len(data), slot)]


def _ways(die: ThrownDie, face: int) -> int:
    """Of the ways to throw a die twice, those that end on this face once any reroll is made."""
    return min(die.reroll_up_to, die.sides) + die.sides * (face > die.reroll_up_to)


@_remember
def hit_odds(throw: Throw, mob: Mob) -> float:
    """The chance that a throw hits, with rerolls and a rethrow counted."""
    if throw.is_coin_at(mob):
        return 0.5**combat.FLIPS_AT_MOB
    ways = sums(throw.dice, throw.rerolls_lowest)
    miss = sum(ways[: max(0, throw.needs(mob) - throw.bonus)]) / sum(ways)
    return 1 - (miss * miss if throw.rethrows else miss)


@_remember
def clash_odds(attack: Throw, defence: Throw) -> float:
    """The chance that the attacker wins."""
    if not (attack.dice or defence.dice):
        return 0.5
    attacks = sums(attack.against(defence).dice, attack.rerolls_lowest)
    at_most = list(accumulate(sums(defence.against(attack).dice, defence.rerolls_lowest)))
    lead, last = attack.bonus - defence.bonus - combat.margin_to_win(attack, defence), len(at_most) - 1
    wins = sum(
        [ways * at_most[min(last, total + lead)] for total, ways in enumerate(attacks) if total >= -lead]
    )
    return wins / (sum(attacks) * at_most[last])


def attack_odds(state: State, seat: Seat, load: Dice, node: Node) -> float:
    """The chance that a mecha's attack on a node wins against the best defence."""
    attack, rival = combat.throw_now(state, seat, "attack", load, node), other(seat)
    defences = (combat.throw_now(state, rival, "defend", dice, node) for dice in telling_loads(state, rival))
    return min([clash_odds(attack, defence) for defence in defences])


def best_attack_odds(state: State, seat: Seat) -> float:
    """A mecha's chance if it attacked the other where that stands, and both loaded their best."""
    node = state.mechs[other(seat)].at
    return max([attack_odds(state, seat, load, node) for load in telling_loads(state, seat)])


def telling_loads(state: State, seat: Seat) -> Sequence[Dice]:
    """Loads among which are a mecha's best and its worst for any clash.

    Unless a card cares what is loaded, another die always helps: those are everything and nothing.
    """
    mech = state.mechs[seat]
    if combat.script(mech.rig, None, "attack", "defend").minds_the_load:
        return combat.loadouts(mech.ammo, len(mech.ammo))
    return ((), mech.ammo) if mech.ammo else ((),)
