"""Trying beats quitting, and a death hurts."""

from tests.campaign.docks import STRICT, after, debts, dock, happened, job, match
from tui_salvage.boarding import events as aboard
from tui_salvage.campaign import events as ev
from tui_salvage.engine.events import Beat


def spent(step):
    return {event.on: event.amount for event in happened(step, ev.Spent)}


def test_walking_out_forfeits_the_wages_and_each_hostile_beaten_wins_some_back():
    assert job(dock(box=STRICT)).state.wallet == 0
    tried = job(dock(box=STRICT), facts=[aboard.Downed("a"), aboard.Downed("b")])
    assert (spent(tried), tried.state.wallet) == ({"forfeit": 80}, 60)


def test_conceding_is_a_forfeit_but_losing_is_not():
    assert spent(match(dock(box=STRICT), winner=1)) == {}
    beat = Beat(0, "G1", "scrap-hound")
    assert spent(match(dock(box=STRICT), beat, winner=None)) == {"forfeit": 110}


def test_a_death_costs_credits_days_and_nerves_and_the_debt_lives_on():
    step = job(dock(box=STRICT, wallet=300), facts=[aboard.Died("2")])
    state = step.state
    assert spent(step).items() >= {"towing": 40, "burial": 60}.items()
    assert (state.hour // 24, [sheet.stress for sheet in state.crew.values()]) == (6 + 1 + 2, [2, 2, 2])
    assert [(gone.sheet.name, gone.how) for gone in state.gone] == [(dock().crew[2].name, "dead")]
    hired = after(state, "minimums", "repay 1", "hire 2 corpsec buy=")
    assert debts(hired)[1] == 140


def test_an_empty_berth_does_not_escape_a_lien():
    state = dock(phase="payday", wallet=200, liens_due=1, m2={"departed": "dead"})
    assert debts(after(state, "minimums"))[1] == 140 + 50
