"""What modifies each kind of test. Previews read a Check's odds, and the rules roll that same Check."""

from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Stat, Weapon, burdens
from tui_salvage.boarding.dice import DIFFICULTY, Check, Purpose
from tui_salvage.boarding.sight import engaged_with, has_cover, is_lit, is_shielded, touches
from tui_salvage.boarding.state import Figure, State
from tui_salvage.boarding.wreck import Cell

HARD = -3
"""Cover, a throw, a counter-attack, firing into melee, hacking by hand."""
DARKNESS = {"darkness": -6, "partial darkness": -3}
BULKY, BULKY_STRENGTH = -6, 3
SHIELD = -6
DEATH_SAVE_TARGET = 6

Modifier = tuple[str, int]


def _darkness(state: State, figure: Figure, *also_lit: Cell) -> Modifier:
    """The penalty for darkness, which a hostile's rolls ignore."""
    cells = (figure.at, *also_lit) if figure.is_aboard and figure.is_crew else ()
    is_dark = not all(is_lit(state, cell) for cell in cells)
    return "darkness", DARKNESS[state.contract.condition] if is_dark else 0


def _burdens(state: State, figure: Figure, *also_lit: Cell) -> list[Modifier]:
    """What weighs on every test: Stress, injuries and the dark."""
    return [*burdens(figure.sheet, figure.profile), _darkness(state, figure, *also_lit)]


def roll_modifier(state: State, figure: Figure, *also_lit: Cell) -> int:
    """What weighs on all of a figure's rolls, and so on damage and healing too: concussion and the dark."""
    return figure.effects["rolls"] + _darkness(state, figure, *also_lit)[1]


def check_of(purpose: str, modifiers: list[Modifier], target: int, dice: int = 1, sides: int = 20) -> Check:
    return Check(purpose, tuple(modifier for modifier in modifiers if modifier[1]), target, dice, sides)


def _stat(figure: Figure, stat: Stat) -> list[Modifier]:
    return [
        (stat, figure.profile.stats[stat]),
        ("sickness", figure.effects["agility_tests"] * (stat == "AGI")),
    ]


def stat_check(
    state: State, figure: Figure, stat: Stat, purpose: str, *more: Modifier, target: int = DIFFICULTY
) -> Check:
    return check_of(purpose, [*_stat(figure, stat), *more, *_burdens(state, figure)], target)


def death_save(state: State, figure: Figure) -> Check:
    return stat_check(state, figure, "TGH", Purpose.DEATH_SAVE, target=DEATH_SAVE_TARGET)


def workshop_check(state: State, figure: Figure, purpose: str, skill: Modifier, target: int) -> Check:
    """A test of knowledge or engineering, which is rolled on 2d6."""
    return check_of(purpose, [skill, *_burdens(state, figure)], target, dice=2, sides=6)


def _bulk(figure: Figure, weapon: Weapon) -> int:
    return BULKY * ("bulky" in weapon.keywords and figure.profile.stats["STR"] < BULKY_STRENGTH)


def _wielding(figure: Figure, weapon: Weapon) -> list[Modifier]:
    return [*_stat(figure, weapon.stat), ("bulky", _bulk(figure, weapon))]


def damage_modifier(state: State, attacker: Figure, weapon: Weapon, at: Cell) -> int:
    """What is added to the damage die of an attack on that cell."""
    also_lit = () if weapon.is_melee and touches(state, attacker.at, at) else (at,)
    return roll_modifier(state, attacker, *also_lit) + _bulk(attacker, weapon) if weapon.damage[0] else 0


def _shield(attacker: Figure, target: Figure | None) -> Modifier:
    return "shield", SHIELD * bool(target and is_shielded(attacker.at, target))


def melee_check(
    state: State, attacker: Figure, weapon: Weapon, target: Figure | None = None, is_counter: bool = False
) -> Check:
    modifiers = [
        *_wielding(attacker, weapon),
        ("skill", attacker.effects["melee"]),
        ("counter", HARD * is_counter),
        _shield(attacker, target),
        *_burdens(state, attacker),
    ]
    return check_of(Purpose.STRIKE, modifiers, DIFFICULTY)


def counter_check(state: State, defender: Figure, weapon: Weapon, attacker: Figure) -> Check:
    """The test to hit back. It has no penalty if a friend is also in melee with the attacker."""
    is_helped = any(f.side == defender.side and f.id != defender.id for f in engaged_with(state, attacker))
    is_hard = not (is_helped or defender.effects["close_quarters"])
    return replace(melee_check(state, defender, weapon, attacker, is_hard), purpose=Purpose.COUNTER)


def ranged_check(state: State, attacker: Figure, weapon: Weapon, at: Cell) -> Check:
    """The test to hit with a gun, or with anything thrown. A bomb goes over a shield."""
    target, is_gun = state.figure_at(at), bool(weapon.range)
    minds_melee = attacker.is_crew and not attacker.effects["close_quarters"]
    modifiers = [
        *_wielding(attacker, weapon),
        ("aim", attacker.effects["ranged"] * is_gun),
        ("HUD", attacker.effects["hud"] * ("hud" in weapon.keywords)),
        ("throw", HARD * (not is_gun)),
        ("cover", HARD * has_cover(state, attacker.at, at)),
        ("into melee", HARD * bool(minds_melee and target and target.is_up and engaged_with(state, target))),
        _shield(attacker, None if "thrown" in weapon.keywords else target),
        *_burdens(state, attacker, at),
    ]
    return check_of(Purpose.FIRE if is_gun else Purpose.THROW, modifiers, DIFFICULTY, weapon.burst)
