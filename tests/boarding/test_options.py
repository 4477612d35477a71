import pytest

from tests.boarding.decks import deck, play
from tui_salvage.boarding.orders.notation import parse_action
from tui_salvage.boarding.orders.options import options
from tui_salvage.core.actions import NotationError

ARMED = {"gear": ["blast-lazer", "pistol"]}


def offered(state):
    return {str(option.order): option for option in options(state, state.figures["1"])}


def test_notation_is_read_in_any_case_and_spacing():
    assert str(parse_action("  2  MOVE K7 ")) == "2 move k7"
    assert str(parse_action("Undo")) == "undo"


@pytest.mark.parametrize(
    ("text", "full"),
    [("1 fire a", "1 fire a pistol"), ("1 loot", "1 loot a1"), ("1 hit a", "1 hit a blast-lazer")],
)
def test_the_last_word_is_filled_in(text, full):
    assert str(parse_action(text, deck("L1..S 2...L", m1=ARMED))) == full


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not an action"),
        ("move k7", "not an action"),
        ("1 move z9", "no cell 'z9'"),
        ("1 move a1 b2", "'N move CELL'"),
        ("1 fire", "'N fire TARGET WEAPON'"),
        ("1 fire z", "nothing completes '1 fire z'"),
        ("a fire 1", "nothing completes"),
        ("1 drop", "say which"),
        ("1 reroll x", "not the number"),
        ("1 reroll " + "9" * 5000, "not the number"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_notation_says_what_is_wrong(text, reason):
    with pytest.raises(NotationError, match=reason):
        parse_action(text, deck("1..S", m1=ARMED))


def test_an_option_has_exact_odds():
    shot = offered(deck("1..cS", m1=ARMED | {"PRE": 2}))["1 fire a pistol"]
    assert (shot.approach, shot.check.odds) == (None, 0.4)


def test_an_option_brings_the_shortest_approach_that_keeps_the_action():
    assert str(offered(deck("1.....L"))["1 loot g1"].approach) == "1 move f1"
    hacker = {"skills": ["hacking"], "gear": ["toolkit"]}
    assert str(offered(deck("1.....D", m1=hacker))["1 hack g1"].approach) == "1 move d1"
    assert "1 loot h1" not in offered(deck("1......L"))
    assert "1 loot h1" not in offered(play(deck("1......L"), "1 move c1").state)


@pytest.mark.parametrize("picture", ["1.*.L", "1...L B####"])
def test_no_approach_crosses_fire_or_breaks_from_melee(picture):
    assert "1 loot e1" not in offered(deck(picture))


def test_nothing_is_offered_against_the_unseen_or_to_one_who_has_acted():
    assert not any("fire" in order for order in offered(deck("1...C", m1=ARMED)))
    assert not offered(play(deck("1L2"), "1 end").state)
