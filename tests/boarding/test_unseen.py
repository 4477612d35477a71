"""What the crew cannot see gives nothing away."""

from tests.boarding.decks import cell, deck, play, where
from tui_salvage.boarding.orders.moving import destinations


def test_a_hostile_behind_a_door_does_not_change_where_a_member_seems_able_to_go():
    empty, held = deck("1.+...."), deck("1.+S...", a={"asleep": True})
    assert destinations(held, held.figures["1"])[1] == destinations(empty, empty.figures["1"])[1]
    assert where(play(held, "1 move f1"), "1") == "c1"


def test_walking_into_someone_in_the_dark_ends_the_move():
    step = play(deck("1cS..", condition="darkness", a={"asleep": True}), "1 move e1")
    assert step.state.figures["1"].at == cell("a1")
    assert step.state.activation.moves == 0
