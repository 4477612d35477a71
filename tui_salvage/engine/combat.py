"""What a load throws and what comes of it. The rules and the odds both read these."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tui_salvage.engine.board import CAMPS, HALVES, SEATS, Node, Seat
from tui_salvage.engine.components import Mob, Rig, effects_of
from tui_salvage.engine.effects import ANY_SITUATION, Acts, Effect, Half, Moment, Situation, ThrowKind, acting
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.state import State

MISS_COST = 1
FLIPS_AT_MOB = 2
_NO_CAP = 20

_HALF: list[dict[Node, Half]] = [
    {node: "own" if side == seat else "enemy" for side in SEATS for node in (CAMPS[side], *HALVES[side])}
    for seat in SEATS
]
_READERS: Mapping[str, Callable[[State, Seat, Node], Any]] = {
    "banked_die": lambda state, seat, node: state.mechs[seat].dice,
    "rival_die": lambda state, seat, node: state.mechs[1 - seat].ammo,
    "cell": lambda state, seat, node: len(state.mechs[seat].cells),
    "rival_cell": lambda state, seat, node: len(state.mechs[1 - seat].cells),
    "hp": lambda state, seat, node: state.mechs[seat].hp,
    "fuel": lambda state, seat, node: state.mechs[seat].fuel,
    "wound": lambda state, seat, node: state.contents(node).wounds,
    "mod": lambda state, seat, node: len(state.mechs[seat].mods),
    "chip": lambda state, seat, node: len(state.mechs[seat].scrap),
    "raid": lambda state, seat, node: state.mechs[1 - seat].base_damage,
    "rank": lambda state, seat, node: mob.rank if (mob := state.mob_at(node)) else None,
    "half": lambda state, seat, node: half_of(seat, node),
    "first_throw": lambda state, seat, node: not (state.thrown and state.turn == seat),
}
_OF_THE_MOB = ("wound", "rank", "first_throw")


class Script(Struct, frozen=True, gc=False, cache_hash=True):
    """The effects that bear on a mecha at some moments, and the fields of a `Situation` that they read."""

    effects: tuple[Effect, ...]
    reads: frozenset[str]
    minds_the_load: bool

    def situation(self, state: State, seat: Seat, node: Node) -> Situation:
        """The mecha's situation if it stood on this node."""
        if not self.reads:
            return ANY_SITUATION
        return Situation(**{name: _READERS[name](state, seat, node) for name in self.reads})

    def narrowed(self, situation: Situation) -> Situation:
        """A situation with only the fields that these effects read."""
        return Situation(**{name: getattr(situation, name) for name in self.reads})


def half_of(seat: Seat, node: Node) -> Half | None:
    """Whose half a node is in, camps included. The wreck sites are in neither."""
    return _HALF[seat].get(node)


@lru_cache(maxsize=1 << 12)
def script(rig: Rig, mob: Mob | None, *moments: Moment) -> Script:
    """The mods' effects at these moments, then the mob's. In a clash, no mob on the node is read."""
    every = rig.effects + (effects_of(mob) if mob else ())
    effects = tuple([effect for effect in every if not set(moments).isdisjoint(effect.moments)])
    reads = frozenset().union(*[effect.reads for effect in effects])
    return Script(effects, reads - {"loaded_die", *(() if mob else _OF_THE_MOB)}, "loaded_die" in reads)


def acts_at(state: State, seat: Seat, moment: Moment, mob: str | None = None, load: Dice = ()) -> Acts:
    """The effects of a mecha's mods, and then of the mob that it is at, which act at this moment."""
    mech = state.mechs[seat]
    if not mob and moment not in mech.rig.moments:
        return ()
    cards = script(mech.rig, state.components.mobs[mob] if mob else None, moment)
    return acting(cards.effects, moment, cards.situation(state, seat, mech.at), load) if cards.effects else ()


class ThrownDie(NamedTuple):
    """One die in a throw. A face that stands counts for at least `least`, and then for at most `most`."""

    sides: int
    reroll_up_to: int = 0
    least: int = 0
    most: int = _NO_CAP
    is_extra: bool = False

    def counts_for(self, face: int) -> int:
        return min(max(face, self.least), self.most)


class Throw(Struct, frozen=True, gc=False, cache_hash=True):
    """A load as it is thrown, with all that strength and effects make of it."""

    dice: tuple[ThrownDie, ...]
    bonus: int
    threat: int = 0
    """What effects add to the mob's threat."""
    rerolls_lowest: bool = False
    rethrows: bool = False
    wins_ties: bool = False
    rival_caps: tuple[Effect, ...] = ()

    def against(self, rival: "Throw") -> "Throw":
        """This throw in a clash, under the limits that the rival's effects set."""
        if not rival.rival_caps:
            return self
        capped = []
        for die in self.dice:
            caps = [cap.rival_die_at_most or 0 for cap in rival.rival_caps if cap.concerns(die.sides)]
            capped.append(die._replace(most=min([die.most, *caps])))
        return replace(self, dice=tuple(capped))

    def needs(self, mob: Mob) -> int:
        """The total that hits this mob."""
        return mob.threat + self.threat

    def is_coin_at(self, mob: Mob) -> bool:
        return not self.dice and self.bonus < self.needs(mob)


@lru_cache(maxsize=1 << 12)
def throw_of(cards: Script, strength: int, kind: ThrowKind, situation: Situation, load: Dice) -> Throw:
    acts = acting(cards.effects, kind, situation, load)
    if not acts:
        return Throw(tuple(map(ThrownDie, load)), strength)
    effects = [effect for effect, _ in acts]

    def thrown(sides: int, is_extra: bool = False) -> ThrownDie:
        reroll_up_to, least, most = 0, 0, _NO_CAP
        for effect in effects:
            if effect.concerns(sides):
                reroll_up_to, least = max(reroll_up_to, effect.reroll_up_to), max(least, effect.die_at_least)
                most = most if effect.die_at_most is None else min(most, effect.die_at_most)
        return ThrownDie(sides, reroll_up_to, least, most, is_extra)

    extra = sorted([effect.extra_die for effect in effects if effect.extra_die]) if load else []
    return Throw(
        dice=(*map(thrown, load), *[thrown(sides, is_extra=True) for sides in extra]),
        bonus=strength + sum([times * effect.add for effect, times in acts]),
        threat=sum([times * effect.threat for effect, times in acts]),
        rerolls_lowest=bool(load) and any(effect.reroll_lowest for effect in effects),
        rethrows=bool(load) and any(effect.rethrow for effect in effects),
        wins_ties=any(effect.win_ties for effect in effects),
        rival_caps=tuple([effect for effect in effects if effect.rival_die_at_most is not None]),
    )


def throw_now(state: State, seat: Seat, kind: ThrowKind, load: Dice, node: Node | None = None) -> Throw:
    """What a mecha would throw with this load, on its own node or on another."""
    mech = state.mechs[seat]
    node = node or mech.at
    cards = script(mech.rig, state.mob_at(node) if kind == "fight" else None, kind)
    situation = cards.situation(state, seat, node) if cards.reads else ANY_SITUATION
    return throw_of(cards, mech.rig.strength, kind, situation, load)


def lowest_die(dice: Iterable[ThrownDie], faces: Iterable[int]) -> int:
    """The place of the die that shows the lowest face. Of equals, it is the first with the most sides."""
    shown = [(face, -die.sides) for die, face in zip(dice, faces, strict=True)]
    return shown.index(min(shown))


def margin_to_win(attack: Throw, defence: Throw) -> int:
    """The least by which an attack must beat the defence: 0 if only the attacker wins ties."""
    return 0 if attack.wins_ties and not defence.wins_ties else 1


@cache
def loadouts(ammo: Dice, most: int) -> tuple[Dice, ...]:
    """Every way to load up to `most` of these dice, fewest first, beginning with none."""
    return tuple(load for size in range(min(most, len(ammo)) + 1) for load in combinations(ammo, size))


def fight_loads(ammo: Dice, power: int, bare: Throw, mob: Mob, coin_any_time: bool) -> tuple[Dice, ...]:
    """Every load that is allowed against a mob, given the throw with no dice. The coin is for having none."""
    loads = loadouts(ammo, power)
    return loads[1:] if ammo and not coin_any_time and bare.is_coin_at(mob) else loads


def keeps(acts: Acts, what: str) -> bool:
    """Whether any of the effects that act keeps this from being lost."""
    return bool(acts) and any(effect.keep == what for effect, _ in acts)


def spent_dice(acts: Acts, load: Dice) -> Dice:
    """The dice that a losing load costs."""
    return load[1:] if keeps(acts, "die") else load


def miss_cost(acts: Acts) -> int:
    """The HP that a miss costs, before any that effects add."""
    return 0 if keeps(acts, "hp") else MISS_COST


def wounds_dealt(acts: Acts) -> int:
    return 1 + sum([times * effect.wounds for effect, times in acts]) if acts else 1


def within_track(value: int, change: int, most: int) -> int:
    """As much of a change to FUEL or HP as its track has room for."""
    return max(-value, min(change, most - value))


def threat_at(state: State, node: Node) -> int:
    """The threat of the mob on a node, as the mover would meet it now."""
    mob = state.mob_at(node)
    assert mob is not None
    return throw_now(state, state.turn, "fight", (), node).needs(mob)
