"""Attacks, by anyone on anyone: melee with its counter-attack, gunfire, things thrown and hull breaches."""

from typing import Literal

from msgspec.structs import replace

from tui_salvage.boarding import events as ev
from tui_salvage.boarding import sight
from tui_salvage.boarding.alarm import make_noise
from tui_salvage.boarding.catalogue import FISTS, MAKESHIFT, Item, Weapon
from tui_salvage.boarding.checks import counter_check, damage_modifier, melee_check, ranged_check, stat_check
from tui_salvage.boarding.dice import Check, CheckResult, Purpose, passed
from tui_salvage.boarding.state import Charge, Figure, State
from tui_salvage.boarding.turn import Turn
from tui_salvage.boarding.wreck import FLOOR, WALL, Cell, around, distance, heading, routes, shifted, steps

HOLD = "hold in melee"
REACH = 2
THROW_RANGE = 6
DEVASTATED_BELOW = 20
HULL_BREACH_ON = 5
SUCTION_RANGE = 3
GLUE_RANGE = 3
SMOKE_ROUNDS = 2
FUSE_ROUNDS = 2


def can_wield(figure: Figure, weapon: Weapon) -> bool:
    return not (figure.effects["one_handed"] and "two-handed" in weapon.keywords)


def in_melee(state: State, key: str) -> Weapon:
    """A weapon as it strikes: a gun is only a makeshift club."""
    weapon = state.catalogue.weapons[key]
    return weapon if weapon.is_melee else state.catalogue.weapons[MAKESHIFT]


def melee_weapons(state: State, figure: Figure) -> list[str]:
    """The weapons that a figure can strike with, the deadliest first."""
    weapons = state.catalogue.weapons
    held = [item.key for item in figure.sheet.gear if item.key in weapons]
    usable = [k for k in held if can_wield(figure, weapons[k]) and "thrown" not in weapons[k].keywords]

    def deadliness(key: str) -> float:
        weapon = in_melee(state, key)
        return weapon.mean_damage * melee_check(state, figure, weapon).odds

    return sorted(dict.fromkeys((*usable, FISTS)), key=deadliness, reverse=True)


def can_strike(state: State, attacker: Figure, target: Figure, weapon: Weapon) -> bool:
    if "reach" in weapon.keywords and distance(attacker.at, target.at) == REACH:
        return sight.sees(state, attacker, target)
    return sight.touches(state, attacker.at, target.at)


def will_counter(state: State, attacker: Figure, target: Figure) -> bool:
    """Whether the target hits back: not from out of reach, nor while asleep, stunned or Downed."""
    is_able = target.counters and target.is_alert and "stunned" not in target.statuses
    return is_able and sight.touches(state, attacker.at, target.at)


def shot_objection(state: State, attacker: Figure, weapon: Weapon, at: Cell) -> str | None:
    """Why a gun cannot be fired, or a thing thrown, at that cell."""
    reach = weapon.range + attacker.effects["range"] if weapon.range else THROW_RANGE
    if distance(attacker.at, at) > reach:
        return f"it is beyond the range of {reach}"
    if not sight.in_line(state, attacker.at, at):
        return "there is no line of sight"
    if sight.engaged_with(state, attacker):
        return "there is no shooting or throwing in melee"
    if state.contract.condition == "darkness" and not (
        sight.is_lit(state, attacker.at) and sight.is_lit(state, at)
    ):
        return "it is too dark"
    return None


def strike(turn: Turn, who: str, target: str, key: str, is_free: bool = False) -> None:
    """Make a melee attack. Both sides roll before either is hurt. A free attack draws no counter."""
    state, attacker, defender = turn.state, turn[who], turn[target]
    turn.emit(ev.Attacked(who, "strike", key, defender.at, target))
    blows = [(who, target, key, turn.test(who, melee_check(state, attacker, in_melee(state, key), defender)))]
    if not is_free and will_counter(state, attacker, defender):
        answer = melee_weapons(state, defender)[0]
        turn.emit(ev.Attacked(target, "counter", answer, attacker.at, who))
        check = counter_check(state, defender, in_melee(state, answer), attacker)
        blows.append((target, who, answer, turn.test(target, check)))
    for blow in blows:
        _follow_through(turn, *blow)
    turn.wake(target, attacker.at)


def _follow_through(turn: Turn, who: str, target: str, key: str, outcome: CheckResult) -> None:
    if passed(outcome):
        land(turn, who, target, key, in_melee(turn.state, key), outcome)
    elif outcome == "fumble":
        _drop(turn, who, turn[who].sheet.item(key))


def splashed(state: State, shooter: Figure, weapon: Weapon, target: Figure) -> list[Figure]:
    """Who else is hit by a hit on the target: with Splash, the shooter's enemies who stand beside it."""
    others = (f for f in state.figures.values() if f.is_up and f.side != shooter.side and f.id != target.id)
    return [f for f in others if sight.touches(state, f.at, target.at)] if "splash" in weapon.keywords else []


def on_a_fumble(weapon: Weapon) -> Literal["explode", "jam", "natural", "drop"]:
    """What a fumble does to a weapon. Nothing befalls a natural one."""
    return next((word for word in ("explode", "jam", "natural") if word in weapon.keywords), "drop")


def fire(turn: Turn, who: str, target: str, item: Item) -> None:
    weapon, shooter, at = turn.state.catalogue.weapons[item.key], turn[who], turn[target].at
    turn.emit(ev.Attacked(who, "fire", item.key, at, target))
    item = turn.use(who, item)
    outcome = turn.test(who, ranged_check(turn.state, shooter, weapon, at))
    if passed(outcome):
        bystanders = splashed(turn.state, shooter, weapon, turn[target])
        land(turn, who, target, item.key, weapon, outcome)
        for bystander in bystanders:
            land(turn, who, bystander.id, item.key, weapon, "pass", origin=at)
    elif outcome == "fumble" and on_a_fumble(weapon) == "explode":
        turn.lose(who, item, "destroyed")
        _wound(turn, who, item.key, weapon, sum(weapon.damage))
    elif outcome == "fumble" and on_a_fumble(weapon) == "jam":
        turn.emit(ev.Changed(who, item, replace(item, jammed=True), "jammed"))
    elif outcome == "fumble":
        _drop(turn, who, item)
    make_noise(turn, shooter.at)


def throw_weapon(turn: Turn, who: str, target: str, item: Item) -> None:
    weapon, at = turn.state.catalogue.weapons[item.key], turn[target].at
    turn.emit(ev.Attacked(who, "throw", item.key, at, target))
    outcome = turn.test(who, ranged_check(turn.state, turn[who], weapon, at))
    turn.lose(who, item, "thrown", turn[who].at if outcome == "fumble" else at)
    if passed(outcome):
        land(turn, who, target, item.key, weapon, outcome)


def lob(turn: Turn, who: str, at: Cell, item: Item) -> None:
    weapon = turn.state.catalogue.weapons[item.key]
    turn.emit(ev.Attacked(who, "throw", item.key, at))
    outcome = turn.test(who, ranged_check(turn.state, turn[who], weapon, at))
    turn.lose(who, item, "thrown")
    if outcome == "fumble":
        _wound(turn, who, item.key, weapon, sum(weapon.damage))
        at = turn[who].at
    elif outcome == "fail":
        if can_breach(turn.state, weapon) and turn.roll(who, "stray blast", 6) >= HULL_BREACH_ON:
            breach_hull(turn, at)
    elif "timed" in weapon.keywords:
        set_charge(turn, who, at, item.key)
        return
    else:
        burst(turn, who, at, item.key, outcome)
    make_noise(turn, at)


def can_breach(state: State, weapon: Weapon) -> bool:
    return "breach" in weapon.keywords and state.is_in_space


def set_charge(turn: Turn, who: str, at: Cell, key: str) -> None:
    turn.emit(ev.ChargeSet(Charge(at, turn.state.round + FUSE_ROUNDS, key, who)))


def blast_radius(weapon: Weapon) -> int:
    return GLUE_RANGE if "glue" in weapon.keywords else 1


def blast_area(state: State, at: Cell, weapon: Weapon) -> list[Cell]:
    cells = around(at, blast_radius(weapon))
    return [
        cell for cell in cells if state.wreck.tiles[cell] != WALL and sight.in_line(state, at, cell, True)
    ]


def burst(turn: Turn, who: str, at: Cell, key: str, outcome: CheckResult = "pass") -> None:
    weapon = turn.state.catalogue.weapons[key]
    area = blast_area(turn.state, at, weapon)
    if "smoke" in weapon.keywords:
        turn.emit(ev.Smoked(tuple(area), turn.state.round + SMOKE_ROUNDS - 1))
        return
    caught = [f.id for f in turn.state.figures.values() if f.at in area and f.fate != "dead"]
    for target in caught:
        if "glue" in weapon.keywords:
            turn.resist(target, "AGI", "dodge glue", "stuck")
        else:
            land(turn, who, target, key, weapon, outcome, origin=at)
    if "timed" in weapon.keywords:
        for door in area:
            if turn.state.doors.get(door, "open") != "open":
                turn.emit(ev.DoorChanged(door, "open"))


def land(
    turn: Turn,
    who: str,
    target: str,
    key: str,
    weapon: Weapon,
    outcome: CheckResult,
    origin: Cell | None = None,
) -> None:
    """Deal a hit, and all that follows from it. `origin` is the centre of a blast."""
    victim, is_critical = turn[target], outcome == "critical"
    source = turn[who].at if origin is None else origin
    turn.wake(target, turn[who].at if turn[who].is_aboard else source)
    if is_critical and "devastating" in weapon.keywords and victim.profile.max_hp < DEVASTATED_BELOW:
        turn.fall(target, dead=True)
    else:
        damage = _damage(turn, who, weapon, victim.at, is_critical or is_defenceless(victim))
        _wound(turn, target, key, weapon, damage)
    _inflict(turn, target, weapon, is_critical)
    if victim.fate == "downed" and origin is None and turn[who].is_crew:
        turn.check_morale(who)
    if turn.state.contract.condition == "zero-G" and turn[target].is_up and not victim.effects["zero_g"]:
        shove(turn, target, heading(source, turn[target].at), "pushed")


def is_defenceless(figure: Figure) -> bool:
    """Whether every hit on it deals the weapon's highest damage."""
    return not figure.is_crew and "stunned" in figure.statuses


def _damage(turn: Turn, who: str, weapon: Weapon, at: Cell, is_highest: bool) -> int:
    sides, bonus = weapon.damage
    if is_highest or not sides:
        return sides + bonus
    # A charge goes off by itself.
    bonus += 0 if "timed" in weapon.keywords else damage_modifier(turn.state, turn[who], weapon, at)
    return max(0, turn.roll(who, Purpose.DAMAGE, sides, bonus=bonus))


def _inflict(turn: Turn, target: str, weapon: Weapon, is_critical: bool) -> None:
    """Apply what a hit does besides damage, whether or not any got through."""
    if "bleeding" in weapon.keywords:
        turn.afflict(target, "bleeding")
    if "burn" in weapon.keywords:
        turn.scorch(target)
    if "stun" in weapon.keywords:
        turn.resist(target, "TGH", "resist stun", "stunned")
    if is_critical:
        if weapon.on_critical:
            turn.afflict(target, weapon.on_critical)
        turn.breach_suit(target)
        turn.check_morale(target)


def past_armour(weapon: Weapon, victim: Figure, damage: int) -> int:
    """How much of a weapon's damage the victim takes."""
    armour = 0 if "ap" in weapon.keywords else victim.effects["armour"]
    return max(1 if "cruel" in weapon.keywords else 0, damage - armour)


def _wound(turn: Turn, who: str, key: str, weapon: Weapon, damage: int) -> None:
    if any(weapon.damage):
        through = past_armour(weapon, turn[who], damage)
        turn.hurt(who, through, key, absorbed=max(0, damage - through))


def _drop(turn: Turn, who: str, item: Item | None) -> None:
    if item and "natural" not in turn.state.catalogue.weapons[item.key].keywords:
        turn.lose(who, item, "fumbled", turn[who].at)


def hold_check(state: State, enemy: Figure) -> Check:
    return stat_check(state, enemy, "AGI", HOLD)


def break_away(turn: Turn, who: str) -> bool:
    """Let each opponent in melee try to hold a figure. Returns whether it is free to go."""
    for enemy in filter(sight.can_hold, sight.engaged_with(turn.state, turn[who])):
        outcome = turn.test(enemy.id, hold_check(turn.state, enemy))
        if outcome == "fumble" and turn[who].counters:
            strike(turn, who, enemy.id, melee_weapons(turn.state, turn[who])[0], is_free=True)
        elif passed(outcome):
            turn.emit(ev.Held(who, enemy.id))
            if outcome == "critical":
                strike(turn, enemy.id, who, melee_weapons(turn.state, enemy)[0], is_free=True)
            return False
    return True


def shove(turn: Turn, who: str, way: tuple[int, int], how: ev.Gait) -> None:
    """Push a figure one cell that way, if there is room."""
    state, figure = turn.state, turn[who]
    cell = shifted(figure.at, *way)
    is_open = cell in steps(state.wreck.tiles)[figure.at] and cell not in sight.barriers(state)
    if cell is not None and is_open and sight.standing_room(state, figure, [cell]):
        turn.enter(who, cell, how)


def breach_hull(turn: Turn, near: Cell) -> None:
    """Open a hole in the nearest free floor. The air goes, and drags at everyone close by."""
    state = turn.state
    hole = next((cell for cell in routes(state.wreck.tiles, [near]).cost if _can_hole(state, cell)), None)
    if hole is None:
        return
    turn.emit(ev.HullBreached(hole))
    for figure in state.figures.values():
        is_near = figure.is_up and distance(figure.at, hole) <= SUCTION_RANGE
        if is_near and sight.in_line(state, figure.at, hole, through_smoke=True):
            _suck(turn, figure.id, hole)


def _can_hole(state: State, cell: Cell) -> bool:
    """Whether a cell is bare floor with deck all round it, so that a hole there blocks no doorway."""
    is_bare = cell not in state.fixtures and cell not in state.floor and not state.figure_at(cell)
    return is_bare and state.wreck.tiles[cell] == FLOOR and len(steps(state.wreck.tiles)[cell]) == 8


def _suck(turn: Turn, who: str, hole: Cell) -> None:
    if turn.passes(who, "STR", "hold on"):
        return
    if distance(turn[who].at, hole) > 1:
        shove(turn, who, heading(turn[who].at, hole), "pulled")
    elif not turn.passes(who, "AGI", "catch the edge"):
        turn.fall(who)
        turn.emit(ev.Left(who, "spaced"))
