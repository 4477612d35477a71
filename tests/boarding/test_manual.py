"""The manual's numbers are the rules' own."""

import pytest

from tests.boarding.decks import CATALOGUE
from tui_salvage.assets import read_text
from tui_salvage.boarding import alarm, checks, combat, hostiles, sight
from tui_salvage.boarding.orders.base import MOST_RETRIES

MANUAL = " ".join(read_text("help/boarding.md").split())
GLUE = 2 * combat.GLUE_RANGE + 1
DARK, DIM = "darkness", "partial darkness"


@pytest.mark.parametrize(
    "fact",
    [
        f"| {alarm.RISES['gunfire']} | Each round; a round's first shot",
        f"| {alarm.RISES['strongbox']} | Cracking a strongbox",
        f"| {alarm.RISES['howl']} | A howl",
        f"ends with it at {alarm.FULL},",
        f"Gunfire within {alarm.EARSHOT} steps wakes it too, and a howl within {hostiles.HOWL_EARSHOT},",
        f"up to {MOST_RETRIES} times, for {alarm.RISES['failed try']} on the alarm each",
        f"or {GLUE} by {GLUE} for Glue",
        f"Throws reach {combat.THROW_RANGE} cells at {checks.HARD}",
        f"lights {sight.LIGHT_RANGE[DARK]} cells in darkness and {sight.LIGHT_RANGE[DIM]} in partial",
        f"rolls at {checks.DARKNESS[DARK]} or {checks.DARKNESS[DIM]}.",
        f"Death Save against {checks.DEATH_SAVE_TARGET} kills",
    ],
)
def test_it_has_the_number(fact):
    assert fact in MANUAL


@pytest.mark.parametrize("breed", CATALOGUE.hostiles.values(), ids=CATALOGUE.hostiles)
def test_it_has_each_hostiles_numbers(breed):
    weapon = CATALOGUE.weapons[breed.weapon]
    attack = f"d{weapon.damage[0]}" + f", range {weapon.range}" * bool(weapon.range)
    assert f"| {breed.name} | {breed.hp} | {breed.effects.get('armour', 0)} | {attack} |" in MANUAL
