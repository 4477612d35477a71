import pytest

from tests.campaign.docks import after, debts, dock, gear, refusal, stores
from tui_salvage.boarding.catalogue import Item


def test_gear_costs_its_list_price_and_sells_for_half_rounded_down():
    state = after(dock(wallet=5), "buy 2 knife")
    assert (state.wallet, gear(state, 2)) == (0, ["grenade", "pistol", "knife"])
    state = after(state, "sell 2 knife")
    assert (state.wallet, gear(state, 2)) == (2, ["grenade", "pistol"])


def test_a_new_suit_sells_the_old():
    state = after(dock(wallet=50), "buy 2 bootleg")
    assert (state.crew[2].suit, state.wallet) == ("bootleg", 20)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("sell 3 medkit", "issued gear belongs to the company"),
        ("give 3 medkit 2", "issued gear belongs to the company"),
        ("sell 1 knife", "Abara has no 'knife'"),
        ("buy 1 claws", "'claws' is not for sale"),
        ("buy 1 standard", "Abara wears one already"),
        ("give 1 pistol 1", "Abara has it already"),
        ("give 1 pistol 7", "there is no member 7"),
        ("offload metal 3", "the stores hold 2 metal"),
        ("offload metal -1", "the stores hold 2 metal"),
    ],
)
def test_what_cannot_be_traded(text, why):
    assert refusal(dock(), text) == why


def test_nobody_ends_up_with_more_than_their_slots_hold():
    state = dock(m1={"gear": ["knife"] * 3})
    for text in ("buy 1 knife", "give 2 pistol 1", "sell 1 standard"):
        assert "slots" in refusal(state, text)


@pytest.mark.parametrize("text", ["sell 1 exo-suit", "give 1 exo-suit 2"])
def test_an_exo_suit_stays_while_its_strength_carries_the_load(text):
    assert "slots" in refusal(dock(m1={"gear": ["exo-suit", *["knife"] * 4]}), text)
    assert refusal(dock(m1={"gear": ["exo-suit", *["knife"] * 3]}), text) is None


def test_one_who_is_overloaded_can_still_shed_gear():
    state = dock(m1={"gear": ["knife"] * 6})
    assert gear(after(state, "sell 1 knife", "give 1 knife 2"), 1) == ["knife"] * 4


def test_a_weapons_two_modes_stay_together_and_sell_once():
    state = after(dock(wallet=100), "buy 2 m52b", "give 2 m52b 4")
    assert gear(state, 4)[-2:] == ["m52b", "m52b-shotgun"]
    assert "cannot be sold" in refusal(state, "sell 4 m52b-shotgun")
    state = after(state, "sell 4 m52b")
    assert (state.wallet, gear(state, 4)) == (50, ["torch", "pistol"])


def test_no_contract_begins_with_a_gun_that_is_short():
    state = after(dock(m2={"unloaded": True}), "take match")
    assert (state.crew[2].gear, debts(state)) == ((Item("pistol", 5),), debts(dock()))


def test_salvage_sells_for_5():
    state = after(dock(), "offload electronic 2")
    assert (stores(state), state.wallet) == ((2, 0, 2), 10)


@pytest.mark.parametrize(("key", "text"), [("knife", "sell 1 knife"), ("strange-tech", "surrender 2")])
def test_loot_that_is_parted_with_is_no_longer_listed(key, text):
    assert after(dock(m1={"gear": [key]}, loot=((1, key),)), text).loot == ()
