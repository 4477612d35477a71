"""The exact odds of a whole fight. It is won only if the mecha still stands afterwards."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tui_salvage.core.step import without
from tui_salvage.engine import combat, odds
from tui_salvage.engine.combat import Script
from tui_salvage.engine.components import Mob, Rig
from tui_salvage.engine.effects import Acts, Moment, Situation, acting
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.state import State

_CERTAIN = 1 - 1e-12
_Tolls = list[tuple[int, int]]
"""Changes to FUEL and HP, in order."""


class Footing(NamedTuple):
    """All that changes from one throw of a fight to the next."""

    ammo: Dice
    fuel: int
    hp: int
    wounds: int
    is_first_throw: bool


class _Option(NamedTuple):
    """What one load does: its chance to hit, and what follows a hit, the last hit and a miss."""

    hit: float
    wounds: int
    on_hit: _Tolls
    on_win: _Tolls
    on_miss: _Tolls
    ammo_left: Dice


class Fight:
    """One mecha's fight with one mob, to the end and with the best load each time. It remembers its odds."""

    def __init__(self, rig: Rig, mob: Mob, cards: Script, situation: Situation, coin_any_time: bool) -> None:
        self._rig, self._mob, self._cards, self._coin_any_time = rig, mob, cards, coin_any_time
        self._situation = situation
        self._best: dict[Footing, float] = {}
        self._options: dict[tuple[Situation, Dice], list[_Option]] = {}

    def odds(self, now: Footing) -> float:
        if now not in self._best:
            best = 0.0
            for option in self._options_at(now):
                if (best := max(best, self._odds_of(now, option))) > _CERTAIN:
                    break
            self._best[now] = best
        return self._best[now]

    def odds_with(self, now: Footing, load: Dice) -> float:
        """The chance to win with this load now, and the best ones after."""
        return self._odds_of(now, self._option(self._situation_at(now), now.ammo, load))

    def _odds_of(self, now: Footing, option: _Option) -> float:
        hit, win = option.hit, 0.0
        if hit > 0:
            wounds = now.wounds + option.wounds
            has_fallen = wounds >= self._mob.hits
            fuel, hp = self._after(option.on_win if has_fallen else option.on_hit, now.fuel, now.hp)
            if hp:
                win += hit * (
                    fuel > 0 if has_fallen else self.odds(Footing(now.ammo, fuel, hp, wounds, False))
                )
        if hit < 1:
            fuel, hp = self._after(option.on_miss, now.fuel, now.hp)
            if hp:
                win += (1 - hit) * self.odds(Footing(option.ammo_left, fuel, hp, now.wounds, False))
        return win

    def _options_at(self, now: Footing) -> list[_Option]:
        situation = self._situation_at(now)
        if (key := (situation, now.ammo)) not in self._options:
            bare = combat.throw_of(self._cards, self._rig.strength, "fight", situation, ())
            loads = combat.fight_loads(now.ammo, self._rig.power, bare, self._mob, self._coin_any_time)
            self._options[key] = [self._option(situation, now.ammo, load) for load in reversed(loads)]
        return self._options[key]

    def _option(self, situation: Situation, ammo: Dice, load: Dice) -> _Option:
        throw = combat.throw_of(self._cards, self._rig.strength, "fight", situation, load)
        hit, miss, win = (acting(self._cards.effects, moment, situation, load) for moment in _MOMENTS[1:])
        return _Option(
            odds.hit_odds(throw, self._mob),
            combat.wounds_dealt(hit),
            _tolls(hit),
            _tolls(hit + win),
            [(0, -combat.miss_cost(miss)), *_tolls(miss)],
            without(ammo, combat.spent_dice(miss, load)),
        )

    def _after(self, tolls: _Tolls, fuel: int, hp: int) -> tuple[int, int]:
        for fuel_change, hp_change in tolls:
            if fuel_change:
                fuel += combat.within_track(fuel, fuel_change, self._rig.max_fuel)
            hp += combat.within_track(hp, hp_change, self._rig.max_hp)
        return fuel, hp

    def _situation_at(self, now: Footing) -> Situation:
        if not self._cards.reads:
            return self._situation
        banked = tuple([die for die in self._situation.banked_die if die in now.ammo])
        read = {"fuel": now.fuel, "hp": now.hp, "wound": now.wounds, "first_throw": now.is_first_throw}
        changed = {name: value for name, value in read.items() if name in self._cards.reads}
        return replace(self._situation, banked_die=banked, **changed)


def _tolls(acts: Acts) -> _Tolls:
    return [(times * effect.fuel, times * effect.hp) for effect, times in acts if effect.fuel or effect.hp]


_MOMENTS: tuple[Moment, ...] = ("fight", "hit", "miss", "win")
_fight = lru_cache(maxsize=32)(Fight)


def whole_fight_odds(state: State, load: Dice | None = None) -> float:
    """The mover's chance to beat its mob and not collapse, with this load now or with the best."""
    mech = state.mover
    mob = state.mob_at(mech.at)
    assert mob is not None
    cards = combat.script(mech.rig, mob, *_MOMENTS)
    # What changes with each throw is left out, so that every throw of a fight shares one table of odds.
    situation = replace(cards.situation(state, state.turn, mech.at), fuel=0, hp=0, wound=0, first_throw=False)
    fight = _fight(mech.rig, mob, cards, situation, state.components.coin_any_time)
    now = Footing(mech.ammo, mech.fuel, mech.hp, state.nodes[mech.at].wounds, not state.thrown)
    return fight.odds(now) if load is None else fight.odds_with(now, load)
