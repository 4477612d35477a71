"""What modifies each kind of test. Previews read a Check's odds, and the rules roll that same Check."""

from msgspec.structs import replace

from tui_salvage.boarding.catalogue import Stat, Weapon
from tui_salvage.boarding.dice import DIFFICULTY, Check
from tui_salvage.boarding.grid import Cell
from tui_salvage.boarding.purposes import Purpose
from tui_salvage.boarding.sheet import burdens
from tui_salvage.boarding.sight import engaged_with, has_cover, is_lit
from tui_salvage.boarding.state import Figure, State

HARD = -3
"""Cover, a throw, a counter-attack, firing into melee, hacking by hand."""
DARKNESS = {"darkness": -6, "partial darkness": -3}
BULKY, BULKY_STRENGTH = -6, 3
DEATH_SAVE_TARGET = 6

Modifier = tuple[str, int]


def _burdens(state: State, figure: Figure, *also_lit: Cell) -> list[Modifier]:
    """What weighs on every test: Stress, injuries and the dark."""
    cells = (figure.at, *also_lit) if figure.is_aboard and not figure.effects["monster"] else ()
    is_dark = not all(is_lit(state, cell) for cell in cells)
    return [
        *burdens(figure.sheet, figure.profile),
        ("darkness", DARKNESS[state.contract.condition] if is_dark else 0),
    ]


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


def _wielding(figure: Figure, weapon: Weapon) -> list[Modifier]:
    is_too_heavy = "bulky" in weapon.keywords and figure.profile.stats["STR"] < BULKY_STRENGTH
    return [*_stat(figure, weapon.stat), ("bulky", BULKY * is_too_heavy)]


def melee_check(state: State, attacker: Figure, weapon: Weapon, is_counter: bool = False) -> Check:
    modifiers = [
        *_wielding(attacker, weapon),
        ("skill", attacker.effects["melee"]),
        ("counter", HARD * is_counter),
    ]
    return check_of(
        Purpose.COUNTER if is_counter else Purpose.STRIKE,
        [*modifiers, *_burdens(state, attacker)],
        DIFFICULTY,
    )


def counter_check(state: State, defender: Figure, weapon: Weapon, attacker: Figure) -> Check:
    """The test to hit back.

    It has no penalty if one of the defender's friends is also in melee with the attacker.
    """
    is_helped = any(f.side == defender.side and f.id != defender.id for f in engaged_with(state, attacker))
    return replace(melee_check(state, defender, weapon, is_counter=not is_helped), purpose=Purpose.COUNTER)


def ranged_check(state: State, attacker: Figure, weapon: Weapon, at: Cell) -> Check:
    """The test to hit with a gun, or with anything thrown."""
    target = state.figure_at(at) if "thrown" not in weapon.keywords else None
    modifiers = [
        *_wielding(attacker, weapon),
        ("aim", attacker.effects["ranged"]),
        ("HUD", attacker.effects["hud"] * ("hud" in weapon.keywords)),
        ("throw", HARD * (not weapon.range)),
        ("cover", HARD * bool(target and has_cover(state, attacker.at, at))),
        ("into melee", HARD * bool(target and target.is_up and engaged_with(state, target))),
        *_burdens(state, attacker, at),
    ]
    return check_of(Purpose.FIRE if weapon.range else Purpose.THROW, modifiers, DIFFICULTY, weapon.burst)
