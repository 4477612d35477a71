import pytest

from tests.campaign.docks import after, debts, dock, gear, match, refusal, strikes
from tui_salvage.boarding.debrief import minimum
from tui_salvage.campaign.actions.debts import minimums
from tui_salvage.campaign.state import Gone


@pytest.mark.parametrize(("debt", "due"), [(0, 0), (1, 1), (4, 1), (5, 2), (110, 28), (140, 35)])
def test_the_minimum_is_a_quarter_rounded_up(debt, due):
    assert minimum(debt) == due


def test_the_first_minimum_is_132_against_wages_of_140():
    state = match(dock()).state
    assert (state.wallet, sum(minimums(state).values())) == (140, 132)
    state = after(state, "minimums")
    assert (state.wallet, debts(state), strikes(state)) == (8, [82, 105, 82, 123], [0] * 4)


def test_the_order_decides_who_takes_the_strike():
    state = dock(phase="payday", wallet=100)
    assert strikes(after(state, "minimums")) == [0, 0, 0, 1]
    paid = after(state, "minimums 4 2")
    assert (strikes(paid), debts(paid), paid.wallet) == ([0, 0, 1, 0], [82, 105, 110, 105], 2)


def test_a_minimum_that_is_missed_leaves_the_cash_for_a_smaller_one():
    state = after(dock(phase="payday", wallet=30), "minimums 2")
    assert (strikes(state), debts(state)) == ([0, 1, 1, 1], [82, 140, 110, 140])


@pytest.mark.parametrize("text", ["minimums 1 1", "minimums 5"])
def test_nobody_is_paid_for_twice(text):
    assert "each at most once" in refusal(dock(phase="payday"), text)


def test_a_sale_can_save_a_strike():
    state = dock(phase="payday", wallet=121)
    assert strikes(after(state, "minimums")) == [0, 0, 0, 1]
    assert strikes(after(state, "sell 1 pistol", "minimums")) == [0] * 4


def test_a_third_strike_reclaims_and_the_payer_changes():
    state = after(dock(phase="payday", wallet=91, m4={"strikes": 2}), "minimums")
    assert (state.vacancies, state.berths[4].departed, state.ending) == ([4], "reclaimed", None)
    assert state.payer == 2


def test_a_second_reclaiming_ends_the_campaign_and_a_death_does_not_count():
    assert (
        after(
            dock(phase="payday", gone=(Gone(dock().crew[2], "reclaimed", 0),), m1={"strikes": 2}), "minimums"
        ).ending
        == "reclaimed"
    )
    state = dock(phase="payday", m1={"strikes": 2}, m2={"departed": "dead"})
    assert after(state, "minimums").ending is None


def test_a_lien_comes_after_the_minimums_and_may_pass_the_cap():
    state = after(dock(phase="payday", wallet=60, liens_due=1, debts=[240, 0, 0, 0]), "minimums")
    assert (debts(state), strikes(state), state.liens_due) == ([230, 50, 50, 50], [0] * 4, 0)


def test_what_is_left_must_go_to_debts():
    state = after(dock(phase="payday", wallet=226), "minimums")
    assert {refusal(state, text) for text in ("take match", "buy 1 knife")} == {
        "the cash that is left must go to debts first"
    }
    assert refusal(state, "repay 1 83") == "the amount is from 1 to 82cr"
    state = after(state, "repay 1", "repay 2 8")
    assert (state.phase, state.seated, state.wallet) == ("surplus", [1], 10)
    assert after(state, "repay 3").phase == "dock"


def test_cash_is_kept_once_nobody_owes():
    state = after(dock(phase="payday", wallet=100, debts=[8, 0, 0, 0]), "minimums", "repay 1")
    assert (state.phase, state.wallet) == ("dock", 92)


@pytest.mark.parametrize("care", ["heal 1", "treat 1 weak"])
def test_care_that_empties_the_wallet_ends_the_paying(care):
    state = dock(phase="surplus", wallet=8, m1={"hp": 1, "injuries": ("weak",), "debt": 50})
    assert refusal(after(state, care), "take match") is None


def test_reclaiming_the_last_who_owes_ends_the_paying():
    state = dock(phase="surplus", wallet=8, debts=[200, 0, 0, 0], m1={"hp": 1, "strikes": 2})
    assert after(state, "heal 1 strike").phase == "dock"


def test_spending_past_the_wallet_goes_on_the_payer_up_to_their_cap():
    state = after(dock(wallet=10), "payer 1")
    assert "needs 100cr of credit" in refusal(state, "stock metal 11")
    state = after(state, "stock metal 10")
    assert (state.wallet, debts(state)) == (0, [200, 140, 110, 140])


def test_a_members_own_costs_go_on_their_own_debt_and_an_androids_on_the_payers():
    assert debts(after(dock(m1={"hp": 1}), "heal 1", "buy 3 knife")) == [135, 140, 115, 140]
    assert "Abara has 10cr" in refusal(dock(m1={"hp": 1, "debt": 190}), "heal 1")
    assert debts(after(dock(m2={"role": "service-iv", "debt": 0}), "buy 2 knife")) == [110, 0, 110, 145]


def test_berthing_may_pass_the_cap():
    assert debts(match(dock(m4={"debt": 350})).state)[3] == 374


def test_strange_tech_clears_any_one_member_and_cannot_be_sold():
    state = dock(m1={"gear": ["strange-tech"]})
    assert refusal(state, "sell 1 strange-tech") == "Strange Tech cannot be sold"
    state = after(state, "surrender 2")
    assert (debts(state), gear(state, 1)) == ([110, 0, 110, 140], [])
    assert refusal(state, "surrender 3") == "nobody has Strange Tech"


@pytest.mark.parametrize("purchase", ["buy 2 knife", "stock metal 21"])
def test_strange_tech_does_not_clear_this_turnarounds_shopping(purchase):
    state = after(dock(m1={"gear": ["strange-tech"]}), purchase)
    assert "must be surrendered before" in refusal(state, "surrender 4")
    state = after(match(state, winner=0).state, "minimums", "repay 4")
    assert refusal(state, "surrender 2") is None
