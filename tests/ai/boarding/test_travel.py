from functools import partial

import pytest
from msgspec.structs import replace

from tests.ai.boarding.jobs import Job, follow, start
from tests.boarding.decks import cell, deck, play
from tui_salvage.ai.boarding.paths import landmarks
from tui_salvage.ai.boarding.travel import ARRIVED, CONTACT
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.orders.options import options
from tui_salvage.boarding.orders.working import Hack, Loot
from tui_salvage.boarding.wreck import distance
from tui_salvage.choices.boarding.plans import just, travel_to


def names(state):
    return ["exit" if landmark.is_exit else landmark.name for landmark in landmarks(state)]


NEXT_ROUND = "the next round"


def trip(job, name):
    """Follow one "Go to", and then the rest of its round if it ends that. Returns why it stopped."""
    landmark = next(landmark for landmark in landmarks(job.state) if landmark.name.startswith(name))
    reason = follow(job, partial(travel_to, landmark))
    while not (reason or job.state.ready or job.state.is_over):
        follow(job, partial(just, Proceed()))
    return reason or ("the job is over" if job.state.is_over else NEXT_ROUND)


def journey(state, name):
    """The states on the way, and why it stopped, if the order is given again in each round."""
    job = Job(state)
    while (reason := trip(job, name)) == NEXT_ROUND:
        pass
    return [step.state for step in job.steps], reason


def test_the_work_comes_before_the_exit_and_the_loot():
    assert names(deck("E1...D ..L...", objective="data")) == ["terminal f1", "exit", "locker c2"]


def test_the_exit_leads_once_the_work_is_done_or_time_is_short():
    assert names(deck("E1...D", objective="data", fixtures={"f1": {"done": True}})) == ["exit"]
    assert names(deck("E1...D", objective="data", round=10)) == ["exit", "terminal f1"]


def test_the_cargo_is_a_landmark_until_someone_on_their_feet_has_it():
    assert names(deck("E1...", objective="cargo", floor={"e1": ["cargo"]}))[0] == "cargo e1"
    assert names(deck("E1..2", objective="cargo", m2={"gear": ["cargo"]})) == ["exit"]
    assert names(deck("E1..2", objective="cargo", m2={"gear": ["cargo"], "fate": "downed"}))[0] == "cargo e1"


def test_a_purge_leads_to_the_nearest_room_that_nobody_has_entered():
    state = deck("E1.....+...+...+S", rooms=[(8, 0, 3, 1), (12, 0, 3, 1)], a={"asleep": True})
    assert names(state) == ["room j1", "room n1", "exit"]
    states, reason = journey(state, "room j1")
    assert (reason, names(states[-1])) == (ARRIVED, ["room n1", "exit"])


def test_the_squad_files_through_a_doorway_and_boards_the_shuttle():
    states, reason = journey(deck("12.#########...E 34.....+.......E", objective="data"), "exit")
    assert reason == "the job is over"
    assert [member.exit for member in states[-1].crew] == ["extracted"] * 4
    assert states[-1].round == 2


def test_a_door_stays_shut_until_the_squad_has_closed_up():
    state = deck("E2......1.+...D", objective="data", rooms=[(11, 0, 4, 1)])
    opened = next(s for s in journey(state, "terminal o1")[0] if s.doors[cell("k1")] == "open")
    assert distance(opened.figures["2"].at, cell("k1")) <= opened.figures["2"].profile.move + 1
    assert len(opened.ready) == 2


def test_the_quick_wait_for_the_slow():
    state = deck("1......................E 2.......................", m1={"AGI": 3}, m2={"AGI": -2})
    between_rounds = [s.crew for s in journey(state, "exit")[0] if not s.ready]
    gaps = [distance(one.at, two.at) for one, two in between_rounds if one.is_aboard and two.is_aboard]
    assert 0 < max(gaps) <= 3


@pytest.mark.parametrize("far", range(1, 20))
def test_on_arrival_everyone_who_is_ready_can_still_work_there(far):
    rows = [f"E1{'.' * far}L", f"E2{'.' * far}.", f"E3{'.' * far}."]
    states, reason = journey(deck(" ".join(rows), objective="data"), f"locker {chr(ord('c') + far)}1")
    end = states[-1]
    assert reason == ARRIVED
    assert end.ready
    assert all(list(options(end, member, [Loot])) for member in end.ready)


def test_it_is_the_hacker_who_steps_up_to_a_terminal():
    state = deck(
        "E1...D E2....",
        objective="data",
        m1={"PRE": 3},
        m2={"skills": ["hacking"], "gear": ["toolkit"], "PRE": 1},
    )
    end = journey(state, "terminal f1")[0][-1]
    assert Hack("2", cell("f1")).objection(end) is None
    assert not end.finished


def test_it_stops_on_sighting_a_hostile():
    states, reason = journey(deck("1..+....S.E", a={"asleep": True}), "exit")
    assert (reason, states[-1].figures["1"].at) == (CONTACT, cell("d1"))


@pytest.mark.parametrize(
    ("picture", "keys", "reason"),
    [
        ("12.*.E", {}, "fire is in the way"),
        ("12.+.E", {"doors": {"d1": "locked"}}, "the way is shut"),
        ("12...E", {"m2": {"statuses": ["burning"]}}, "Member 2 is burning"),
        ("12...E", {"m1": {"gear": ["medkit"]}, "m2": {"fate": "downed"}}, "Member 2 is Downed"),
    ],
)
def test_it_says_why_it_will_not_set_out(picture, keys, reason):
    states, said = journey(deck(picture, **keys), "exit")
    assert (len(states), said) == (1, reason)


def test_a_friend_who_cannot_be_helped_does_not_hold_the_squad_for_ever():
    assert journey(deck("12...E", m2={"fate": "downed"}), "exit")[0][-1].figures["1"].exit == "extracted"


def test_it_does_not_march_the_squad_past_the_last_shuttle():
    assert journey(deck(f"E1{'.' * 20}L", round=9), "locker w1")[1] == "time is short"


@pytest.mark.parametrize("seed", range(12))
def test_every_landmark_of_an_empty_wreck_is_reached(seed):
    state = start(seed).state
    state = replace(state, figures={member.id: member for member in state.crew})
    for name in names(state):
        assert journey(state, name)[1] == ("the job is over" if name == "exit" else ARRIVED), name


def test_the_squad_stops_before_a_closed_door_with_every_action_in_hand():
    job = Job(deck("12.......#.... 34.......+...D E", objective="data", rooms=[(0, 0, 9, 2), (10, 0, 4, 2)]))
    assert trip(job, "terminal n2") == NEXT_ROUND
    assert job.state.doors[cell("j2")] == "closed"
    assert len(job.state.ready) == 4 and job.state.activation is None
    assert all(distance(member.at, cell("j2")) <= 3 for member in job.state.crew)
    assert trip(job, "terminal n2") == ARRIVED


@pytest.mark.parametrize("seed", range(30))
def test_first_contact_finds_the_whole_squad_together_with_its_actions(seed):
    job = Job(start(seed).state, seed)
    follow(job, lambda job: [Proceed()])
    while (reason := trip(job, names(job.state)[0])) in (NEXT_ROUND, ARRIVED) and names(job.state)[0][
        0
    ] == "r":
        pass
    while reason == NEXT_ROUND:
        reason = trip(job, names(job.state)[0])
    state = job.state
    # Whoever closes up at a run may wake a pack that is hidden from them.
    has_woken_lurkers = reason == "a hostile has woken" and any(
        h.is_alert and h.effects["hidden"] for h in state.hostiles
    )
    # A patrol can stand where only a later member sees it.
    has_met_patrol = any(h.is_alert and h.effects["patrols"] for h in state.hostiles)
    assert has_woken_lurkers or has_met_patrol or len(state.ready) == 4, reason
    assert has_woken_lurkers or not any(state.activation_of(member.id).spent for member in state.ready)
    assert max(distance(one.at, other.at) for one in state.crew for other in state.crew) <= 9


def test_a_known_sleeper_that_one_more_member_sees_is_no_new_contact():
    state = deck("E2......1.... #########...D #########...P", objective="data", a={"asleep": True})
    state = replace(state, spotted=frozenset("a"))
    states, reason = journey(state, "terminal")
    assert reason == ARRIVED and any(member.has_seen_monster for member in states[-1].crew)


def test_the_squad_does_not_shuffle_up_behind_a_leader_whom_a_sleeper_bars():
    state = replace(deck("2...1....E #####S####", a={"asleep": True}), spotted=frozenset("a"))
    assert journey(state, "exit") == ([state], "the way on would wake a")


def test_a_follower_does_not_stray_from_the_leader_to_gain_a_step():
    job = Job(play(deck("E..... E..c.. E..c.. E..2.1", objective="data"), "2 end").state)
    follow(job, partial(travel_to, landmarks(job.state)[0]))
    assert job.state.figures["1"].at == cell("e4")
