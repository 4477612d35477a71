import pytest

from tests.campaign.docks import MUSTER, after, debts, dock, gear, refusal, strikes
from tui_salvage.campaign.actions.crew import Hire
from tui_salvage.choices.campaign.crew import hiring
from tui_salvage.words.campaign.names import hiring_debt_text

DEAD = {"departed": "dead"}


def test_a_member_is_made_to_order_with_a_lease_and_one_item_at_half_price():
    state = after(MUSTER, "hire 2 expert stats=0,3,1,-3 skill=engineering gear=fabricator buy=armax,knife")
    sheet = state.crew[2]
    assert (sheet.stats, sheet.suit, gear(state, 2)) == ((0, 3, 1, -3), "armax", ["fabricator", "knife"])
    assert (sheet.debt, state.profile(2).engineering) == (90 + 20 + 5, 3)


def test_changing_ones_mind_costs_nothing_and_rolls_nothing_anew():
    once = after(MUSTER, "hire 2 expert stats=rolled rerolls=1")
    assert after(once, "hire 2 marine", "hire 2 expert stats=rolled rerolls=1") == once
    assert set(once.crew[2].stats) <= {2, 1, 0, -1}
    assert once.crew[2].debt == 90 + 15 + 50 + 20 * (once.crew[2].flaw == "gambler")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("hire 4 expert", "needs a C.L.O."),
        ("hire 5 expert", "not free"),
        ("hire 1 wizard", "the classes are"),
        ("hire 1 expert stats=3,3,3,3", "stats are"),
        ("hire 1 expert gear=medkit", "free gear"),
        ("hire 1 expert buy=strange-tech", "not for sale"),
        ("hire 1 expert rerolls=-1", "fewer than none"),
        ("hire 1 recruit buy=medkit,hud", "cap is 150cr"),
        ("hire 1 service-iv buy=knife", "no credit"),
        ("hire 1 expert name=adler", "nobody called Adler"),
    ],
)
def test_what_cannot_be_hired(text, why):
    assert why in refusal(MUSTER, text)


def test_nobody_takes_the_name_of_another_berths_applicant():
    assert "nobody called Abara" in refusal(
        after(MUSTER, "hire 1 expert name=zeke"), "hire 2 expert name=abara"
    )


def test_one_android_owes_nothing_and_cannot_be_the_payer():
    state = after(MUSTER, "hire 2 service-iv", "begin")
    assert (debts(state), list(state.debtors), state.seated) == ([110, 0, 110, 140], [1, 3, 4], [])
    assert "no credit" in refusal(state, "payer 2")
    assert "at most 1" in refusal(after(MUSTER, "hire 2 service-iv"), "hire 1 service-iv")


def test_a_replacement_has_no_lease_half_the_debt_and_no_strikes():
    state = after(dock(m1={**DEAD, "debt": 151, "strikes": 2}), "hire 1 engineer buy=")
    assert (debts(state), strikes(state), state.wallet) == ([75, 140, 110, 140], [0] * 4, 0)


def test_inherited_debt_may_pass_the_cap():
    assert after(dock(m2={**DEAD, "debt": 400}), "hire 2 recruit").crew[2].debt == 200 + 15


def test_an_androids_inheritance_goes_to_the_payer():
    assert debts(after(dock(m2=DEAD), "hire 2 service-iv")) == [110, 0, 110, 140 + 70]


@pytest.mark.parametrize("berth", [1, 2])
def test_an_android_is_not_hired_while_nobody_could_take_its_inheritance(berth):
    state = dock(m1=DEAD, m2=DEAD, m3=DEAD, m4=DEAD, named_payer=None)
    assert "hire another first" in refusal(state, f"hire {berth} service-iv")
    state = after(state, "hire 4 clo buy=", f"hire {berth} service-iv")
    assert (state.payer, state.crew[berth].debt) == (4, 0)


def test_every_berth_is_filled_before_a_contract_and_one_with_a_clo():
    state = dock(m4=DEAD, named_payer=None)
    assert refusal(state, "take match") == "every berth must be filled first"
    assert refusal(state, "heal 4") == "berth 4 is empty"
    assert "needs a C.L.O." in refusal(state, "hire 4 expert")
    assert refusal(after(state, "hire 4 clo"), "take match") is None


@pytest.mark.parametrize(
    ("role", "own", "passed_on", "words"),
    [
        ("recruit", 70, 0, "That takes on 70cr of debt."),
        ("service-iv", 0, 55, "It owes nothing, so the payer takes on the 55cr that it would inherit."),
    ],
)
def test_the_list_and_the_dialog_quote_what_a_hire_then_costs(role, own, passed_on, words):
    state, hire = dock(m1=DEAD), Hire(1, role)
    hired = after(state, str(hire))
    assert (hired.crew[1].debt, hired.crew[4].debt - state.crew[4].debt) == (own, passed_on)
    assert hiring_debt_text(hire.debt(state)) == words
    (listed,) = (choice for choice in hiring(state, 1).opens(state).choices if choice.does == (hire,))
    assert f"{own}cr" in listed.figures
    assert (words in listed.detail) == bool(passed_on)
