from functools import partial
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.ai.campaign.campaigns import WRECK, at_launch, docked, past, played, with_sheet
from tests.campaign.docks import dock
from tui_salvage.ai.campaign.money import after
from tui_salvage.ai.campaign.repairs import mod_worth
from tui_salvage.ai.campaign.steward import bookkeeping, chores
from tui_salvage.boarding.catalogue import Item
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.crew import Heal
from tui_salvage.campaign.actions.flow import Take
from tui_salvage.campaign.actions.trade import Sell
from tui_salvage.campaign.actions.workshop import Repair
from tui_salvage.campaign.mecha import Fault, Mecha, Wear
from tui_salvage.campaign.rules import decide
from tui_salvage.campaign.state import SALVAGE, Work
from tui_salvage.campaign.terms import Upshot
from tui_salvage.choices.campaign import ledger, turnaround, workshop
from tui_salvage.choices.campaign.desk import TABS, Desk
from tui_salvage.choices.campaign.page import UsualTurnaround, offer
from tui_salvage.core.chance import Seeded
from tui_salvage.words.campaign.names import mod_name
from tui_salvage.words.campaign.prose import tell_step
from tui_salvage.words.campaign.standing import launch_line, standing
from tui_salvage.words.campaign.story import effects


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


@pytest.mark.parametrize("phase", ["muster", "incident", "payday", "dock", "over", "hard times"])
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
        *first, action = choice.does
        now = after(state, first)
        assert (action.objection(now) is None) == (choice.objection is None), choice
        if not choice.objection:
            assert tell_step(now, decide(now, action, Seeded("choice"))) or str(action) == "begin"


def test_the_best_two_ways_to_mend_a_mod_come_before_all_seven():
    state = docked(mecha=Mecha(fitted=("twin-feed",), faults={"twin-feed": Fault(8, diagnosed=0)}))
    state = replace(state, box=replace(state.box, terms=replace(state.box.terms, mod_values=(60, 60, 60))))
    page = choice_called(workshop.page(state), "Twin Feed").opens(state)
    assert [choice.label for choice in page.choices[:3]] == [
        "Roll, pay and wait",
        "Only wait",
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
    page = ledger.payday(docked((100,) * 4, phase="payday", wallet=80))
    assert len([choice for choice in page.choices if "with a Strike" in choice.label]) == 4
    assert "20cr short" in page.notes[0]


def test_healing_on_credit_says_that_it_costs_a_seat():
    state = with_sheet(docked((0, 100, 0, 100)), 1, hp=1)
    heal = choice_called(choice_called(turnaround.page(state), "Heal").opens(state), "Heal")
    assert heal.detail.endswith("debt. That costs Ivo a seat.")


def test_at_most_three_real_choices_come_first_and_then_the_usual_with_its_list():
    labels = [choice.label for choice in turnaround.page(hard_times()).choices]
    assert labels[:4] == [
        "Fill berth 3",
        "Fit Drop Tank?",
        "Repair Structure and more?",
        "Leave it all to the crew",
    ]
    assert "Repair Structure" in choice_called(turnaround.page(docked(mecha=WRECK)), "Leave it all").detail


def booked(state):
    """What the bookkeeping does by itself, and the state after it."""
    done = []
    while chore := bookkeeping(state):
        done.append(chore.verb)
        state = decide(state, chore, Seeded("books")).state
    return done, state


def test_the_bookkeeping_leaves_the_cash_the_xp_and_the_payer_alone():
    done, state = booked(
        docked((0, 100, 100, 100), phase="payday", wallet=200, mecha=WRECK, xp=9, named_payer=1)
    )
    assert (done, state.wallet, state.xp, state.payer) == (["minimums", "diagnose"], 125, 9, 1)
    assert booked(docked(phase="payday", wallet=10))[0] == []


def test_the_bookkeeping_never_diagnoses_again():
    mecha = Mecha(fitted=("twin-feed",), faults={"twin-feed": Fault(8, margin=1, diagnosed=0)})
    assert booked(docked(mecha=mecha, engagements=past(1)))[0] == []


@pytest.mark.parametrize(
    ("debt", "bill", "asks"), [(0, 60, True), (300, 60, True), (80, 60, False), (0, 9, False)]
)
def test_healing_comes_before_a_bill_that_would_make_it_cost_a_seat_or_a_strike(debt, bill, asks):
    state = with_sheet(
        docked((debt, 0, 0, 200), phase="payday", wallet=debt // 4 + 90, bill=bill, named_payer=4), 1, hp=1
    )
    assert booked(state)[0] == ["minimums"] * (not asks)
    assert turnaround.page(state).choices[0].label.startswith("Heal") == asks


def test_the_advice_on_a_shortfall_opens_launch_and_nobody_who_owes_is_called_debt_free():
    stores = {"mechanical": 0, "electronic": 2, "metal": 1}
    state = at_launch((300, 20, 198, 0), phase="payday", wallet=43, stores=stores)
    state = replace(state, berths={**state.berths, 1: replace(state.berths[1], departed="dead")})
    page = turnaround.page(state)
    assert [row[5].text for row in page.table.rows[:3:2]] == ["if repaid now", "now"]
    advised, selling, _ = page.choices
    assert advised.is_advised and "a Strike for" in advised.label and "enough for Launch" in advised.detail
    assert selling.label == "Sell, and pay the minimums" and "too few for Launch" in selling.detail
    paid = after(state, advised.does)
    assert after(paid, choice_called(turnaround.page(paid), "Pay 15cr to seat").does).seated == [2, 4]


def test_a_purchase_says_when_it_costs_the_means_for_a_seat():
    state = at_launch((0, 50, 60, 300), wallet=110, mecha=Mecha(structure=Wear(1)))
    assert offer(state, Repair("structure", "yard")).detail == "That leaves the means for 2 seats, not 3."
    assert offer(replace(state, wallet=150), Repair("structure", "yard")).detail == ""


def test_launch_weighs_another_seat_against_the_tries_and_asks_before_leaving_one_unbought():
    poor, rich = (turnaround.page(at_launch((0, 0, 90, 300), wallet=cash)).choices[-1] for cash in (0, 90))
    assert "There is time for 5 tries, with 4 days for repairs between them." in poor.detail
    assert "Another seat takes a sale of gear or about 1 contract." in poor.detail
    assert (poor.warning, rich.warning) == ("", "There are the means to seat Soren first.")


def test_the_contracts_warn_when_a_loss_would_bring_a_strike():
    notes = [" ".join(turnaround.page(docked((200,) * 4, wallet=cash)).notes) for cash in (59, 60)]
    assert ["Strike" in note for note in notes] == [True, False]


def test_an_answer_says_when_it_leaves_the_minimums_short():
    state = docked((100,) * 4, phase="incident", past_incidents=("next-of-kin",), wallet=100)
    assert ["fall short" in choice.detail for choice in turnaround.page(state).choices] == [True, False]


def test_the_ledger_leaves_out_the_wage_of_one_in_quarantine():
    state = with_sheet(docked((120,) * 4), 1, injuries=("host-disease",))
    assert "fall 15cr short" in ledger.page(state).notes[0]


def test_the_forecast_says_who_can_be_debt_free_in_time():
    state = at_launch((0, 20, 120, 350), engagements=past(8), hour=54 * 24)
    assert [row[5].text for row in ledger.page(state).table.rows] == [
        "now",
        "by contract 9",
        "by contract 10",
        "not in time",
    ]


def test_a_campaign_that_cannot_be_won_advises_no_contract():
    state = docked(hour=64 * 24, engagements=past(10), cores=("match",))
    choices = turnaround.page(state).choices
    assert not any(choice.is_advised for choice in choices)
    assert choices[-1].label.startswith("Give up") and choices[-1].warning


def test_a_contract_that_leaves_no_time_for_launch_asks_first():
    state = docked(hour=60 * 24, engagements=past(10), cores=("match", "vault"))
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
    page = ledger.payday(
        docked((248, 240, 316, 0), phase="payday", wallet=105, stores=dict.fromkeys(docked().stores, 0))
    )
    assert len([choice for choice in page.choices if "with a Strike" in choice.label]) == 3


def test_it_says_so_once_launch_cannot_be_reached():
    last_two = docked(hour=64 * 24, engagements=past(10))
    assert "needs: 1 core" in launch_line(replace(last_two, cores=("match", "match")))
    assert "out of reach" in launch_line(replace(last_two, cores=("match",)))


def test_selling_is_advised_if_it_saves_a_strike():
    first = turnaround.page(docked(phase="payday", wallet=100)).choices[0]
    assert (first.label, first.is_advised) == ("Sell, and pay the minimums", True)


def test_a_dead_members_debt_stays_on_the_books():
    state = docked((200, 10, 0, 0))
    state = replace(state, berths={**state.berths, 1: replace(state.berths[1], departed="dead")})
    assert [cell.text for cell in ledger.page(state).table.rows[-1][:2]] == ["1 Empty", "200cr"]
    assert "debt 210cr" in " ".join(standing(state))
    assert "Wages: 140cr" in " ".join(turnaround.page(state).notes)


def test_selling_is_not_advised_unless_it_saves_a_strike():
    advised = [c.label for c in ledger.payday(docked((600,) * 4, phase="payday")).choices if c.is_advised]
    assert advised == ["Pay the minimums, with a Strike for Ivo, Udo, Soren and Greer"]


def test_a_payment_that_gets_someone_reclaimed_says_so_and_asks_even_if_it_is_advised():
    state = docked((600, 0, 0, 0), phase="payday")
    state = replace(state, berths={**state.berths, 1: replace(state.berths[1], strikes=2)})
    (choice,) = ledger.payday(state).choices
    assert (choice.label, choice.is_advised) == ("Pay the minimums, with Ivo Reclaimed", True)
    assert choice.warning == "Ivo will be Reclaimed."


def test_a_cost_that_moves_to_another_payer_says_why():
    choice = offer(docked((0, 0, 10, 350)), Repair("frame"))
    assert choice.detail.endswith("'s debt, as Greer lacks the credit.")


def test_the_crew_does_nothing_that_it_did_not_list_however_the_dice_fall():
    start = with_sheet(docked(mecha=WRECK, wallet=150), 1, hp=1)
    start = booked(start)[1]
    listed, lengths = chores(start), set()
    for seed in range(8):
        session, done = SimpleNamespace(state=start, steps=[]), []
        for action in Desk(session).actions(UsualTurnaround()):
            done.append(action)
            session.steps.append(decide(session.state, action, Seeded(f"{seed}/{len(done)}")))
            session.state = session.steps[-1].state
        assert tuple(done) == listed[: len(done)]
        rolls = [e.passed for step in session.steps for e in step.events if isinstance(e, ev.Tested)]
        assert all(rolls[:-1]), "they went on after a failed roll"
        lengths.add(len(done))
    assert min(lengths) < max(lengths) == len(listed)


def test_a_plan_says_what_goes_on_a_debt():
    state = with_sheet(docked((100,) * 4, wallet=10), 1, hp=1)
    assert f"(25cr, 15cr of it on {state.crew[1].name}'s debt)" in ledger.plan(state, (Heal(1),))


def test_the_ledger_counts_in_contracts():
    assert ledger.page(docked((100,) * 4)).table.rows[0][5].text.startswith("by contract ")


def test_a_wait_on_credit_says_that_it_costs_a_seat():
    state = dock(wallet=0, debts=(0, 0, 0, 0), bench=(Work(None, "twin-feed", 72, succeeds=True),))
    assert "debt, which costs their seat" in choice_called(turnaround.page(state), "Wait").detail


def test_a_failed_repair_that_holds_the_bench_too_long_puts_launch_out_of_reach():
    late = Work(None, "twin-feed", 66 * 24, succeeds=True)
    state = dock(day=57, contracts=9, cores=("match", "vault"), debts=(0, 0, 0, 0), bench=(late,))
    assert "out of reach" not in launch_line(state)
    assert (
        choice_called(turnaround.page(state), "Wait").warning
        == "After this there is no time left for Launch."
    )
    assert "out of reach" in launch_line(replace(state, bench=(replace(late, succeeds=False),)))


@pytest.mark.parametrize(("debt", "sold"), [(15, "gear"), (120, "gear and fitted mods")])
def test_before_launch_gear_is_weighed_against_one_more_seat(debt, sold):
    state = at_launch((0, 0, debt, 900), wallet=0, stores=dict.fromkeys(docked().stores, 0))
    choice = choice_called(turnaround.page(state), "Sell")
    assert choice.label == f"Sell {sold} to seat {state.crew[3].name}?"
    assert after(state, choice.does).seated == [1, 2, 3]
    assert "a sale of gear" in choice_called(turnaround.page(state), "Launch").detail


def test_no_sale_is_offered_for_a_seat_that_it_cannot_buy_or_that_a_lien_would_take_back():
    for state in (at_launch((0, 0, 900, 900)), docked((0, 0, 15, 900))):
        assert not [choice for choice in turnaround.page(state).choices if choice.label.startswith("Sell")]


def test_the_crew_names_the_contract_that_it_plans_for_and_what_strange_tech_clears():
    state = docked((100, 250, 100, 100))
    state = with_sheet(state, 1, gear=(*state.crew[1].gear, Item("strange-tech"), Item("strange-tech")))
    page = turnaround.page(state)
    assert "The crew has 2 pieces." in choice_called(page, "Strange Tech").detail
    plan = choice_called(page, "Leave it").detail
    assert plan.startswith("With Match against")
    assert "(clears 250cr, until the next lien)" in plan


def test_back_from_a_tab_is_to_the_contracts():
    desk = Desk(SimpleNamespace(state=docked()))
    desk.turn_to("Ledger")
    desk.go_back()
    assert (desk.tab, desk.page.title) == ("Contracts", "Contract 1")


def test_a_plan_tells_its_sales_together_and_says_what_it_does_to_the_seats():
    state = with_sheet(at_launch((0, 0, 300, 300), wallet=0), 1, hp=1)
    sales = (Sell(3, "pistol"), Sell(4, "pistol"))
    assert ledger.plan(state, sales) == "Sell 2 x D5223 Pistol (+10cr)."
    assert "That costs Ivo a seat." in ledger.plan(state, (Heal(1),))


def test_no_gear_is_sold_for_one_seat_alone_which_cannot_launch():
    state = at_launch((15, 900, 900, 900), wallet=0, stores=dict.fromkeys(docked().stores, 0))
    assert not list(ledger.seats(state))


@pytest.mark.parametrize(("wallet", "is_told"), [(100, True), (400, False)])
def test_a_bill_says_beforehand_if_it_goes_on_debt(wallet, is_told):
    state = docked((100, 100, 100, 100), phase="payday", wallet=wallet, bill=50)
    assert ("goes on the payer's debt" in ledger.outlook(state)) == is_told


@pytest.mark.parametrize(("day", "is_told"), [(0, False), (4, True)])
def test_an_incident_says_if_its_days_cost_a_contract(day, is_told):
    assert ("a contract" in effects(docked(hour=24 * day), Upshot(says="", days=1))) == is_told


def test_launch_is_not_called_ready_while_a_lien_is_due():
    state = at_launch((0, 0, 100, 100))
    assert launch_line(state).startswith("Launch is ready")
    assert launch_line(replace(state, phase="payday", liens_due=1)) == "Launch needs: 2 debt-free crew"


def test_launch_counts_its_tries_from_a_clear_bench_and_a_repair_says_what_it_costs_of_them():
    state = at_launch((0, 0, 100, 100), mecha=Mecha(structure=Wear(5)), wallet=500)
    assert "cost Launch 1 of its tries" in workshop.ways("structure", state).choices[0].detail
    busy = after(state, (Repair("structure"),))
    assert (
        "time for 4 tries, with 5 days for repairs between them."
        in choice_called(turnaround.page(busy), "Launch").detail
    )


def test_the_workshop_shows_the_points_that_a_repair_leaves():
    notes = workshop.page(docked(mecha=Mecha(structure=Wear(0, 2)))).notes
    assert notes[-1] == "Points towards the next grade, which no repair clears: Structure 2 of 3."


def test_the_cursor_starts_on_the_advised_contract():
    state = docked(bench=(Work("strain", None, 24 * 6, succeeds=True),))
    for board in (state.board, state.board[::-1]):
        assert turnaround.page(replace(state, board=board[1:] + board[:1])).likeliest.is_advised


def test_no_gear_is_offered_for_sale_while_strange_tech_could_clear_a_debt():
    state = at_launch((0, 0, 15, 900), wallet=0, stores=dict.fromkeys(docked().stores, 0))
    assert list(ledger.seats(state))
    assert not list(ledger.seats(with_sheet(state, 1, gear=(Item("strange-tech"),))))


def test_abandoning_work_says_when_the_bench_is_then_clear():
    bench = (Work("strain", None, 24, succeeds=True), Work("structure", None, 72, succeeds=True))
    page = workshop.page(docked(bench=bench))
    assert choice_called(page, "Abandon").detail == "The bench is then clear on day 2."


@pytest.mark.parametrize(("hp", "is_named"), [(1, True), (5, False)])
def test_a_boarding_names_whoever_would_go_on_it_wounded(hp, is_named):
    page = turnaround.page(with_sheet(docked(), 1, hp=hp))
    jobs = [choice for choice in page.choices if "Strongboxes" in choice.detail]
    assert ["Still wounded: " in job.detail for job in jobs] == [is_named] * len(jobs) != []


def test_no_seat_is_offered_for_cash_before_strange_tech_is_used():
    state = at_launch((0, 50, 60, 300), wallet=110)
    assert next(ledger.seats(state)).label.startswith("Pay 110cr")
    assert not list(ledger.seats(with_sheet(state, 1, gear=(Item("strange-tech"),))))


@pytest.mark.parametrize("is_upgrading", [False, True])
def test_no_mod_is_unfitted_for_a_hardpoint_that_the_bench_is_about_to_add(is_upgrading):
    mods = sorted(docked().box.components.mods, key=partial(mod_worth, docked()))
    state = docked(mecha=Mecha(fitted=tuple(mods[:3]), shelved=(mods[-1],)))
    state = replace(state, bench=(Work("frame", None, 99, True),) * is_upgrading)
    assert any(chore.verb == "unfit" for chore in chores(state)) != is_upgrading


def test_the_crews_plan_names_the_salvage_that_a_repair_uses():
    state = dock(mecha={"structure": Wear(2)}, stores={"metal": 4, "mechanical": 0, "electronic": 0})
    assert "(uses 4 metal, 2 days on the bench, " in ledger.plan(state, (Repair("structure"),))


@pytest.mark.parametrize(("debt", "is_asked"), [(0, False), (300, True)])
def test_wounds_and_xp_are_not_asked_about_when_launch_is_next(debt, is_asked):
    state = with_sheet(replace(at_launch((debt,) * 4), xp=5), 1, hp=1)
    labels = " ".join(choice.label for choice in turnaround.page(state).choices)
    assert ("Heal" in labels, "XP" in labels) == (is_asked, is_asked)


def test_an_injury_that_kills_is_on_each_posting_and_is_the_first_use_of_xp():
    state = with_sheet(with_sheet(docked(xp=9), 1, injuries=("weak",)), 2, injuries=("internal-bleeding",))
    jobs = [posting.key for posting in state.board if posting.key != "match"]
    details = [
        choice.detail
        for choice in turnaround.page(state).choices
        if choice.does in [(Take(k),) for k in jobs]
    ]
    assert jobs and all(f"{state.crew[2].name}: Dies if Downed" in detail for detail in details)
    assert "Internal Bleeding" in choice_called(turnaround.page(state), "Spend").opens(state).choices[0].label


def test_a_spare_mod_is_fitted_with_one_key_if_there_is_room():
    state = docked(mecha=Mecha(shelved=("twin-feed",)))
    assert after(state, choice_called(turnaround.page(state), "Fit").does).mecha.fitted == ("twin-feed",)


def test_an_incident_promises_no_repair_of_damage_that_is_not_there():
    assert effects(replace(docked(), subject=1), Upshot(says="", structure=-1, cash=5)) == "+5cr"


def test_a_broken_mods_page_closes_once_its_repair_is_in_hand():
    state = docked(
        wallet=200, mecha=Mecha(fitted=("twin-feed",), faults={"twin-feed": Fault(8, diagnosed=0)})
    )
    opener = choice_called(workshop.page(state), "Twin Feed").opens
    then = after(state, opener(state).choices[0].does)
    assert not opener(then).choices
    assert choice_called(workshop.page(then), "Twin Feed").detail.endswith("It is on the bench.")


def test_strange_tech_is_put_to_the_player_only_once_it_is_worth_using():
    state = with_sheet(docked((50,) * 4), 1, gear=(Item("strange-tech"),))
    pages = (turnaround.page(each) for each in (state, with_sheet(state, 2, debt=300)))
    assert ["Strange Tech" in page.choices[0].label for page in pages] == [False, True]


@pytest.mark.parametrize(("wallet", "is_advised"), [(143, False), (170, True)])
def test_healing_before_the_bill_names_its_price_and_is_not_advised_at_the_cost_of_a_seat(wallet, is_advised):
    state = at_launch((0, 0, 0, 0), phase="payday", wallet=wallet, bill=134)
    state = with_sheet(with_sheet(state, 2, hp=1), 3, hp=1)
    heal = turnaround.page(state).choices[0]
    assert heal.detail.startswith("It costs 25cr.")
    assert (heal.is_advised, "That costs Ivo a seat." in heal.detail) == (is_advised, not is_advised)


@pytest.mark.parametrize(("spare_hours", "is_in_reach"), [(35, False), (36, True)])
def test_launch_is_out_of_reach_once_even_the_yard_would_be_too_slow(spare_hours, is_in_reach):
    state = at_launch((0, 0, 0, 0), wallet=500, mecha=Mecha(strain=Wear(3)))
    state = replace(state, hour=state.last_start - spare_hours)
    assert (Repair("strain", "yard").objection(state) is None) == is_in_reach
    assert turnaround.page(state).choices[-1].label.startswith("Give up") != is_in_reach
    assert len(launch_line(state)) <= 78, "it fits the smallest screen"
    earlier = replace(state, hour=state.hour - state.contract_hours)
    assert bool(choice_called(turnaround.page(earlier), "Match").warning) != is_in_reach


def test_a_plan_names_a_risk_of_a_strike_and_the_lasting_price_of_a_frame():
    state = docked((200, 200, 200, 200), wallet=60)
    told = ledger.plan(state, (Repair("frame"),))
    assert "take 50% more salvage" in told and told.endswith("A loss may then bring a Strike.")
    assert "Strike" not in ledger.plan(replace(state, wallet=500), (Repair("frame"),))


def test_the_crew_does_not_pay_off_a_debt_that_a_needed_repair_would_bring_back():
    stores = dict.fromkeys(SALVAGE, 0) | {"metal": 6}
    state = at_launch((16, 0, 0, 0), mecha=Mecha(structure=Wear(3)), stores=stores, wallet=0)
    state = replace(state, hour=state.last_start - 4 * 24)
    assert chores(state)[0] == Repair("structure")


def test_a_repairs_price_is_told_with_the_salvage_that_it_bought():
    state = docked(mecha=Mecha(structure=Wear(2)), stores=dict.fromkeys(SALVAGE, 0), wallet=100)
    lines = tell_step(state, decide(state, Repair("structure"), Seeded("repair")))
    assert lines[0].text == "Bought 4 metal salvage. That is 40cr in cash."


def test_an_answer_promises_no_more_relief_than_there_is_debt_or_stress():
    state = with_sheet(docked((20, 10, 90, 90), subject=1), 1, stress=1)
    told = effects(state, Upshot(says="", debt=-45, stress=-3, others_debt=-15))
    assert told == "Ivo: -20cr debt, -1 Stress; the others: -15cr debt each, or what they owe"


@pytest.mark.parametrize("liens_due", [0, 1])
def test_a_repayment_promises_no_seat_for_good_while_a_lien_is_due(liens_due):
    page = ledger.page(at_launch((50, 90, 90, 90), wallet=50, liens_due=liens_due))
    assert ("until the next lien" in page.choices[0].detail) == bool(liens_due)


def test_strange_tech_is_offered_for_the_largest_debt_first():
    state = with_sheet(docked((50, 200, 0, 90), has_shopped=False), 1, gear=(Item("strange-tech"),))
    assert [choice.does[0].who for choice in ledger.surrenders(state).choices] == [2, 4, 1]


def test_a_boarding_names_whoever_would_go_without_a_gun():
    details = [
        turnaround.page(state).choices[-1].detail for state in (docked(), with_sheet(docked(), 1, gear=()))
    ]
    assert ["Without a gun: Ivo." in detail for detail in details] == [False, True]


def test_an_answer_that_takes_days_names_their_berthing():
    assert effects(docked(), Upshot(says="", days=2)) == "2 days lost; 8cr of berthing"
