"""Trying beats quitting, and a death hurts."""

import pytest
from msgspec.structs import replace

from tests.campaign.docks import STRICT, after, debts, dock, happened, job, match, strikes
from tui_salvage.boarding import events as aboard
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.settlement import cost_of_a_death
from tui_salvage.engine.events import Beat
from tui_salvage.words.campaign.prose import tell_step


def billed(step):
    return {event.on: event.amount for event in happened(step, ev.Billed) if event.on != "berthing"}


def test_walking_out_forfeits_the_wages_and_each_hostile_beaten_wins_some_back():
    assert billed(job(dock(box=STRICT))) == {"forfeit": 140}
    assert billed(job(dock(box=STRICT), facts=[aboard.Downed("a"), aboard.Downed("b")])) == {"forfeit": 80}


@pytest.mark.parametrize(("winner", "mobs", "forfeit"), [(1, 0, 140), (None, 1, 110), (1, 5, 0), (0, 0, 0)])
def test_a_match_that_is_not_won_pays_only_for_the_mobs_beaten(winner, mobs, forfeit):
    step = match(dock(box=STRICT), *[Beat(0, "G1", "scrap-hound")] * mobs, winner=winner)
    assert billed(step).get("forfeit", 0) == forfeit


def test_the_bill_comes_after_the_minimums_so_it_causes_no_strike():
    state = after(job(dock(box=STRICT)).state, "minimums")
    assert (strikes(state), state.wallet, debts(state)) == ([0] * 4, 0, [82, 105, 82, 105 + 150])


def test_a_death_costs_what_the_posting_says_and_nerves_and_the_debt_lives_on():
    step = job(dock(box=STRICT, wallet=300), facts=[aboard.Died("2")])
    state = step.state
    assert billed(step).items() >= {"towing": 40, "burial": 60}.items()
    assert cost_of_a_death(state) == (40 + 60, 1 + 2)
    assert (state.hour // 24, [sheet.stress for sheet in state.crew.values()]) == (6 + 1 + 2, [2, 2, 2])
    assert [(gone.sheet.name, gone.how) for gone in state.gone] == [(dock().crew[2].name, "dead")]
    hired = after(state, "minimums", "hire 2 corpsec buy=")
    assert debts(hired)[1] == 140


def test_an_empty_berth_does_not_escape_a_lien():
    state = dock(phase="payday", wallet=200, liens_due=1, m2={"departed": "dead"})
    assert debts(after(state, "minimums"))[1] == 140 + 50


@pytest.mark.parametrize(("winner", "mobs", "is_told"), [(1, 5, True), (1, 4, False), (0, 5, False)])
def test_a_forfeit_that_is_cut_to_nothing_is_told(winner, mobs, is_told):
    state = dock(box=STRICT)
    step = match(state, *[Beat(0, "G1", "scrap-hound")] * mobs, winner=winner)
    before = replace(state, engagements=step.state.engagements)
    assert ("waive the forfeit" in tell_step(before, step)[0].text) == is_told


def test_gear_that_did_not_come_back_is_told():
    state = dock(box=STRICT)
    step = job(state, "1 drop pistol")
    lines = [line.text for line in tell_step(replace(state, engagements=step.state.engagements), step)]
    assert f"{state.crew[1].name} comes back without the D5223 Pistol (used, lost or with a friend)." in lines
