"""Walking, climbing, jumping, dragging and leaving combat."""

import pytest

from tests.boarding.decks import deck, happened, play, refusal, rolls, run, where
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.orders.moving import Release
from tui_salvage.boarding.rules import decide
from tui_salvage.core.chance import Scripted

HALL = "1................. 2................."
DOWNED = {"fate": "downed"}


def ready(step):
    return [member.id for member in step.state.ready]


@pytest.mark.parametrize(
    ("member", "last", "beyond"),
    [({}, "f1", "g1"), ({"AGI": 2}, "h1", "i1"), ({"flaw": "bad-knee"}, "e1", "f1")],
)
def test_going_further_than_move_spends_the_action(member, last, beyond):
    state = deck(HALL, m1=member)
    assert ready(play(state, f"1 move {last}")) == ["1", "2"]
    assert ready(play(state, f"1 move {beyond}")) == ["2"]


def test_two_moves_are_the_limit_and_one_with_the_cargo():
    assert not refusal(deck(HALL), "1 move k1")
    assert refusal(deck(HALL), "1 move l1")
    assert refusal(deck(HALL, m1={"gear": ["cargo"]}), "1 move g1")


def test_an_action_ends_the_activation():
    step = play(deck("1....S 2.....", m1={"gear": ["pistol"]}), "1 move b1", "1 fire a", luck=[2])
    assert "cannot act again" in refusal(step.state, "1 move a1")


def test_a_second_move_leaves_no_action_even_when_cut_short():
    step = play(deck("1.....+...S", m1={"gear": ["pistol"]}), "1 move i1")
    assert where(step, "1") == "g1"
    assert "second move" in refusal(step.state, "1 fire a")


def test_starting_another_member_ends_an_activation():
    assert ready(play(deck(HALL), "1 move b1", "2 move b2")) == ["2"]


def test_diagonals_cost_one_and_cut_no_corner():
    assert play(deck("1. .."), "1 move b2").state.activation.moves == 4
    assert play(deck("1# .."), "1 move b2").state.activation.moves == 3


def test_a_crate_is_climbed_at_half_speed_and_not_stood_on():
    state = deck("1c.")
    assert play(state, "1 move c1").state.activation.moves == 2
    assert refusal(state, "1 move b1")


def test_friends_can_be_passed_but_not_enemies_fixtures_or_locked_doors():
    assert not refusal(deck("12."), "1 move c1")
    assert refusal(deck("12."), "1 move b1")
    assert refusal(deck("1.S."), "1 move d1")
    assert refusal(deck("1.L."), "1 move d1")
    assert refusal(deck("1.+.", doors={"c1": "locked"}), "1 move d1")


def test_oxygen_buys_one_extra_move_a_round():
    step = play(deck(HALL, m1={"suit": "standard"}), "1 boost", "1 move k1")
    assert (step.state.figures["1"].oxygen, ready(step)) == (3, ["1", "2"])
    assert "once a round" in refusal(step.state, "1 boost")
    assert "no oxygen" in refusal(deck(HALL), "1 boost")


@pytest.mark.parametrize(
    ("luck", "at", "hp", "injuries"), [([10], "e1", 5, ()), ([9], "a1", 3, ()), ([1, 7], "a1", 3, ("weak",))]
)
def test_a_jump_tests_agility_and_a_fall_ignores_armour(luck, at, hp, injuries):
    step = play(deck("1___.", m1={"AGI": 2, "suit": "milsec"}), "1 jump e1", luck=luck)
    sheet = step.state.figures["1"].sheet
    assert (where(step, "1"), sheet.hp, sheet.injuries) == (at, hp, injuries)


@pytest.mark.parametrize(
    ("picture", "to"), [("1____.", "f1"), ("1._.", "d1"), ("1_2", "c1"), ("1_. S##", "c1")]
)
def test_jumps_that_are_refused(picture, to):
    assert refusal(deck(picture), f"1 jump {to}")


@pytest.mark.parametrize(("face", "dragging"), [(10, "2"), (9, None)])
def test_taking_hold_is_an_action_that_tests_strength(face, dragging):
    step = play(deck("21..S", m1={"STR": 2}, m2=DOWNED), "1 drag 2", luck=[face])
    assert (step.state.figures["1"].dragging, ready(step)) == (dragging, [])


def test_dragging_halves_speed_and_brings_the_friend_out():
    state = deck("21....E.", m1={"dragging": "2"}, m2=DOWNED)
    assert refusal(state, "1 move h1")
    step = play(state, "1 move g1")
    assert where(step, "2") == "f1"
    assert [member.exit for member in play(step.state, "1 leave").state.crew] == ["extracted"] * 2


def test_letting_go_is_free():
    state = deck("21......", m1={"dragging": "2"}, m2=DOWNED)
    step = play(decide(state, Release("1"), Scripted()).state, "1 move g1")
    assert (where(step, "2"), ready(step)) == ("a1", ["1"])
    assert Release("1").objection(step.state)


def test_getting_up_ends_the_hold():
    state = deck("21", m1={"dragging": "2", "gear": ["medkit"]}, m2=DOWNED)
    assert play(state, "1 heal 2", luck=[1]).state.figures["1"].dragging is None


@pytest.mark.parametrize(
    ("luck", "at", "attackers"),
    [([11], "d1", []), ([12], "b1", []), ([1, 2], "d1", ["1"]), ([20, 2], "b1", ["a"])],
)
def test_leaving_combat_is_the_opponents_test(luck, at, attackers):
    step = play(deck("S1.."), "1 move d1", luck=luck)
    assert (where(step, "1"), [blow.who for blow in happened(step, ev.Attacked)]) == (at, attackers)


def test_one_who_is_held_may_try_again_as_a_second_move():
    held = play(deck("S1.."), "1 move d1", luck=[12])
    assert ready(held) == ["1"]
    assert ready(play(held.state, "1 move d1", luck=[12])) == []


def test_each_opponent_tries_to_hold_but_not_the_stunned():
    step = play(deck("S1.. SS##", b={"statuses": ["stunned"]}), "1 move d1", luck=[2, 2])
    assert [who for who, _ in rolls(step)] == ["a", "c"]


def test_nobody_walks_onto_an_opponent_whom_breaking_away_pushed_there():
    step = play(deck("1S. ...", condition="zero-G"), "1 move c1", luck=[1, 12])
    assert (where(step, "1"), where(step, "a")) == ("a1", "c1")


def test_leaving_the_wreck_needs_an_airlock_and_breaking_away():
    assert "airlock" in refusal(deck("E1"), "1 leave")
    state = deck("ES1", m1={"at": "a1"})
    assert play(state, "1 leave", luck=[12]).state.figures["1"].exit is None
    assert play(state, "1 leave", luck=[11]).state.figures["1"].exit == "extracted"


@pytest.mark.parametrize("order", ["1 move b1", "1 boost", "1 leave"])
def test_the_stuck_go_nowhere_until_passing_strength(order):
    state = deck("E1", m1={"at": "a1", "statuses": ["stuck"], "suit": "standard", "STR": 1})
    assert "stuck" in refusal(run(state, "ready 1", luck=[10]).state, order)
    assert not refusal(run(state, "ready 1", luck=[11]).state, order)


def test_one_that_is_routed_holds_nobody():
    assert where(play(deck("..1S", a={"statuses": ["fleeing"]}), "1 move a1"), "1") == "a1"
