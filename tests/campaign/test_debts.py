import pytest
from msgspec.structs import replace

from tests.campaign.docks import after, debts, dock, gear, job, match, refusal, strikes
from tui_salvage.boarding.debrief import minimum
from tui_salvage.boarding.events import Died
from tui_salvage.campaign.actions.debts import minimums
from tui_salvage.campaign.mecha import Wear
from tui_salvage.campaign.state import Gone


@pytest.mark.parametrize(("debt", "due"), [(0, 0), (1, 1), (4, 1), (5, 2), (110, 28), (140, 35)])
def test_the_minimum_is_a_quarter_rounded_up(debt, due):
    assert minimum(debt) == due


def test_the_first_minimum_is_126_against_wages_of_140():
    state = match(dock()).state
    assert (state.wallet, sum(minimums(state).values())) == (140, 126)
    state = after(state, "minimums")
    assert (state.wallet, debts(state), strikes(state)) == (0, [82, 105, 82, 115], [0] * 4)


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


def test_what_is_left_stays_in_the_wallet_until_the_player_spends_it():
    state = after(dock(phase="payday", wallet=226), "minimums")
    assert (state.wallet, refusal(state, "take match"), refusal(state, "buy 1 knife")) == (100, None, None)
    assert refusal(state, "repay 1 83") == "the amount is from 1 to 82cr"
    state = after(state, "repay 1", "repay 2 8")
    assert (state.seated, state.wallet) == ([1], 10)


def test_a_shared_purchase_goes_on_the_payer_or_else_on_the_deepest_debt_with_the_credit():
    state = after(dock(wallet=10, debts=[150, 100, 0, 300], mecha={"structure": Wear(1)}), "payer 1")
    assert debts(after(state, "repair structure yard")) == [180, 100, 0, 300]
    passed_over = after(replace(state, wallet=0), "repair frame", luck=[20])
    assert (debts(passed_over), passed_over.payer) == ([150, 160, 0, 300], 1)
    assert "needs 230cr of credit, and nobody" in refusal(state, "repair frame yard")


def test_until_one_is_named_and_after_they_are_gone_the_payer_is_the_deepest_in_debt():
    assert dock(named_payer=None, debts=[0, 20, 190, 0]).payer == 3
    assert job(dock(debts=[0, 20, 190, 0]), facts=[Died("4")]).state.payer == 3


def test_a_members_own_costs_go_on_their_own_debt_and_an_androids_on_the_payers():
    assert debts(after(dock(m1={"hp": 1}), "heal 1", "buy 3 knife")) == [135, 140, 115, 140]
    assert "Abara has 10cr" in refusal(dock(m1={"hp": 1, "debt": 190}), "heal 1")
    assert debts(after(dock(m2={"role": "service-iv", "debt": 0}), "buy 2 knife")) == [110, 0, 110, 145]


def test_berthing_may_pass_the_cap():
    assert debts(after(dock(phase="payday", bill=24, m4={"debt": 350}), "minimums"))[3] == 374


def test_strange_tech_clears_any_one_member_and_cannot_be_sold():
    state = dock(m1={"gear": ["strange-tech"]})
    assert refusal(state, "sell 1 strange-tech") == "Strange Tech cannot be sold"
    state = after(state, "surrender 2")
    assert (debts(state), gear(state, 1)) == ([110, 0, 110, 140], [])
    assert refusal(state, "surrender 3") == "nobody has Strange Tech"


@pytest.mark.parametrize("purchase", ["buy 2 knife", "repair frame"])
def test_strange_tech_does_not_clear_this_turnarounds_shopping(purchase):
    state = after(dock(m1={"gear": ["strange-tech"]}), purchase)
    assert "must be surrendered before" in refusal(state, "surrender 4")
    state = after(job(state).state, "minimums")
    assert refusal(state, "surrender 2") is None
