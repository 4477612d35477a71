"""The alarm, and the strongboxes that tempt the crew to raise it."""

from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE, carry_on, deck, happened, play, run
from tui_salvage.boarding import alarm
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.debrief import debrief
from tui_salvage.boarding.rounds import goal_met
from tui_salvage.boarding.sight import visible_hostiles

PISTOL = {"gear": ["pistol"]}
TWO_ROOMS = "1.....+............"


def test_each_round_raises_it_by_1_and_all_of_a_rounds_gunfire_by_1():
    step = play(deck("1..B 2...", m1=PISTOL, m2=PISTOL), "1 fire a", "2 fire a", luck=[2, 2])
    assert step.state.alarm == 1
    next_round = run(step.state, "effects").state
    assert next_round.alarm == 2
    assert play(next_round, "1 fire a", luck=[2]).state.alarm == 3


def test_a_blow_is_silent():
    assert play(deck("1B"), "1 hit a", luck=[2, 2]).state.alarm == 0


def test_when_it_fills_a_crawler_comes_out_of_sight_and_hunts_the_crew():
    assert not run(deck(TWO_ROOMS, alarm=alarm.FULL - 2), "effects").state.hostiles
    state = run(deck(TWO_ROOMS, alarm=alarm.FULL - 1), "effects").state
    (crawler,) = state.hostiles
    assert (crawler.sheet.role, crawler.last_sighting) == ("crawler", state.figures["1"].at)
    assert (visible_hostiles(state), alarm.level(state)) == ([], 0)


def test_each_time_brings_one_more():
    step = run(deck(TWO_ROOMS, alarm=2 * alarm.FULL, swarms=1), "effects")
    assert len(happened(step, ev.Deployed)) == 2


def test_a_purge_does_not_count_those_that_it_brings():
    state = run(deck(TWO_ROOMS, alarm=alarm.FULL), "effects").state
    assert state.hostiles and goal_met(state)


def test_a_catalogue_with_nothing_to_bring_has_no_alarm():
    hostiles = {key: breed for key, breed in CATALOGUE.hostiles.items() if key != "crawler"}
    assert run(deck("1", catalogue=replace(CATALOGUE, hostiles=hostiles)), "effects").state.alarm == 0


def test_a_strongbox_raises_the_alarm_and_pays_only_if_it_is_carried_out():
    cracked = play(deck("E1$", round=9), "1 crack c1", luck=[12])
    assert cracked.state.alarm == 2
    last_round = carry_on(cracked.state).state
    out = play(last_round, "1 move a1", "1 leave")
    assert debrief([out, carry_on(out.state)]).strongboxes == 40
    late = play(last_round, "1 end")
    assert debrief([late, carry_on(late.state, luck=[2])]).strongboxes == 0


def test_a_latecomer_hunts_the_nearest_member():
    state = run(deck("1...2+............", alarm=alarm.FULL - 1), "effects").state
    assert state.hostiles[0].last_sighting == state.figures["2"].at
