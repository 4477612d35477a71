"""What a member is offered: under which number, with what warning, and at what odds."""

from itertools import product

import pytest
from msgspec.structs import fields, replace

from tests.ai.boarding.jobs import Job, follow, played, start
from tests.boarding.decks import cell, deck, play, refusal
from tests.boarding.test_random_play import random_job
from tui_salvage.ai.boarding.paths import unentered_dens
from tui_salvage.ai.boarding.travel import ARRIVED
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.combat import hold_check
from tui_salvage.boarding.orders.attacking import Lob
from tui_salvage.boarding.orders.base import Order
from tui_salvage.boarding.orders.moving import Walk
from tui_salvage.boarding.orders.notation import ORDERS
from tui_salvage.boarding.orders.options import expenses
from tui_salvage.boarding.sight import threats
from tui_salvage.boarding.wreck import CELLS, Cell, distance
from tui_salvage.choices.boarding.offers import Offers, remedies
from tui_salvage.words.boarding.choices import RUN, SHAKEN, expense_line
from tui_salvage.words.boarding.describe import intents

DOWNED, ASLEEP, ARMED = {"fate": "downed"}, {"asleep": True}, {"gear": ["pistol"]}
TOO_LATE = "Member 1 could then no longer reach the shuttle in time."


def offers_of(state, who="1"):
    return Offers(state, state.figures[who])


def every(offers):
    return [offer for kind in offers.of.values() for offer in kind]


def named(state, start, who="1"):
    return next(offer for offer in every(offers_of(state, who)) if offer.label.startswith(start))


def test_a_kind_holds_only_its_own_orders_even_when_it_has_none():
    offers = offers_of(deck("E1....S", m1={"gear": [Item("pistol"), "grenade"]}))
    assert (offers.of["Shoot"], offers.why_none("Shoot")) == ([], "the D5223 Pistol is empty")
    assert [offer.label[:11] for offer in offers.of["Bomb"]] == ["Lob Grenade"] * 2


def test_a_kind_is_summed_up_by_its_targets_with_the_best_first():
    state = deck("E1...cS .......S", m1={"gear": ["pistol"], "statuses": ["stuck"]})
    assert offers_of(state).summary("Shoot") == "b 45%, a 30%"


@pytest.mark.parametrize("seed", range(2))
def test_no_way_on_ends_a_turn_without_someone_moving(seed):
    for state in [step.state for step in played(seed) if step.state.ready][::4]:
        offers = Offers(state, state.ready[0])
        for offer in offers.of["Go"][:2] + offers.of["Exit"][:1]:
            job = Job(state)
            follow(job, offer.does)
            assert {step.action.verb for step in job.steps[1:]} & {"move", "leave"}, offer.label


def test_with_half_the_squad_done_a_member_goes_on_alone():
    state = play(start(4107).state, "proceed", "1 end", "2 end").state
    job = Job(state)
    follow(job, offers_of(state, "3").of["Go"][0].does)
    assert [(step.action.who, step.action.verb) for step in job.steps[1:]] == [("3", "move")]


def test_with_the_job_done_and_a_hostile_near_there_is_a_way_out():
    state = deck("E.......1..S", objective="data")
    leave, stay = offers_of(state).of["Exit"][:2]
    assert leave.label == "Leave by the shuttle: a run that uses the action, moving to a1"
    assert stay.label == "Towards exit a1: to a1, a run that uses the action"
    follow(job := Job(state), leave.does)
    assert job.state.figures["1"].exit == "extracted"


def test_a_way_out_that_wakes_a_sleeper_is_not_the_first():
    state = deck("E.......1 ......... ...S.....", objective="data", a=ASLEEP, spotted=frozenset("a"))
    state = play(state, "1 move h1").state
    assert "wakes" not in offers_of(state).of["Exit"][0].label


def test_an_order_says_whom_its_walk_ends_beside_and_avoids_that_if_it_can():
    clo = {"role": "clo"}
    assert (
        "ends beside b" not in named(deck("1......T ...B.... E.......", m1=clo), "Turn Sentry a on b").label
    )
    label = named(deck("1......T E...B...", m1={**clo, "AGI": -1}), "Turn Sentry a on b").label
    assert label == "Turn Sentry a on b: 55%, ends beside b, +1 Stress for a first Monster, moving to e1"


def test_a_shot_says_whom_it_ambushes_and_whom_else_it_wakes():
    state = deck("P..1......SE", m1=ARMED, a=ASLEEP, b=ASLEEP)
    assert [offer.label.partition("8 damage, ")[2] for offer in offers_of(state).of["Shoot"]] == [
        "ambush",
        "ambush, wakes a",
    ]


def test_work_shows_the_odds_and_the_alarm_of_all_its_tries():
    assert named(deck("E1$"), "Crack").label == "Crack 40cr box c1: 84%, alarm +2 (+5 at worst)"
    assert named(deck("E1$", alarm=6), "Crack").label == "Crack 40cr box c1: 45%, alarm +2"


def test_guarded_work_says_who_guards_it():
    assert (
        offers_of(deck("E1D.S", objective="data")).why_none("Work")
        == "c1 is guarded by Scavenger a, awake and with a line to it"
    )


def test_an_order_says_that_it_ends_another_members_turn_and_asks_if_that_loses_anything():
    suited = {"suit": "standard"}
    state = deck("E12..", objective="data", m1=suited, m2=suited)
    boost = named(play(state, "1 boost").state, "Extra move", "2")
    assert boost.warning == "This ends Member 1's turn, with the move bought with oxygen unused."
    boost = named(play(state, "1 move d1").state, "Extra move", "2")
    assert (boost.warning, boost.detail) == ("", "This ends Member 1's turn.")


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
        offered = {offer.option.order for offer in every(offers) if offer.option}
        to_aim = [offer.does for offer in every(offers) if isinstance(offer.does, Order)]
        for order in legal_orders(state, state.ready[0]):
            aimed = (offers.aimed(each, order.at) for each in to_aim if type(each) is type(order))
            is_second_mode = getattr(order, "item", "") == "m52b-shotgun"
            assert (
                is_second_mode
                or order in offered
                or any(getattr(a, "option", None) and a.option.order == order for a in aimed)
            ), order


def test_every_melee_weapon_can_be_chosen_and_the_best_is_first():
    offers = offers_of(deck("E1B", m1={"gear": ["knife", "breach-axe", "pistol"]}))
    best, *rest = (offer.option.order.weapon for offer in offers.of["Hit"])
    assert (best, set(rest)) == ("breach-axe", {"knife", "pistol", "fists"})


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
    assert not named(deck("E" + "." * 18 + "1.2D", objective="data"), "Go to exit").warning
    assert "Member 2 will be left" in named(deck("E1.2D", **done, m2=DOWNED), "Go to exit").warning
    assert named(deck("E1.2D", **done), "Go to exit").warning == ""
    assert named(deck("E1.2", objective="cargo", m2={"gear": ["cargo"]}), "Go to exit").warning == ""
    assert "cannot come back" in named(deck("E1.2D", objective="data", m1={"at": "a1"}), "Leave").warning


def test_ending_a_turn_asks_first_only_if_it_misses_the_last_shuttle():
    assert offers_of(deck("E..1", round=9)).of["End"][0].warning == ""
    assert all(TOO_LATE in offer.warning for offer in offers_of(deck("E..1", round=10)).of["End"][:2])


def test_any_order_that_would_cost_a_member_the_shuttle_asks_first():
    state = deck("E..............1....L ....................S", round=9, m1=ARMED, a=ASLEEP)
    offers = offers_of(state)
    assert TOO_LATE in offers.walk(cell("t1")).warning and TOO_LATE in named(state, "Fire").warning
    assert offers.walk(cell("l1")).warning == ""
    assert not any(TOO_LATE in offer.warning for offer in every(offers_of(replace(state, round=7))))


def test_a_trip_that_would_cost_the_squad_the_shuttle_asks_first():
    decks = (deck("E......1..............D", objective="data", round=number) for number in (7, 9))
    assert [TOO_LATE in named(state, "Go to terminal").warning for state in decks] == [False, True]


def test_a_walk_names_the_stress_of_a_first_monster_that_the_crew_knows():
    state = deck("E1.. ###. #B..2", a=ASLEEP)
    offer, job = offers_of(state).walk(cell("d3")), Job(state)
    follow(job, offer.does)
    assert (SHAKEN in offer.label, job.state.figures["1"].sheet.stress) == (True, 1)
    assert SHAKEN not in offers_of(state).walk(cell("c1")).label


def test_the_odds_after_an_approach_count_the_light_through_a_door_that_it_opens():
    state = deck("E21+..L", condition="partial darkness", m2={"gear": ["torch"]})
    offer, job = named(state, "Loot"), Job(state)
    assert follow(job, offer.does) is None
    assert (offer.label, job.state.latest.rolls[0].modifier) == (
        "Loot locker g1: 45%, opening d1, moving to f1",
        0,
    )


def test_an_approach_that_changes_the_odds_stops_short_of_the_roll():
    state = deck("E1...L ####.# ####B#", m1={"stress": 5, "at": "a1"}, a={"fate": "standing", "asleep": True})
    offer, job = named(state, "Loot"), Job(state)
    follow(job, offer.does)
    assert not job.state.fixtures[cell("f1")].done


def test_cover_is_offered_when_there_is_some_within_a_move():
    assert named(deck("E1.......S ...c......"), "Take cover").label == "Take cover at c2, in cover from a"


@pytest.mark.parametrize(
    ("picture", "label", "ready"),
    [
        ("E21...D", "Go to terminal g1", 2),
        ("E21...................D", "Go to terminal w1, at a run, ends the round", 0),
    ],
)
def test_a_trip_takes_this_round_at_most_and_says_if_it_ends_it(picture, label, ready):
    job = Job(deck(picture, objective="data"))
    offer = named(job.state, "Go to terminal")
    follow(job, offer.does)
    assert (offer.label, job.state.round, len(job.state.ready)) == (label, 1, ready)


def test_a_trip_says_how_far_each_member_gets_in_the_round():
    state = deck("E2.......1+...D", objective="data", rooms=[(11, 0, 4, 1)])
    offer = named(state, "Go to terminal")
    assert offer.label == "Go to terminal o1, at a run, ends the round"
    assert offer.detail.startswith("Member 1 stays, Member 2 to i1. The rearmost has 5 steps to go.")


def test_a_move_says_which_intents_it_changes():
    state = deck("E1..2...P")
    assert intents(state) == {"a": "shoots Member 2"}
    assert offers_of(state).walk(cell("d1")).detail == "From there, a shoots Member 2 and Member 1."
    assert offers_of(state).walk(cell("a1")).detail == ""


def test_an_approach_says_which_intents_it_changes():
    state = deck("E2.1...B", m2={"gear": ["knife"], "AGI": 3})
    assert "From there, a attacks Member 2." in named(state, "Hit Brute", "2").detail


@pytest.mark.parametrize(("picture", "order"), [(".1C", "Move to a1"), ("1C", "Leave")])
def test_leaving_melee_shows_its_odds(picture, order):
    state = deck(picture)
    state = replace(state, wreck=replace(state.wreck, tiles="E" + state.wreck.tiles[1:]))
    offer = offers_of(state).walk(cell("a1")) if order != "Leave" else named(state, order)
    held = hold_check(state, state.figures["a"]).odds
    assert f"{1 - held:.0%} to break away" in offer.label


@pytest.mark.parametrize(
    ("picture", "more", "reason"),
    [
        ("E1$..S", {"a": ASLEEP}, "No retry, as a hostile is in sight."),
        ("E1$", {"alarm": 5}, "No further retry, as the alarm would be full by the round's end."),
        ("E1$", {}, "Opening it adds 2 to the alarm, and each retry 1."),
    ],
)
def test_work_says_why_it_has_fewer_tries(picture, more, reason):
    assert reason in named(deck(picture, **more), "Crack").detail


def test_two_of_an_item_are_told_apart_by_their_cells():
    offers = offers_of(deck("E1..", floor={"c1": ["pistol"], "d1": ["pistol"]}))
    assert sorted(offer.label.split(":")[0][-7:] for offer in offers.of["Work"]) == ["from c1", "from d1"]


def test_a_squad_that_waits_at_a_door_says_why_and_the_walk_alone_names_the_door():
    state = play(deck("E321+...D", objective="data", rooms=[(5, 0, 4, 1)]), "3 end").state
    offer = named(state, "Towards terminal")
    assert "opening e1" in offer.label
    assert "some have had their turn" in offer.detail


def test_only_a_hostile_that_can_hold_a_member_keeps_work_a_move_away_off_the_list():
    picture, keys = "ES1..R", {"objective": "data"}
    assert named(deck(picture, **keys, a={"statuses": ["stunned"]}), "Repair").stand == cell("e1")
    assert "leaving melee" in offers_of(deck("ES1..L")).why_none("Work")


def test_with_no_shot_no_target_is_named_that_only_a_friend_sees():
    state = deck("E1#2..S", m1=ARMED)
    assert offers_of(state).why_none("Shoot") == "Member 1 cannot get at any hostile"


def test_a_last_run_that_oxygen_would_finish_asks_first():
    offers = offers_of(deck("E............1", round=10, m1={"oxygen": 3}))
    assert "An extra move for oxygen" in offers.walk(cell("d1")).warning
    assert TOO_LATE in offers.walk(cell("f1")).warning and not offers.walk(cell("j1")).warning
    assert "for oxygen" in offers.of["End"][0].warning
    assert not offers_of(deck("E............1", round=2, m1={"oxygen": 3})).walk(cell("d1")).warning


def test_welding_a_hole_that_is_not_the_goal_asks_first():
    for is_goal in (True, False):
        state = deck("E1O", objective="seal", m1={"gear": ["welder"]}, fixtures={"c1": {"is_goal": is_goal}})
        assert bool(named(state, "Weld").warning) != is_goal


def test_a_grenade_says_that_a_miss_can_hole_the_hull_only_in_space():
    details = [
        named(deck("E1...S", m1={"gear": ["grenade"]}, condition=where), "Lob Grenade at Scav").detail
        for where in ("normal", "planet surface")
    ]
    assert ["holes the hull" in detail and "sucked out" in detail for detail in details] == [True, False]


def test_the_autoplay_asks_before_it_gives_the_job_up():
    warnings = [offers_of(deck("E......1...D", objective="data", round=n)).autoplay.warning for n in (2, 10)]
    assert warnings == [
        "",
        "Time is short: it may give up the job, to get Member 1 to an airlock.",
    ]


def test_an_expense_says_what_a_cancelled_critical_becomes_and_whom_a_hack_was_for():
    struck = play(deck("E1B", m1={"hp": 30}), "1 hit a", luck=[2, 20, 15]).state
    hacked = play(deck("E1..W", m1={"role": "clo"}), "1 hijack a a", luck=[1]).state
    lines = [expense_line(state, claim) for state in (struck, hacked) for claim in expenses(state)]
    assert any(line.endswith("a plain pass, not a critical") for line in lines)
    assert "Paradigm Shift: make Member 1's hack of Warden a pass (rolled 1, fumble)" in lines


def test_an_android_cannot_be_turned_on_a_victim_beyond_its_reach():
    near, far = (deck(picture, m1={"role": "clo"}) for picture in ("E1.W..S", "E1.W.........S"))
    assert named(near, "Turn Warden a on b").warning == ""
    assert [offer.label.split(":")[0] for offer in offers_of(far).of["Work"]] == ["Turn Warden a on itself"]
    assert refusal(far, "1 hijack a b") == "it cannot get at b in this round"


def test_no_bomb_is_offered_in_melee():
    decks = (deck(picture, m1={"gear": ["grenade"]}) for picture in ("E1...S", "E1S"))
    assert [bool(offers_of(state).of["Bomb"]) for state in decks] == [True, False]


def test_the_way_out_goes_round_a_hostile_that_blocks_the_short_one():
    state = deck("E..B1. .####. .####. ......", objective="data")
    assert offers_of(state).of["Exit"][0].stand not in (None, cell("e1"))


@pytest.mark.parametrize(("picture", "asks"), [("E...1B", True), ("E.B.1", False)])
def test_the_last_shuttle_is_in_reach_only_if_no_hostile_bars_the_way(picture, asks):
    assert bool(named(deck(picture, round=10), "End this turn").warning) == asks


def test_a_trip_that_stops_within_the_round_names_the_turns_that_it_ends():
    state = play(deck("E1..2.....$", objective="data", rooms=[(9, 0, 3, 1)]), "1 move f1").state
    job, offer = Job(state), named(state, "Go to 40cr box")
    assert offer.label == "Go to 40cr box k1, ends the turn of Member 1"
    assert (follow(job, offer.does), job.state.finished) == (ARRIVED, ("1",))


def test_a_shot_is_also_offered_from_a_flank_that_has_better_odds():
    state = deck("1...W. ...... E.....", m1=ARMED, a={"last_sighting": cell("a1")})
    flank, head_on = offers_of(state).of["Shoot"]
    assert "45%" in flank.label and "moving to" in flank.label
    assert "15%" in head_on.label and head_on.stand is None


def test_the_remedy_for_a_critical_hold_is_a_reroll():
    state = deck("..1B")
    held = play(state, "1 move a1", luck=[20, 2]).state
    assert [claim.verb for claim in remedies(held)] == ["reroll"]


def test_a_claim_on_a_damage_roll_names_who_takes_the_damage():
    state = play(deck("1B", m1={"gear": ["knife"]}), "1 hit a knife", luck=[19, 19, 1, 1]).state
    lines = {expense_line(state, claim) for claim in expenses(state)}
    assert "Bleeding Edge: maximise Member 1's damage to Brute a (rolled 1)" in lines
    assert "Circle Back: reroll Brute a's damage to Member 1 (rolled 1)" in lines


def test_a_try_to_break_away_for_the_last_shuttle_does_not_ask():
    assert not any(
        offer.warning
        for offer in offers_of(deck("E..1B", objective="cargo", round=10, m1={"gear": ["cargo"]})).of["Exit"]
    )


def test_an_order_that_ends_a_friends_last_turn_short_of_the_shuttle_asks_first():
    state = play(deck("E....1.. E..2...S", round=10), "1 move e1").state
    assert TOO_LATE in next(offer for offer in offers_of(state, "2").of["Exit"] if offer.option).warning


def test_a_run_for_the_shuttle_says_that_it_may_wake_an_unseen_sleeper():
    states = (step.state for step in played(3) if step.state.ready)
    offers = (
        offer
        for state in states
        if unentered_dens(state)
        for offer in offers_of(state, state.ready[0].id).of["Exit"]
    )
    runs = [offer for offer in offers if RUN in offer.label]
    assert any(offer.option for offer in runs) and all("wakes any sleeper" in offer.detail for offer in runs)


@pytest.mark.parametrize(
    ("gear", "order", "mishap"),
    [
        ("pistol", "Fire", ", and the weapon jams"),
        ("pistol", "Hit Scavenger a with Fists", ""),
        ("knife", "Hit Scavenger a with Knife", ", and the weapon is dropped"),
        ("shotgun", "Fire", ", and the weapon blows up in hand for 10 damage"),
        ("grenade", "Lob", ", and the weapon blows up in hand for 6 damage"),
        ("smoke-bomb", "Lob", ", and the weapon blows up in hand"),
    ],
)
def test_an_attack_says_what_a_fumble_costs(gear, order, mishap):
    offer = named(deck("E1....S", m1={"gear": [gear]}), order)
    assert offer.detail.endswith(f"A fumble adds 1 Stress{mishap}.")


def test_a_trip_begun_in_mid_round_asks_before_it_spends_a_turn_on_waiting():
    asked = set()
    for state in (step.state for seed in range(4) for step in played(seed) if step.state.ready):
        if threats(state) or state.activation or len(state.ready) == sum(m.is_up for m in state.crew):
            continue
        for offer in Offers(state, state.ready[0]).of["Go"][:1]:
            job = Job(state)
            follow(job, offer.does)
            if job.steps[1].action.verb == "end":
                asked.add("lose the turn" in offer.warning)
    assert asked == {True}


def test_a_purge_sends_nobody_to_another_room_while_a_hostile_is_in_sight():
    states = (step.state for seed in range(12) for step in played(seed) if step.state.ready)
    state = next(s for s in states if s.contract.objective == "purge" and any(h.is_alert for h in threats(s)))
    offers = Offers(state, state.ready[0])
    assert offers.of["Go"] == [] and "one is in sight" in offers.why_none("Go")
