"""The catalogue against the rulebook's tables."""

import pytest

from tests.boarding.decks import CATALOGUE, deck

# Damage, stat, cost, keywords.
MELEE = """
makeshift 4 STR 0
knife 4 AGI 5 cruel
scalpel 3 AGI 1
breach-axe 6 STR 10 cruel
boarding-pick 8 STR 15 cruel
stun-baton 0 STR 10 stun
spanner 4 STR 2
welder 6 STR 50
spear 8 AGI 10 two-handed reach
power-tool 8 STR 5 two-handed
eviscerator 8 AGI 25 two-handed reach bleeding
ripper 10 STR 50 two-handed reach devastating
grenade 6 PRE 5 thrown explode breach
molotov 6 PRE 2 thrown explode burn
smoke-bomb 0 PRE 3 thrown explode smoke
glue-bomb 0 PRE 10 thrown explode glue
breach-charge 10 PRE 25 thrown explode timed
"""
# Damage, stat, cost, range, shots, a reload's cost, AF, keywords.
GUNS = """
pistol 8 PRE 10 12 5 1 1 jam
auto-10 6 STR 15 12 3 1 2
blast-lazer 4 STR 5 12 12 5 1 cruel
biocleaner 6 TGH 25 12 0 0 1 cruel
t-98xml 8 PRE 50 18 8 5 3 two-handed jam ap hud
shotgun 10 STR 30 12 6 5 1 two-handed explode hud
big 10 TGH 45 12 4 2 1 two-handed burn
blast-rig 12 STR 50 6 1 15 1 two-handed burn
m52b 8 PRE 100 12 8 5 3 two-handed jam hud
m52b-shotgun 10 STR None 12 5 5 1 two-handed explode hud mode
harpoon 12 STR 100 12 1 1 1 two-handed devastating
evisc-launcher 12 STR 100 12 2 10 1 two-handed bleeding ap
"""


@pytest.mark.parametrize("row", [*MELEE.strip().splitlines(), *GUNS.strip().splitlines()])
def test_weapons(row):
    key, *expected = row.split()
    weapon = CATALOGUE.weapons[key]
    as_a_gun = (weapon.range, weapon.shots, weapon.ammo_cost, weapon.burst) if weapon.range else ()
    assert (
        list(map(str, (weapon.damage[0], weapon.stat, weapon.cost, *as_a_gun, *weapon.keywords))) == expected
    )


@pytest.mark.parametrize(
    ("suit", "armour", "slots", "cost", "oxygen"),
    [
        ("standard", 1, 1, 10, 4),
        ("exogen", 1, 2, 20, 4),
        ("armax", 2, 3, 40, 4),
        ("milsec", 3, 2, 100, 4),
        ("omni", 2, 2, 80, 4),
        ("emergency", 0, 1, 5, 3),
        ("bootleg", 3, 4, 50, 2),
        ("secondhand", 0, 1, 2, 4),
    ],
)
def test_suits(suit, armour, slots, cost, oxygen):
    member = deck("1", m1={"suit": suit}).figures["1"]
    assert (member.effects["armour"], member.profile.free_slots, member.oxygen) == (armour, 5 + slots, oxygen)
    assert CATALOGUE.suits[suit].cost == cost


def test_the_items_prices():
    prices = [CATALOGUE.items[key].cost for key in CATALOGUE.items_for_sale()]
    assert prices == [50, 40, 180, 40, 50, 60, 150, 50, 20, 150, 20, 30]


@pytest.mark.parametrize(
    ("suit", "thing", "free"),
    [("exogen", "spear", 5), ("exogen", "m52b", 5), ("exogen", "ammo-big", 6), ("milsec", "ammo-big", 7)],
)
def test_two_hands_take_two_slots_and_a_milsec_carries_reloads_free(suit, thing, free):
    assert deck("1", m1={"suit": suit, "gear": [thing]}).figures["1"].profile.free_slots == free


def test_an_exo_suit_adds_2_strength():
    assert deck("1", m1={"gear": ["exo-suit"]}).figures["1"].profile.stats["STR"] == 2
