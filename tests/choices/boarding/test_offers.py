"""What a member is offered: under which number, with what warning, and at what odds."""

from itertools import product

import pytest
from msgspec.structs import fields

from tests.ai.boarding.jobs import Job, follow, played
from tests.boarding.decks import cell, deck
from tests.boarding.test_random_play import random_job
from tui_salvage.boarding.orders.attacking import Lob
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.moving import Walk
from tui_salvage.boarding.orders.notation import ORDERS
from tui_salvage.boarding.wreck import CELLS, Cell, distance
from tui_salvage.choices.boarding import warnings
from tui_salvage.choices.boarding.offers import END, EXIT, IN_PLAIN_MODE, ON_SCREEN, Keys, Offers

DOWNED = {"fate": "downed"}


def offers_of(state, who="1"):
    return Offers(state, state.figures[who])


def named(state, start, who="1"):
    offers = offers_of(state, who)
    return next(offer for offer in (*offers.usual, *offers.rare) if offer.label.startswith(start))


@pytest.mark.parametrize(("fixed", "room"), [(ON_SCREEN, 6), (ON_SCREEN, 9), (IN_PLAIN_MODE, 9)])
@pytest.mark.parametrize("seed", range(2))
def test_a_choice_keeps_its_number_from_one_turn_to_the_next(seed, fixed, room):
    keys, before = Keys(fixed), {}
    for state in (step.state for step in played(seed) if step.state.ready):
        dealt = keys.deal(Offers(state, state.ready[0]).usual, room)
        now = {offer.subject: key for key, offer in dealt.items()}
        assert 0 < len(now) == len(dealt) <= room
        assert all((before | fixed).get(subject, key) == key for subject, key in now.items())
        assert fixed[EXIT] not in dealt or dealt[fixed[EXIT]].subject == EXIT
        assert END in now or room < 9
        before = now


def test_the_number_of_a_hostile_that_has_fallen_is_not_given_straight_to_another():
    keys, armed = Keys(ON_SCREEN), {"gear": ["pistol"]}
    first = keys.deal(offers_of(deck("E1.........S", m1=armed)).usual)
    second = keys.deal(offers_of(deck("E1........SS", m1=armed, a=DOWNED)).usual)
    assert (first[1].label, 1 in second) == ("Fire at Scavenger a: 45%, d8", False)


def legal_orders(state, member):
    """Every order that could be typed, but for walks."""
    near = [at for at in CELLS if distance(at, member.at) <= 7]
    things = {"fists", *(item.key for figure in state.crew for item in figure.sheet.gear)}
    things |= {item.key for items in state.floor.values() for item in items}
    words = {"weapon": things, "item": things, "into": state.catalogue.for_sale(), "door": state.doors}
    for kind in (kind for kind in ORDERS if kind is not Walk):
        choices = [words.get(f.name, near if f.type is Cell else state.figures) for f in fields(kind)[1:]]
        yield from (
            order for rest in product(*choices) if not (order := kind(member.id, *rest)).objection(state)
        )


@pytest.mark.parametrize("seed", [1, 3, 5])
def test_whatever_can_be_typed_is_offered_or_can_be_aimed(seed):
    for state in [step.state for step in random_job(seed) if step.state.ready][::12]:
        offers = Offers(state, state.ready[0])
        every = (*offers.usual, *offers.rare)
        offered = {offer.option.order for offer in every if offer.option}
        to_aim = [offer.does for offer in every if isinstance(offer.does, Order)]
        for order in legal_orders(state, state.ready[0]):
            aimed = (offers.aimed(each, order.at) for each in to_aim if type(each) is type(order))
            is_second_mode = getattr(order, "item", "") == "m52b-shotgun"
            assert (
                is_second_mode
                or order in offered
                or any(getattr(a, "option", None) and a.option.order == order for a in aimed)
            ), order


def test_every_melee_weapon_can_be_chosen_and_the_best_is_listed():
    offers = offers_of(deck("E1B", m1={"gear": ["knife", "breach-axe", "pistol"]}))
    blows = [
        [o.option.order.weapon for o in each if o.label.startswith("Hit")]
        for each in (offers.usual, offers.rare)
    ]
    assert (blows[0], set(blows[1])) == (["breach-axe"], {"knife", "pistol", "fists"})


def test_smoke_is_aimed_at_bare_floor_and_a_grenade_by_a_friend_asks_first():
    offers = offers_of(deck("E1....2..S", m1={"gear": ["smoke-bomb", "grenade"]}))
    assert offers.aimed(Lob("1", cell("b1"), "smoke-bomb"), cell("f1")).warning == ""
    assert (
        offers.aimed(Lob("1", cell("b1"), "grenade"), cell("f1")).warning == "The blast would catch Member 2."
    )
    assert offers.aimed(Lob("1", cell("b1"), "grenade"), cell("f2")) == "there is no deck there"


def test_leaving_asks_first_only_if_it_fails_the_job_or_abandons_a_friend():
    done = {"objective": "data", "fixtures": {"e1": {"done": True}}}
    assert "Leaving now fails it" in named(deck("E1.2D", objective="data"), "Go to exit").warning
    assert "Member 2 will be left" in named(deck("E1.2D", **done, m2=DOWNED), "Go to exit").warning
    assert named(deck("E1.2D", **done), "Go to exit").warning == ""
    assert named(deck("E1.2", objective="cargo", m2={"gear": ["cargo"]}), "Go to exit").warning == ""
    assert "cannot come back" in named(deck("E1.2D", objective="data", m1={"at": "a1"}), "Leave").warning


def test_ending_a_turn_asks_first_only_if_it_misses_the_last_shuttle():
    assert offers_of(deck("E..1", round=9)).end.warning == ""
    assert "could still reach the shuttle" in offers_of(deck("E..1", round=10)).end.warning


def test_ending_the_round_asks_first_with_actions_in_hand_and_a_threat_in_sight():
    assert warnings.of_ending_the_round(deck("E1#S")) == ""
    assert "Member 1 could still act" in warnings.of_ending_the_round(deck("E1.S"))


def test_the_odds_after_an_approach_count_the_light_through_a_door_that_it_opens():
    state = deck("E21+..L", condition="partial darkness", m2={"gear": ["torch"]})
    offer, job = named(state, "Loot"), Job(state)
    assert follow(job, offer.does) is None
    assert (offer.label, job.state.latest.rolls[0].modifier) == ("Loot locker g1: 45%", 0)


def test_an_approach_that_changes_the_odds_stops_short_of_the_roll():
    state = deck("E1...L ####.# ####B#", m1={"stress": 5, "at": "a1"}, a={"fate": "standing", "asleep": True})
    offer, job = named(state, "Loot"), Job(state)
    follow(job, offer.does)
    assert not job.state.fixtures[cell("f1")].done


def test_cover_is_offered_when_there_is_some_within_a_move():
    assert named(deck("E1.......S ...c......"), "Take cover").label == "Take cover at c2 from a"


@pytest.mark.parametrize(
    ("plan", "label"), [("E1.T", "Turn Sentry a on itself"), ("E1.W", "Halt Warden a for its turn")]
)
def test_a_hack_promises_only_what_the_android_will_do(plan, label):
    state = deck(plan, m1={"role": "clo"})
    assert any(offer.label.startswith(label) for offer in Offers(state, state.figures["1"]).usual)
