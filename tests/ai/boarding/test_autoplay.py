import pytest
from msgspec.structs import replace

from tests.ai.boarding.jobs import played
from tests.boarding.decks import cell, deck
from tui_salvage.ai.boarding.autoplay import choose
from tui_salvage.ai.job_habits import JOB_HABITS
from tui_salvage.boarding.alarm import known_sleepers
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.moving import Walk, destinations
from tui_salvage.boarding.rules import decide
from tui_salvage.boarding.sight import engaged_with, has_cover, visible_hostiles
from tui_salvage.core.chance import game_dice

ARMED = {"gear": ["pistol"], "PRE": 2}
HALL = [(0, 0, 10, 3)]
EMPTY = Item("pistol")


@pytest.fixture(scope="module")
def moments():
    return [step.state for seed in range(6) for step in played(seed) if step.state.ready]


def deed(state):
    """What it does once it has walked up, and the state in which it does so."""
    while isinstance(order := choose(state), Walk):
        state = decide(state, order, game_dice(0, 0)).state
    return str(order), state


def hints(state):
    """What the player is shown that an unseen hostile can change: cells in reach, and the odds of a shot."""
    in_melee = [bool(engaged_with(state, hostile)) for hostile in visible_hostiles(state)]
    return [destinations(state, member) for member in state.ready], in_melee


@pytest.mark.parametrize("habit", JOB_HABITS)
def test_every_habit_has_a_legal_order_that_is_no_expense(moments, habit):
    for state in moments[::3]:
        order = choose(state, habit)
        assert isinstance(order, Order) and order.objection(state) is None


def test_where_unseen_hostiles_are_makes_no_difference(moments):
    compared = 0
    for state in moments:
        seen = [*visible_hostiles(state), *known_sleepers(state)]
        unseen = {h.id: replace(h, at=cell("x16")) for h in state.hostiles if h.is_up and h not in seen}
        other = replace(state, figures={**state.figures, **unseen})
        if unseen and hints(state) == hints(other):
            compared += 1
            assert choose(other) == choose(state)
    assert compared > 50


@pytest.mark.parametrize(
    ("picture", "keys", "expected"),
    [
        ("E1..D", {"objective": "data"}, "1 hack e1"),
        ("E1..O", {"objective": "seal", "m1": {"gear": ["welder"]}}, "1 weld e1"),
        ("E1...O", {"objective": "seal", "floor": {"d1": ["welder"]}}, "1 take d1 welder"),
        ("E1...", {"objective": "cargo", "floor": {"e1": ["cargo"]}}, "1 take e1 cargo"),
        ("E..1L", {"objective": "cargo", "m1": {"gear": ["cargo"]}}, "1 leave"),
        ("E1..2", {"m1": {"gear": ["medkit"]}, "m2": {"fate": "downed"}}, "1 heal 2"),
        ("E1..2", {"m2": {"gear": ["medkit"], "fate": "downed"}}, "1 take e1 medkit"),
        ("E1", {"m1": {"statuses": ["burning"]}}, "1 douse 1"),
        ("E1", {"m1": {"gear": ["duc-tape"], "suit": "standard", "breached": True}}, "1 patch 1"),
        ("E1.......S", {"m1": {"gear": [EMPTY, "ammo-pistol"]}}, "1 reload pistol"),
        ("E1.......S", {"m1": {"gear": [EMPTY]}, "floor": {"c1": ["zip-gun"]}}, "1 take c1 zip-gun"),
        ("E1.....S .......S", {"m1": ARMED, "b": {"hp": 1}}, "1 fire b pistol"),
        ("E1..L", {}, "1 loot e1"),
        ("E1..L", {"round": 10}, "1 leave"),
        ("E..1D", {"objective": "data", "round": 10}, "1 leave"),
    ],
)
def test_it_does_the_plain_thing(picture, keys, expected):
    assert deed(deck(picture, rooms=HALL, **keys))[0] == expected


def test_it_shoots_from_behind_a_crate():
    order, state = deed(deck("E1........ .......c.S", rooms=HALL, m1=ARMED))
    assert order == "1 fire a pistol"
    assert has_cover(state, cell("j2"), state.figures["1"].at)


def test_it_lobs_a_grenade_at_a_crowd_but_not_at_a_friend():
    thrower = {"gear": ["grenade"], "PRE": 3}
    assert " lob " in deed(deck("E1...SS .....S.", rooms=HALL, m1=thrower))[0]
    assert " lob " not in deed(deck("E1...SS .....S2", rooms=HALL, m1=thrower, finished=("2",)))[0]


def test_an_escort_waits_in_the_airlock_for_the_carrier_until_the_last_round():
    keys = {"objective": "cargo", "m2": {"gear": ["cargo"]}, "m1": {"at": "a1"}}
    assert [str(choose(deck("E1..........2", round=n, **keys))) for n in (5, 10)] == ["1 end", "1 leave"]


def test_it_lets_a_sleeping_brute_lie():
    state = deck("E1.......V ....B.....", objective="vault", m1=ARMED, a={"asleep": True})
    assert not deed(state)[1].figures["a"].is_alert and "fire" not in deed(state)[0]


def test_with_the_job_done_it_leaves_rather_than_clear_a_jam():
    jammed = replace(Item("pistol", left=5), jammed=True)
    state = deck("E..1.....S", objective="data", m1={"gear": [jammed]})
    assert deed(state)[0] == "1 leave"


def test_it_goes_round_a_hostile_that_blocks_the_short_way_out():
    state = deck("E..B.1 .####. .####. ......", objective="data", round=10, a={"asleep": True})
    assert str(choose(state)) == "1 move a2"


def test_one_who_waits_behind_the_hacker_lets_the_brute_lie():
    state = deck("B..21V ###E##", objective="vault", m2=ARMED, a={"asleep": True}, finished=("1",))
    assert "fire" not in str(choose(state))


def test_a_member_picks_up_a_dropped_pistol_rather_than_a_zip_gun():
    state = deck("E1" + "." * 14 + "S", rooms=[(0, 0, 17, 1)])
    state = replace(state, floor={cell("b1"): (Item("zip-gun"), Item("pistol", 3))})
    assert str(choose(state)) == "1 take b1 pistol"


def test_with_the_job_done_nobody_goes_back_for_loot():
    assert str(choose(deck("E..1.......L", objective="data"))) == "1 move a1"
