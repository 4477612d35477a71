"""Whatever an order costs the crew, its words have said, in positions from whole jobs."""

from functools import partial

import pytest
from msgspec.structs import replace

from tests.ai.boarding.jobs import Job, follow, played
from tests.boarding.decks import cell, deck
from tui_salvage.ai.boarding.travel import CONTACT
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.alarm import known_sleepers
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.moving import Leave, Walk, destinations
from tui_salvage.boarding.orders.options import PossibleOrder
from tui_salvage.boarding.wreck import cell_name
from tui_salvage.choices.boarding.offers import Offers
from tui_salvage.choices.boarding.plans import autoplay_round, carry_out


def words_owed(state, member, event):
    """The words of which an order must have one, if it leads to this event."""
    match event:
        case ev.Alarmed():
            return ["alarm"]
        case ev.Woke(who) | ev.Tracked(who) if state.figures.get(who) in known_sleepers(state):
            return ["wakes"]
        case ev.DoorChanged():
            return ["opening", "door"]
        case ev.Harmed(cause="fall"):
            return ["a fall costs"]
        case ev.Activated(activation) if activation.spent and not state.activation_of(activation.who).spent:
            return ["uses the action", "ends the", " leaves", "to break away"]
        case ev.Left(exit="spaced"):
            return ["sucked out"]
        case ev.Left(who) if state.figures[who].is_crew:
            return ["leave"]
        case ev.Finished(who) if state.figures[who].is_crew and who != member.id:
            return ["'s turn", "ends the", " leaves"]
    return [""]


@pytest.mark.parametrize("seed", [0, 1, 10, 18, 28])
def test_an_order_names_each_of_its_costs(seed):
    for state in [step.state for step in played(seed) if step.state.ready][::9]:
        member = state.ready[-1]
        offers = [
            offer for kind, its in Offers(state, member).of.items() if kind != "End" for offer in its[:2]
        ]
        for offer in (offer for offer in offers if not isinstance(offer.does, Order)):
            job, said = Job(state, seed), f"{offer.label} {offer.detail}".lower()
            follow(job, offer.does)
            for step in job.steps[1:]:
                for event in step.events:
                    assert any(word in said for word in words_owed(state, member, event)), (said, event)


@pytest.mark.parametrize(("steps", "is_offered"), [(10, True), (11, False)])
def test_the_squad_does_not_set_off_for_a_shuttle_that_one_of_it_would_miss(steps, is_offered):
    state = deck("E1" + "." * (steps - 2) + "2", round=10, m2={"suit": "standard"})
    offers = Offers(state, state.figures["2"])
    assert any(offer.gist == "together" for offer in offers.of["Exit"]) == is_offered
    assert is_offered or "Member 2 would miss the shuttle without extra moves" in offers.of["Exit"][0].detail


def test_a_jump_says_whom_it_wakes():
    state = replace(deck("E1_.S", a={"asleep": True}), spotted=frozenset("a"))
    jump = next(offer for offer in Offers(state, state.figures["1"]).of["Move"] if offer.gist == "jump")
    assert "wakes a" in jump.label


def test_no_walk_is_offered_onto_a_body_that_the_crew_left_behind_a_door():
    state = replace(deck("1+S.", a={"fate": "downed"}), spotted=frozenset("a"))
    assert list(map(cell_name, destinations(state, state.figures["1"])[1]))[-2:] == ["b1", "d1"]


def test_a_member_fights_what_plugs_the_airlock_rather_than_cross_the_wreck():
    state = deck("E" + "." * 18 + "1..CE", objective="data", m1={"gear": ["pistol"]})
    follow(job := Job(state), autoplay_round)
    assert any(isinstance(event, ev.Attacked) for step in job.steps for event in step.events)


def test_a_downed_brute_is_the_last_target_and_is_called_downed():
    state = deck("E1..B E...S", m1={"gear": ["pistol"]}, a={"fate": "downed"})
    first, *_, last = Offers(state, state.figures["1"]).of["Shoot"]
    assert "Scavenger b" in first.label and "Brute a: Downed" in last.label


def test_a_blocked_way_out_says_that_the_member_cannot_go_alone_either():
    state = deck("ET1")
    assert Offers(state, state.figures["1"]).why_none("Exit").endswith("Member 1 has no clear step nearer")


@pytest.mark.parametrize(("steps", "runs"), [(4, False), (9, True)])
def test_go_says_when_it_is_a_run(steps, runs):
    state = deck("E" + "." * (steps - 1) + "1", objective="data")
    assert ("at a run" in Offers(state, state.figures["1"]).of["Exit"][0].label) == runs


def test_a_member_who_is_held_on_the_way_out_is_told_that_the_walk_fell_short():
    state = deck("E..1C", objective="data")
    leave = Offers(state, state.figures["1"]).of["Exit"][0]
    assert {follow(Job(state, seed), leave.does) for seed in range(12)} == {None, "the walk fell short"}


def test_steering_an_android_says_whom_it_wakes():
    state = deck("E1T..S", a={"asleep": False}, b={"asleep": True}, m1={"role": "clo"})
    offers = Offers(state := replace(state, spotted=frozenset("ab")), state.figures["1"])
    steer = next(offer.does for offer in offers.of["More"] if offer.gist == "steer")
    assert ["wakes b" in offers.aimed(steer, cell(to)).label for to in ("d1", "e1")] == [False, True]


def test_a_shot_after_a_walk_counts_a_melee_with_someone_unseen():
    state = deck("E1" + "." * 13 + "SC", m1={"gear": ["pistol"]}, spotted=frozenset("ab"))
    shot = Offers(state, state.figures["1"]).of["Shoot"][0]
    assert "moving to" in shot.label and "-3 into melee" in shot.detail
    assert follow(Job(state), shot.does) is None


@pytest.mark.parametrize(("rows", "airlock"), [("1......C..E", "k1"), ("1...E..C", "e1")])
def test_an_order_stops_if_its_walk_comes_upon_a_lost_hostile(rows, airlock):
    state = deck(rows, objective="data", spotted=frozenset("a"))
    leaving = PossibleOrder(Leave("1"), Walk("1", cell(airlock)), None, state)
    assert follow(Job(state), partial(carry_out, leaving)) == CONTACT
