"""A fight as its player sees it: won only if the mecha still stands afterwards, with the loot in its haul.

`odds.py` counts a fight as won when the mob falls, even if the mecha then collapses for want of FUEL or HP.
"""

from functools import lru_cache

from msgspec.structs import replace

from tui_salvage.core.chance import Favouring, Seeded
from tui_salvage.core.step import without
from tui_salvage.engine import combat, odds
from tui_salvage.engine.actions import Load
from tui_salvage.engine.board import CELLS, FIELD, Seat, other
from tui_salvage.engine.components import Components, Mob, Rig
from tui_salvage.engine.events import Collapsed
from tui_salvage.engine.foresight import best_load, load_odds, outcomes, turns_left
from tui_salvage.engine.legality import legal_actions
from tui_salvage.engine.pieces import Dice
from tui_salvage.engine.rules import Step, decide
from tui_salvage.engine.state import Contents, Mech, State, unbox


def usual_load(state: State) -> Dice:
    """The load that a move's preview names, and that the fight or clash then opens with.

    It is the likeliest to win, then to hit, then the fewest dice. It can hit if any load can.
    """
    if state.phase != "fight":
        return best_load(state)

    def merit(load: Dice) -> tuple[bool, float, float]:
        hit = load_odds(state, load)
        return hit > 0, round(standing_odds(state, load), 12), round(hit, 12)

    return max((action.dice for action in legal_actions(state) if isinstance(action, Load)), key=merit)


def standing_odds(state: State, load: Dice) -> float:
    """The mover's chance to beat its mob and not collapse, with this load now and the best ones after."""
    mech, mob = state.mover, state.mob_at(state.mover.at)
    assert mob is not None
    coin_any_time = state.components.coin_any_time
    return _odds_with(
        mech.rig, mech.ammo, mob, state.hits_left(mech.at), safe_misses(state), coin_any_time, load
    )


def die_loss_odds(state: State) -> float:
    """The mover's chance to lose any of its dice if it fights to the end, with the usual load each time."""
    known: dict[tuple[Mech, int], float] = {}

    def onward(now: State) -> float:
        mech = now.mechs[state.turn]
        if set(state.mover.ammo) - set(mech.ammo):
            return 1.0
        if now.phase != "fight":
            return 0.0
        if (key := (mech, now.hits_left(mech.at))) not in known:
            throws = outcomes(now, Load(usual_load(now)))
            known[key] = sum(chance * onward(step.state) for chance, step in throws)
        return known[key]

    return onward(state) if state.mover.ammo else 0.0


def can_stand(state: State) -> bool:
    """Whether the mover has any chance to beat its mob and not collapse."""
    loads = (action.dice for action in legal_actions(state) if isinstance(action, Load))
    return any(standing_odds(state, load) > 0 for load in loads)


def safe_misses(state: State) -> range:
    """The numbers of further misses after which the mover could beat its mob and not collapse."""
    mech = state.mover
    return _safe_misses(mech.rig, mech.fuel, mech.hp, state.mob_at(mech.at))


def collapses(step: Step) -> bool:
    """Whether the mover collapses in this step."""
    return any(isinstance(event, Collapsed) for event in step.events)


def after_winning_clash(state: State) -> Step:
    """The step in which the attacker wins the clash that it is loading for. A mob there is still to fight."""
    return losing_clash(state, other(state.turn))


def losing_clash(state: State, loser: Seat) -> Step:
    """The step in which this side loses the clash that has just begun, with no dice loaded by either."""
    defending = decide(state, Load(), Seeded("prospects")).state
    return decide(defending, Load(), Favouring(other(loser), Seeded("prospects")))


def loses_a_turn(state: State, seat: Seat) -> bool:
    """Whether a mecha's reboot takes a turn that the game still had for it."""
    awake = replace(state.mechs[seat], reboot=0)
    mechs = (state.mechs[0], awake) if seat else (awake, state.mechs[1])
    return turns_left(state, seat) < turns_left(replace(state, mechs=mechs), seat)


def cells_to_win(state: State, seat: Seat) -> int:
    return len(CELLS) - len(state.mechs[seat].cells)


def strikes_to_win(state: State, seat: Seat) -> int:
    return max(0, state.components.base_track - state.mechs[other(seat)].base_damage)


@lru_cache(maxsize=1 << 10)
def _safe_misses(rig: Rig, fuel: int, hp: int, mob: Mob) -> range:
    # On a bare table, a mecha too feeble for anything but the coin can be made to hit or miss at will.
    node = FIELD[0]
    state = unbox(Components(rounds=1, base_track=1, power_points=0, mods={}, mobs={"mob": mob}))
    mech = replace(state.mover, rig=replace(rig, strength=0, vs_mob=0), at=node, fuel=fuel, hp=hp)
    state = replace(
        state, mechs=(mech, state.mechs[1]), nodes={node: Contents("mob", mob.hits - 1)}, phase="fight"
    )
    hitting, missing = (Favouring(seat, Seeded("prospects")) for seat in (0, 1))
    stands = []
    while state.phase == "fight":
        stands.append(not collapses(decide(state, Load(), hitting)))
        state = decide(state, Load(), missing).state
    # Each miss moves FUEL and HP the same way as the last, so the safe numbers have no gap.
    first = stands.index(True) if any(stands) else 0
    return range(first, first + sum(stands))


def _odds_with(
    rig: Rig, ammo: Dice, mob: Mob, hits_left: int, safe: range, coin_any_time: bool, load: Dice
) -> float:
    if not safe:
        return 0.0
    if safe.start == 0:
        hp = len(safe) * combat.miss_damage(mob)
        return odds.fight_odds_with(rig, ammo, hp, mob, hits_left, coin_any_time, load)
    # The mob gives FUEL for a miss, and the mecha needs that FUEL to outlast its own win.
    hit = odds.hit_odds(rig, load, mob)
    ammo_left = without(ammo, combat.spent_dice(rig, load))
    after_hit = _best_odds(rig, ammo, mob, hits_left - 1, safe, coin_any_time) if hits_left > 1 else 0.0
    after_miss = _best_odds(
        rig, ammo_left, mob, hits_left, range(safe.start - 1, safe.stop - 1), coin_any_time
    )
    return hit * after_hit + (1 - hit) * after_miss


@lru_cache(maxsize=1 << 13)
def _best_odds(rig: Rig, ammo: Dice, mob: Mob, hits_left: int, safe: range, coin_any_time: bool) -> float:
    loads = combat.fight_loads(rig, ammo, mob, coin_any_time)
    return max(_odds_with(rig, ammo, mob, hits_left, safe, coin_any_time, load) for load in loads)
