import pytest
from msgspec.structs import replace

from tests.ai.campaign.campaigns import WRECK, docked, played, with_sheet
from tui_salvage.campaign.actions.flow import Take
from tui_salvage.campaign.mecha import Fault, Mecha
from tui_salvage.campaign.rules import decide
from tui_salvage.choices.campaign import board, ledger, workshop
from tui_salvage.choices.campaign.desk import TABS
from tui_salvage.choices.campaign.usual import forecast
from tui_salvage.core.chance import Seeded
from tui_salvage.words.campaign.prose import tell_step
from tui_salvage.words.campaign.standing import launch_line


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


@pytest.mark.parametrize("phase", ["muster", "payday", "surplus", "dock", "over", "hard times"])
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


def test_the_seven_ways_to_mend_a_mod_show_price_date_and_odds():
    state = docked(mecha=Mecha(fitted=("twin-feed",), faults={"twin-feed": Fault(8, diagnosed=0)}))
    state = replace(state, box=replace(state.box, terms=replace(state.box.terms, mod_values=(60, 60, 60))))
    page = choice_called(workshop.page(state), "Twin Feed").opens(state)
    assert [choice.figures for choice in page.choices[:7]] == [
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
    before, payday = (ledger.page(steps[signing + offset].state).table for offset in (-1, 1))
    assert (before.headings[3], payday.headings[3]) == ("Next minimum", "Due now")
    assert [row[3] for row in before.rows] == [row[3] for row in payday.rows]


def test_a_short_wallet_offers_a_strike_for_each_member():
    page = ledger.page(docked((100,) * 4, phase="payday", wallet=80))
    assert len([choice for choice in page.choices if "with a Strike" in choice.label]) == 4
    assert "20cr short" in page.notes[0]


def test_a_price_goes_on_another_debt_when_the_payer_is_at_their_cap():
    state = with_sheet(docked((0, 100, 0, 350), payer=4), 1, hp=1)
    heal = choice_called(choice_called(TABS["Crew"](state), state.crew[1].name).opens(state), "Heal")
    assert [str(action) for action in heal.does] == ["payer 2", "heal 1"]
    assert f"25cr goes on {state.crew[2].name}'s debt" in heal.detail


def test_the_usual_is_listed_before_it_is_done():
    state = docked(mecha=WRECK)
    assert "Repair Structure" in " ".join(forecast(state))
    assert board.page(state).choices[0].is_advised and "Repair Structure" in board.page(state).notes[0]


def test_every_affordable_way_to_pay_the_minimums_is_offered():
    page = ledger.page(docked((248, 240, 316, 0), phase="payday", wallet=105))
    assert len([choice for choice in page.choices if "with a Strike" in choice.label]) == 3


def test_it_says_so_once_launch_cannot_be_reached():
    last_two = docked(hour=64 * 24, engagements=played(2)[-1].state.engagements[:1] * 10)
    assert "needs: 1 core" in launch_line(replace(last_two, cores=("match", "match")))
    assert "out of reach" in launch_line(replace(last_two, cores=("match",)))
