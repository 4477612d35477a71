import pytest
from msgspec.structs import replace

from tests.ai.campaign.campaigns import WRECK, docked, played, with_sheet
from tui_salvage.ai.campaign.steward import bookkeeping
from tui_salvage.boarding.catalogue import Item
from tui_salvage.campaign.actions.flow import Take
from tui_salvage.campaign.actions.trade import BuySalvage
from tui_salvage.campaign.mecha import Fault, Mecha
from tui_salvage.campaign.rules import decide
from tui_salvage.choices.campaign import ledger, turnaround, workshop
from tui_salvage.choices.campaign.desk import TABS
from tui_salvage.choices.campaign.page import offer
from tui_salvage.core.chance import Seeded
from tui_salvage.words.campaign.names import mod_name
from tui_salvage.words.campaign.prose import tell_step
from tui_salvage.words.campaign.standing import launch_line, standing


def every_choice(state, opener):
    for choice in opener(state).choices:
        yield choice
        if choice.opens:
            yield from every_choice(state, choice.opens)


def choice_called(page, label):
    return next(choice for choice in page.choices if choice.label.startswith(label))


def hard_times():
    state = with_sheet(
        docked((200, 250, 200, 340), mecha=WRECK, xp=5), 1, hp=1, stress=9, injuries=("phage",)
    )
    return replace(state, berths={**state.berths, 3: replace(state.berths[3], departed="dead")})


@pytest.mark.parametrize("phase", ["muster", "incident", "payday", "surplus", "dock", "over", "hard times"])
def test_a_choice_is_open_exactly_when_the_rules_allow_it(phase):
    states = [step.state for step in played(2) if step.state.phase == phase]
    state = states[len(states) // 2] if states else hard_times()
    deeds = [
        choice
        for tab in TABS.values()
        for choice in every_choice(state, tab)
        if isinstance(choice.does, tuple)
    ]
    assert len(deeds) > 100
    for choice in deeds:
        *switch, action = choice.does
        now = decide(state, switch[0], Seeded("")).state if switch else state
        assert (action.objection(now) is None) == (choice.objection in (None, workshop.HOPELESS)), choice
        if not choice.objection:
            assert tell_step(now, decide(now, action, Seeded("choice"))) or str(action) == "begin"


def test_the_best_two_ways_to_mend_a_mod_come_before_all_seven():
    state = docked(mecha=Mecha(fitted=("twin-feed",), faults={"twin-feed": Fault(8, diagnosed=0)}))
    state = replace(state, box=replace(state.box, terms=replace(state.box.terms, mod_values=(60, 60, 60))))
    page = choice_called(workshop.page(state), "Twin Feed").opens(state)
    assert [choice.label for choice in page.choices[:3]] == [
        "Triple time",
        "Check, credits and time",
        "All 7 routes",
    ]
    assert [choice.figures for choice in page.choices[2].opens(state).choices] == [
        ("40cr", "day 4", "83%"),
        ("80cr", "day 7", "certain"),
        ("0cr", "day 7", "0%"),
        ("80cr", "at once", "0%"),
        ("0cr", "day 10", "certain"),
        ("120cr", "at once", "certain"),
        ("0cr", "at once", "0%"),
    ]


def test_the_ledger_previews_the_minimum_that_then_falls_due():
    steps = played(2)
    signing = next(number for number, step in enumerate(steps) if isinstance(step.action, Take))
    due = replace(steps[signing + 1].state, phase="payday")
    before, payday = ledger.page(steps[signing - 1].state).table, ledger.page(due).table
    assert (before.headings[3], payday.headings[3]) == ("Next minimum", "Due now")
    assert [row[3] for row in before.rows] == [row[3] for row in payday.rows]


def test_a_short_wallet_offers_a_strike_for_each_member():
    page = ledger.page(docked((100,) * 4, phase="payday", wallet=80))
    assert len([choice for choice in page.choices if "with a Strike" in choice.label]) == 4
    assert "20cr short" in page.notes[0]


def test_a_shared_cost_goes_on_another_debt_when_the_payer_is_at_their_cap():
    state = docked((0, 100, 0, 350), payer=4)
    buy = choice_called(choice_called(TABS["Shop"](state), "Salvage").opens(state), "Buy 1 metal")
    assert [str(action) for action in buy.does] == ["payer 2", "stock metal 1"]
    assert f"10cr goes on {state.crew[2].name}'s debt" in buy.detail


def test_healing_on_credit_says_that_it_costs_a_seat():
    state = with_sheet(docked((0, 100, 0, 100)), 1, hp=1)
    heal = choice_called(choice_called(turnaround.page(state), "Heal").opens(state), "Heal")
    assert heal.detail.endswith("debt, which costs their seat.")


def test_at_most_three_real_choices_come_first_and_then_the_usual_with_its_list():
    labels = [choice.label for choice in turnaround.page(hard_times()).choices]
    assert labels[:4] == [
        "Fill berth 3",
        "Fit Drop Tank?",
        "Repair Structure and more?",
        "Leave it all to the crew",
    ]
    assert "Repair Structure" in choice_called(turnaround.page(docked(mecha=WRECK)), "Leave it all").detail


def test_the_bookkeeping_does_itself_and_stops_at_a_real_choice():
    state, done = (
        with_sheet(docked(phase="payday", wallet=200, mecha=WRECK, xp=9), 2, gear=(Item("pistol", 1),)),
        [],
    )
    while deed := bookkeeping(state):
        done.append(deed[0].verb)
        state = decide(state, deed[0], Seeded("books")).state
    assert (done, state.phase, state.xp) == (["minimums", "rearm", "repay", "repay", "diagnose"], "dock", 9)
    assert bookkeeping(docked(phase="payday", wallet=10)) == ()


def test_spare_cash_goes_first_to_whoever_is_favoured():
    state = docked((50, 90, 90, 90), phase="surplus", wallet=60)
    assert [str(bookkeeping(each)[0]) for each in (state, replace(state, first_in_line=3))] == [
        "repay 1",
        "repay 3",
    ]


def test_the_ledger_leaves_out_the_wage_of_one_in_quarantine():
    state = with_sheet(docked((120,) * 4), 1, injuries=("host-disease",))
    assert "Wages of 105cr, on a boarding, fall" in ledger.page(state).notes[0]


def test_the_forecast_says_who_can_be_debt_free_in_time():
    past = played(2)[-1].state.engagements[:1] * 8
    state = docked((0, 20, 120, 350), cores=("match", "match", "vault"), engagements=past, hour=54 * 24)
    assert [row[5].text for row in ledger.page(state).table.rows] == [
        "now",
        "after 9",
        "after 10",
        "too late",
    ]


def test_a_campaign_that_cannot_be_won_advises_no_contract():
    state = docked(hour=64 * 24, engagements=played(2)[-1].state.engagements[:1] * 10, cores=("match",))
    choices = turnaround.page(state).choices
    assert not any(choice.is_advised for choice in choices)
    assert choices[-1].label.startswith("Give up") and choices[-1].warning


def test_a_contract_that_leaves_no_time_for_launch_asks_first():
    state = docked(
        hour=60 * 24, engagements=played(2)[-1].state.engagements[:1] * 10, cores=("match", "vault")
    )
    assert [bool(choice.warning) for choice in turnaround.page(state).choices] == [False, True, True]


def test_a_contract_says_its_risk_its_reward_and_its_hulk():
    posted = (step.state for step in played(2) if step.state.phase == "dock")
    state = next(state for state in posted if state.board[1].contract.hulk)
    choice = choice_called(turnaround.page(state), state.board[1].key.capitalize())
    assert (
        choice.figures[0] in ("low", "medium", "high")
        and choice.figures[1] == f"{state.board[1].reward}cr, hulk"
    )
    assert f"Its hulk has {mod_name(state, state.board[1].contract.hulk)}." in choice.detail


def test_every_affordable_way_to_pay_the_minimums_is_offered():
    page = ledger.page(docked((248, 240, 316, 0), phase="payday", wallet=105))
    assert len([choice for choice in page.choices if "with a Strike" in choice.label]) == 3


def test_it_says_so_once_launch_cannot_be_reached():
    last_two = docked(hour=64 * 24, engagements=played(2)[-1].state.engagements[:1] * 10)
    assert "needs: 1 core" in launch_line(replace(last_two, cores=("match", "match")))
    assert "out of reach" in launch_line(replace(last_two, cores=("match",)))


def test_the_ledger_and_the_first_page_give_the_same_advice_on_a_shortfall():
    state = docked(phase="payday", wallet=100)
    advised = [
        [c.label for c in page(state).choices if c.is_advised] for page in (ledger.page, ledger.shortfall)
    ]
    assert advised == [["Sell what can be spared, and pay"]] * 2


def test_a_dead_members_debt_stays_on_the_books():
    state = docked((200, 10, 0, 0))
    state = replace(state, berths={**state.berths, 1: replace(state.berths[1], departed="dead")})
    assert [cell.text for cell in ledger.page(state).table.rows[-1][:2]] == ["1 Empty", "200cr"]
    assert "debt 210cr" in " ".join(standing(state))
    assert "Wages of 140cr" in ledger.page(state).notes[0]


def test_selling_is_not_advised_unless_it_saves_a_strike():
    advised = [c.label for c in ledger.shortfall(docked((600,) * 4, phase="payday")).choices if c.is_advised]
    assert advised == ["Pay the minimums, with a Strike for Ivo, Udo, Soren and Greer"]


def test_a_payment_that_gets_someone_reclaimed_says_so_and_asks_even_if_it_is_advised():
    state = docked((600, 0, 0, 0), phase="payday")
    state = replace(state, berths={**state.berths, 1: replace(state.berths[1], strikes=2)})
    (choice,) = ledger.shortfall(state).choices
    assert (choice.label, choice.is_advised) == ("Pay the minimums, with Ivo Reclaimed", True)
    assert choice.warning == "Ivo will be Reclaimed."


def test_a_cost_that_moves_to_another_payer_says_why():
    choice = offer(docked((0, 0, 10, 350)), BuySalvage("metal"))
    assert choice.detail.endswith("'s debt, as Greer lacks the credit.")
