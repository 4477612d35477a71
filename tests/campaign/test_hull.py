import pytest

from tests.campaign.docks import after, debts, dock, quote, refusal, stores
from tui_salvage.campaign.mecha import LOCATIONS, Wear
from tui_salvage.campaign.notation import parse_action

M, E, T = "mechanical", "electronic", "metal"
FULL = {M: 20, E: 20, T: 20}


def used(text, **mecha):
    return tuple(20 - left for left in stores(after(dock(mecha=mecha, stores=FULL), text, luck=[20])))


def test_frame_2_needs_6_metal_for_grade_3_damage():
    assert used("repair structure", structure=Wear(3)) == (0, 0, 6)


def test_frame_2_needs_2_mechanical_and_2_electronic_for_grade_2_stress():
    assert used("repair strain", strain=Wear(2)) == (2, 2, 0)


def test_the_player_chooses_the_odd_unit():
    assert used("repair strain mechanical", strain=Wear(1), frame=3) == (2, 1, 0)
    assert used("repair strain electronic", strain=Wear(1), frame=3) == (1, 2, 0)


@pytest.mark.parametrize("gauge", ["structure", "strain"])
def test_each_grade_has_its_difficulty_and_takes_a_day(gauge):
    quotes = [quote(dock(mecha={gauge: Wear(n)}, stores=FULL), f"repair {gauge}") for n in range(1, 6)]
    assert quotes == [(0, 24, 10), (0, 48, 12), (0, 72, 14), (0, 96, 16), (0, 120, 18)]
    assert refusal(dock(), f"repair {gauge}") == "that needs no work"


def test_the_component_tables():
    letters = {M: "M", E: "E", T: "T"}
    assert {
        location: " ".join("".join(map(letters.get, place.component(face).salvage)) for face in range(1, 7))
        for location, place in LOCATIONS.items()
    } == {
        "bridge": "ME E E T T T",
        "engines": "M M M M M M",
        "hyperspace": "M M M M M M",
        "weapons": "MT MT E E T T",
        "shields": "E E E E M M",
        "sensors": "M M E E E E",
    }


@pytest.mark.parametrize(("grade", "base"), [(0, 10), (1, 10), (3, 14)])
def test_a_part_takes_two_days_at_the_structures_difficulty_plus_its_technology(grade, base):
    for location, technology in zip(LOCATIONS, (0, 0, 2, 0, 3, 1), strict=True):
        state = dock(mecha={"offline": {location: 6}, "structure": Wear(grade)}, stores=FULL)
        assert quote(state, f"repair {location}") == (0, 48, base + technology)


def test_a_part_takes_three_of_either_listed_type():
    assert used("repair weapons metal", offline={"weapons": 1}) == (0, 0, 3)
    assert used("repair weapons mechanical", offline={"weapons": 1}) == (3, 0, 0)
    assert "cannot be done" in refusal(dock(mecha={"offline": {"weapons": 1}}), "repair weapons electronic")


def test_the_check_is_a_d20_with_presence_and_engineering():
    state = dock(mecha={"structure": Wear(2, carry=3)}, stores=FULL)
    assert parse_action("repair structure").odds(state) == 0.75
    assert after(state, "repair structure", "wait", luck=[6]).mecha.structure == Wear(0, carry=3)


def test_a_failure_costs_time_but_no_salvage_and_may_be_retried():
    state = after(dock(mecha={"structure": Wear(2)}, stores=FULL), "repair structure", luck=[5])
    assert (stores(state), state.bench_clear_at, state.mended.structure.grade) == ((20, 20, 20), 48, 2)
    state = after(state, "repair structure", luck=[6])
    assert (stores(state), state.bench_clear_at, state.mended.structure.grade) == ((20, 20, 16), 96, 0)


def test_a_1_fails_and_adds_stress_and_a_20_passes():
    state = dock(mecha={"structure": Wear(1)}, m1={"stats": (0, 12, 0, 0)})
    state = after(state, "repair structure", luck=[1])
    assert (state.bench[0].succeeds, state.crew[1].stress) == (False, 1)
    state = dock(mecha={"structure": Wear(5)}, m1={"stress": 20})
    assert after(state, "repair structure", luck=[20]).bench[0].succeeds


def test_missing_salvage_is_bought_and_kept_after_a_failure():
    state = after(dock(mecha={"structure": Wear(3)}), "repair structure", luck=[2])
    assert (stores(state), debts(state)[3]) == ((2, 2, 6), 140 + 40)


def test_without_engineering_3_only_the_yard_will_do():
    state = dock(mecha={"structure": Wear(3)}, m1={"role": "expert"}, wallet=120, xp=5)
    assert refusal(state, "repair structure") == "it takes Engineering 3, or the yard"
    assert refusal(after(state, "learn 1 engineering"), "repair structure") is None
    assert quote(state, "repair structure yard") == (120, 36, None)
    state = after(state, "repair structure yard", "wait")
    assert (state.mecha.structure.grade, stores(state), state.wallet) == (0, (2, 2, 2), 0)


def test_a_spare_takes_the_place_of_salvage_and_outlasts_a_failure():
    state = dock(mecha={"offline": {"shields": 1, "engines": 1}}, spares=("shields",))
    assert refusal(state, "repair engines spare") == "there is no spare for it"
    assert after(state, "repair shields spare", luck=[6]).spares == ("shields",)
    state = after(state, "repair shields spare", luck=[7])
    assert (state.spares, stores(state), list(state.mended.offline)) == ((), (2, 2, 2), ["engines"])


def test_the_one_upgrade_adds_hp_and_makes_repairs_dearer():
    state = dock(mecha={"structure": Wear(1)}, stores=FULL)
    assert (quote(state, "repair frame"), used("repair frame")) == ((0, 72, 14), (3, 3, 6))
    state = after(state, "repair frame", "wait", luck=[8])
    assert (state.mecha.frame, state.mecha.refit.hp) == (3, 1)
    assert refusal(state, "repair frame") == "that needs no work"
    assert quote(state, "repair structure yard")[0] == 60
