import pytest

from tests.engine.support import SIX_MODS, clash, fight
from tests.tables import play, table
from tui_salvage.engine import (
    Close,
    IllegalActionError,
    Install,
    Load,
    Move,
    NotationError,
    Press,
    Retreat,
    parse_action,
)

OFFER = {"phase": "install", "offer": ["siege-rack", "wing-drone"]}


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("move Y2", Move("Y2")),
        ("load none", Load()),
        ("load d6 d8", Load((6, 8))),
        ("retreat", Retreat()),
        ("close", Close()),
        ("press", Press()),
        ("install twin-feed", Install("twin-feed")),
        ("install twin-feed over drop-tank", Install("twin-feed", "drop-tank")),
    ],
)
def test_notation_reads_and_writes(text, action):
    assert (parse_action(text), str(action)) == (action, text)


def test_case_spacing_and_the_order_of_dice_are_free():
    assert parse_action("  LOAD\tD20  d4\n") == Load((4, 20))
    assert parse_action("Move e") == Move("E")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "is not an action"),
        ("pass", "'pass' is not an action"),
        ("load", "is not an action"),
        ("move G1 G2", "is not an action"),
        ("install a over", "is not an action"),
        ("move g6", "no node 'G6'"),
        ("load d7", "no die 'd7'"),
        ("load none d6", "no die 'none'"),
    ],
)
def test_bad_notation_is_named(text, why):
    with pytest.raises(NotationError, match=why):
        parse_action(text)


@pytest.mark.parametrize(
    ("state", "text", "why"),
    [
        (table(), "move G2", "W is linked only to G1, Y1, B1"),
        (table(), "close", "it is time to move"),
        (fight("wire-rat"), "retreat", "the first throw of a fight is compulsory"),
        (fight("wire-rat"), "move G1", "a fight is on: load dice"),
        (fight("wire-rat", dice=[6]), "load d8", "the mecha holds no d8"),
        (fight("wire-rat", dice=[6]), "load d6 d6", "each die is named once"),
        (fight("wire-rat", dice=[4, 6]), "load d4 d6", "POWER 1 allows no more"),
        (clash(), "retreat", "load dice to attack"),
        (play(clash(), "load none").state, "retreat", "load dice to defend"),
        (play(clash({"dice": [6]}), "load d6").state, "load d6", "the mecha holds no d6"),
        (table({"at": "G3"}, phase="site"), "move G4", "close or press"),
        (table(**OFFER), "press", "a mod must be installed"),
        (table(**OFFER), "install twin-feed", "the offer is siege-rack or wing-drone"),
        (table({"mods": ["twin-feed"]}, **OFFER), "install siege-rack over twin-feed", "a slot is free"),
        (table({"mods": SIX_MODS}, **OFFER), "install siege-rack", "all slots are full"),
        (
            table({"mods": SIX_MODS}, **OFFER),
            "install siege-rack over autoloader",
            "autoloader is not installed",
        ),
        (table(phase="over", result={"winner": 0, "by": "raid"}), "move G1", "the game is over"),
    ],
)
def test_an_illegal_action_says_why(state, text, why):
    with pytest.raises(IllegalActionError, match=f"^cannot {text}: .*{why}"):
        play(state, text)
