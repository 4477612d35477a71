import pytest

from tests.campaign.docks import BOX, after, dock
from tui_salvage.campaign.contracts import set_up_match
from tui_salvage.campaign.mecha import LOCATIONS, Fault, Wear


def start(luck=(), fitted=(), **mecha):
    return set_up_match(after(dock(mecha={"fitted": fitted, **mecha}), "take match", luck=luck), 1).state


def numbers(table):
    mech = table.mechs[0]
    return {
        "hp": mech.hp,
        "fuel": mech.fuel,
        "power": mech.rig.power,
        "strength": mech.rig.strength,
        "base": mech.base_damage,
        "draws": mech.refit.draws,
    }


SOUND = numbers(start())


def changes(**mecha):
    return {key: value - SOUND[key] for key, value in numbers(start(**mecha)).items() if value != SOUND[key]}


def test_a_sound_mecha_is_the_boxs():
    assert SOUND == {"hp": 4, "fuel": 6, "power": 1, "strength": 2, "base": 0, "draws": 2}


def test_what_each_offline_part_does():
    assert [changes(offline={location: 1}) for location in LOCATIONS] == [
        {"hp": -1},
        {"fuel": -1},
        {},
        {"strength": -1},
        {"base": 1},
        {"draws": -1},
    ]
    # POWER starts at its floor, so only what a mod adds can be lost.
    assert changes(fitted=("siege-rack",), offline={"hyperspace": 1}) == {"power": 2 - 1}


@pytest.mark.parametrize(("gauge", "number"), [("structure", "hp"), ("strain", "fuel")])
def test_what_each_grade_does(gauge, number):
    assert [changes(**{gauge: Wear(n)}).get(number, 0) for n in range(6)] == [0, 0, -1, -1, -2, -2]


def test_the_floors_come_after_mods():
    worst = {"structure": Wear(5), "strain": Wear(5), "offline": {"bridge": 1, "engines": 1}}
    for fitted, least in (((), (2, 4)), (("bulkhead-frame",), (2, 4)), (("ablative-plate",), (4, 4))):
        mech = start(fitted=fitted, **worst).mechs[0]
        assert (mech.hp, mech.fuel) == least


def test_fitted_mods_work_leave_the_deck_and_score_nothing():
    table = start(fitted=("drop-tank",), shelved=("hull-patch",))
    ours, theirs = table.mechs
    assert (ours.mods, ours.fuel, ours.hp, ours.rig.points) == (("drop-tank",), 7, 4, 0)
    assert (len(theirs.mods), theirs.rig.points) == (1, 0)
    assert set(BOX.components.mods) - set(table.unseen) == {"drop-tank", *theirs.mods}


@pytest.mark.parametrize(("difficulty", "luck", "fuel"), [(6, [2], 6), (6, [3], 7), (7, [], 6), (10, [], 6)])
def test_a_broken_mod_fills_its_slot_and_works_only_if_battered_and_lucky(difficulty, luck, fuel):
    mech = start(luck, ("drop-tank",), faults={"drop-tank": Fault(difficulty)}).mechs[0]
    assert (mech.mods, mech.fuel, mech.rig.points) == (("drop-tank",), fuel, 0)
