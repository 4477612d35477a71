"""The four types of hostile: waking, choosing, and doing what they showed."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.boarding.decks import CATALOGUE, cell, deck, gear, happened, play, refusal, rolls, run, where
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.hostiles import Intent, intent
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.orders.moving import destinations, woken_by
from tui_salvage.boarding.rules import decide
from tui_salvage.boarding.state import Task
from tui_salvage.core.chance import Scripted, Seeded
from tui_salvage.words.boarding.prose import tell_events

ASLEEP = {"asleep": True}
DOWNED = {"fate": "downed"}


def plan(state, who="a"):
    shown = intent(state, state.figures[who])
    return shown.deed, shown.target


def awake(step):
    return [hostile.id for hostile in step.state.hostiles if hostile.is_alert]


@pytest.mark.parametrize(
    ("mark", "numbers"),
    [
        ("S", (4, 0, 5, 6, 6, 8)),
        ("C", (5, 0, 6, 8, 4, 0)),
        ("T", (6, 1, 3, 12, 6, 12)),
        ("B", (18, 1, 4, 10, 8, 0)),
    ],
)
def test_hp_armour_move_morale_damage_and_range(mark, numbers):
    figure = deck(mark).figures["a"]
    morale, weapon = CATALOGUE.hostiles[figure.sheet.role].morale, CATALOGUE.weapons[figure.sheet.gear[0].key]
    body = (figure.profile.max_hp, figure.effects["armour"], figure.profile.move)
    assert (*body, morale, weapon.damage[0], weapon.range) == numbers


def test_a_new_hostile_halts_a_walk_and_sleeps_on():
    step = play(deck("1+...S", a=ASLEEP), "1 move d1")
    assert (awake(step), where(step, "1")) == ([], "b1")
    assert where(play(step.state, "1 move a1", "1 move d1"), "1") == "d1"


def test_a_known_hostile_halts_only_a_walk_that_would_end_beside_it():
    state = deck("1+...S", spotted=frozenset("a"))
    assert [where(play(state, f"1 move {to}"), "1") for to in ("d1", "e1")] == ["d1", "b1"]
    assert "revealed" in refusal(play(state, "1 move d1").state, "undo")


def test_a_walk_that_sights_a_hostile_gets_clear_of_the_one_that_it_is_passing():
    state = deck("1......C ...B....", b={"asleep": True}, spotted=frozenset("b"))
    assert where(play(state, "1 move g1"), "1") == "f1"


def test_a_walk_halts_on_seeing_a_lost_hostile_that_stands_in_its_way():
    assert where(play(deck("1......C...", spotted=frozenset("a")), "1 move j1"), "1") == "e1"


@pytest.mark.parametrize(
    ("orders", "woken"),
    [
        (["1 move f1"], []),
        (["1 move d2"], ["a", "b"]),
        (["1 move g1"], ["a", "b"]),
        (["1 boost", "1 move b1"], ["a", "b"]),
    ],
)
def test_a_pack_sleeps_through_a_walk_but_not_a_run_or_a_step_beside_it(orders, woken):
    state = deck(
        "1....... ........ ...S.... #S#T####", a=ASLEEP, b=ASLEEP, c={"fate": "dead"}, m1={"suit": "standard"}
    )
    assert awake(play(state, *orders)) == woken
    before, walk = play(state, *orders[:-1]).state, cell(orders[-1][-2:])
    path = destinations(before, before.figures["1"])[0].path(walk)
    assert bool(woken_by(before, before.figures["1"], path)) == bool(woken)


@pytest.mark.parametrize("order", ["1 fire a", "1 lob e1 grenade"])
def test_an_attack_on_a_sleeper_stuns_its_pack_even_if_it_misses(order):
    state = deck(
        "1...S#S", a=ASLEEP, b=ASLEEP, m1={"gear": ["pistol", "grenade"]}, condition="planet surface"
    )
    assert [h.statuses for h in play(state, order, luck=[2]).state.hostiles] == [("stunned",)] * 2


@pytest.mark.parametrize("keys", [ASLEEP, {"statuses": ["stunned"]}, {"is_latecomer": True}, {}])
@pytest.mark.parametrize("order", ["1 repair b1", "1 take a2 cargo"])
def test_a_hostile_that_is_awake_guards_the_goals_in_its_sight(keys, order):
    state = deck("1R..S .....", a=keys, floor={"a2": ["cargo"]})
    assert bool(refusal(state, order)) == (not keys)
    assert refusal(deck("1R.#S ...#.", floor={"a2": ["cargo"]}), order) is None


def test_a_patrol_takes_its_place_in_the_random_order():
    state = deck("1#S#W", b=ASLEEP, finished=("1",))
    agenda = decide(state, Proceed(), Scripted([2])).state.agenda
    assert [task.who for task in agenda[:2]] == ["b", "a"]


def test_a_hostile_passes_over_the_downed_for_a_member_round_the_corner():
    state = deck("2S.. ###. ###1", m2={"fate": "downed"})
    assert intent(state, state.figures["a"]).target == "1"
    state = deck("2S#1", m2={"fate": "downed"})
    assert intent(state, state.figures["a"]).target == "2"


def test_a_member_who_does_not_hit_back_declines_the_free_attack():
    step = play(deck(".1B", m1={"counters": False}), "1 move a1", luck=[1])
    assert (where(step, "1"), happened(step, ev.Attacked)) == ("a1", [])


def test_a_hacked_warden_hits_itself():
    step = play(deck("1..W", m1={"role": "clo"}), "1 hijack a a", luck=[12, 12, 3])
    assert step.state.figures["a"].sheet.hp == 2


@pytest.mark.parametrize(("way", "woken"), [("+....", ["a", "b"]), ("+ccc.", ["a", "b"]), ("+.....", ["a"])])
def test_gunfire_wakes_within_6_steps(way, woken):
    state = deck(f"S.1{way}P", m1={"gear": ["pistol"]}, b=ASLEEP)
    assert awake(play(state, "1 fire a", luck=[2])) == woken


def test_damage_wakes():
    state = deck("1......T", a=ASLEEP, m1={"gear": ["grenade"]}, smoke={cell("h1"): 9})
    assert ev.Woke("a", cell("a1")) in play(state, "1 lob g1 grenade", luck=[15, 3]).events


def test_a_patrol_is_alerted_when_smoke_clears():
    state = deck("1...W", a=ASLEEP, smoke={cell("c1"): 1})
    assert awake(run(state, "round")) == ["a"]


@pytest.mark.parametrize(
    ("picture", "keys", "expected"),
    [
        ("1..B.2", {}, ("strike", "2")),
        ("1.B.2", {"m2": {"hp": 1}}, ("strike", "2")),
        ("1.B.2", {"m1": {"hp": 1}}, ("strike", "1")),
        ("1_B..2", {}, ("strike", "2")),
        ("1..B.S", {}, ("strike", "b")),
        ("1B........2", {"m1": DOWNED}, ("approach", "2")),
        ("1B#2", {"m1": DOWNED}, ("strike", "1")),
        ("1#BS", {"b": DOWNED}, ("wait", None)),
        ("1B", {"a": {"statuses": ["stunned"]}}, ("wait", None)),
        ("1#B", {"a": ASLEEP}, ("sleep", None)),
    ],
)
def test_whom_a_hostile_goes_for(picture, keys, expected):
    assert plan(deck(picture, **keys)) == expected


def test_it_goes_to_where_it_last_saw_someone():
    step = play(deck("1.......B .######## .########"), "1 move a3")
    assert step.state.figures["a"].last_sighting in (cell("a1"), cell("a2"))
    assert where(run(step.state, "hostile a"), "a") == "e1"


def test_a_scavenger_takes_cover_and_fires():
    step = run(deck("1....... ....c... .......S"), "hostile a", luck=[2])
    assert (where(step, "a")[0], rolls(step)) == ("f", [("a", "fire")])


def test_a_hostile_does_not_shoot_from_a_burning_cell():
    assert plan(deck("1..._S")) == ("fire", "1")
    assert plan(deck("1..._S", fires=(cell("f1"),))) == ("wait", None)


def test_a_hostile_walks_round_a_fire_sooner_than_strike_from_it():
    state = deck("1*B .*. ...")
    assert intent(state, state.figures["a"]).path[-1] == cell("a2")


def test_one_that_is_stuck_in_an_airlock_cannot_flee_by_it():
    state = deck("1#SE", a={"at": "d1", "statuses": ["fleeing", "stuck"]})
    assert run(state, "hostile a", luck=[2]).state.figures["a"].exit is None
    assert run(state, "hostile a", luck=[19]).state.figures["a"].exit == "fled"


def test_cover_counts_against_hostiles():
    assert rolls(run(deck("1c..T"), "hostile a", luck=[14])) == [("a", "fire")]


def test_a_scavenger_that_fumbles_spends_a_turn_picking_up_its_gun():
    step = run(deck("1...S"), "hostile a", luck=[1])
    assert (gear(step, "a"), plan(step.state)) == ([], ("rearm", None))
    assert gear(run(step.state, "hostile a"), "a") == ["zip-gun"]


def test_a_crawler_is_hidden_beyond_3_cells_without_a_bioscanner():
    assert not refusal(deck("1..C", m1={"gear": ["pistol"]}), "1 fire a pistol")
    assert refusal(deck("1...C", m1={"gear": ["pistol"]}), "1 fire a pistol")
    assert not refusal(
        deck("21...C", m1={"gear": ["pistol"]}, m2={"gear": ["bioscanner"]}), "1 fire a pistol"
    )


def test_a_crawler_charges_two_moves_when_it_cannot_strike():
    assert plan(deck("1......C")) == ("strike", "1")
    assert where(run(deck("1.............C"), "hostile a"), "a") == "c1"


def test_a_crawlers_critical_poisons():
    assert run(deck("1C"), "hostile a", luck=[20, 2, 12]).state.figures["1"].statuses == ("poisoned",)


@pytest.mark.parametrize("at", ["q1", "o1"])
def test_a_sentry_holds_its_room_even_from_the_doorway(at):
    step = run(deck("1............./..T", rooms=[(15, 0, 3, 1)], a={"at": at}), "hostile a")
    assert where(step, "a") in ("o1", "p1")


@pytest.mark.parametrize(("luck", "hp"), [([5], 0), ([6, 3], 3)])
def test_a_downed_brute_rises_on_a_6(luck, hp):
    brute = run(deck("1#B", a=DOWNED), "effects", luck=luck).state.figures["a"]
    assert (brute.sheet.hp, brute.is_up) == (hp, bool(hp))


def test_a_dead_brute_stays_down():
    assert rolls(run(deck("1#B", a={"fate": "dead"}), "effects")) == []


def test_the_routed_break_away_and_leave_by_an_airlock():
    state = deck("1S...E", a={"statuses": ["fleeing"]})
    assert where(run(state, "hostile a", luck=[12]), "a") == "b1"
    assert run(state, "hostile a", luck=[11]).state.figures["a"].exit == "fled"


def test_one_that_pulls_free_of_glue_still_does_as_it_showed():
    state = deck("1..B", a={"statuses": ["stuck"]})
    step = run(state, "hostile a", luck=[12])
    assert (intent(state, state.figures["a"]), where(step, "a")) == (Intent("wait"), "d1")
    assert plan(step.state) == ("strike", "1")


@pytest.mark.parametrize("condition", ["normal", "darkness", "zero-G"])
def test_on_random_decks_a_hostile_does_what_it_showed(condition):
    random, deeds = Random(condition), set()
    for seed in range(60):
        marks = list("12SCTBEcccc######++**_".ljust(70, "."))
        random.shuffle(marks)
        who, status = random.choice("abcd"), random.choice([[], [], [], ["stuck"], ["stunned"]])
        picture = " ".join("".join(marks[start : start + 14]) for start in range(0, 70, 14))
        state = deck(picture, condition=condition, m1={"gear": ["torch"]}, **{who: {"statuses": status}})
        shown = intent(state, state.figures[who])
        step = decide(
            replace(state, agenda=(Task("hostile", who), Task("crew"))), Proceed(), Seeded(str(seed))
        )
        walked = [e.to for e in happened(step, ev.Stepped) if e.who == who and e.how != "pushed"]
        attacks = [(e.how, e.target) for e in happened(step, ev.Attacked) if e.who == who]
        assert walked == list(shown.path)
        assert attacks == ([(shown.deed, shown.target)] if shown.deed in ("fire", "strike") else [])
        deeds.add(shown.deed)
    assert deeds >= {"fire", "strike", "wait"}


@pytest.mark.parametrize("sleeper", "BT")
def test_a_heavy_sleeper_sleeps_through_gunfire_but_not_through_a_run(sleeper):
    state = deck(f"S.1+.{sleeper}", m1={"gear": ["pistol"]}, b=ASLEEP)
    assert awake(play(state, "1 fire a", luck=[2])) == ["a"]
    assert awake(play(deck(f"1...........{sleeper}", a=ASLEEP), "1 move h1")) == ["a"]


def test_every_hit_of_an_ambushs_round_deals_the_most():
    armed = {"gear": ["pistol"]}
    state = play(deck("12...B", m1=armed, m2=armed, a=ASLEEP), "1 fire a", luck=[12]).state
    most = sum(state.catalogue.weapons["pistol"].damage) - 1
    assert state.figures["a"].sheet.hp == 12 - most
    state = deck("12...B", m2=armed, a={"statuses": ("stunned",)})
    assert play(state, "2 fire a", luck=[12]).state.figures["a"].sheet.hp == 12 - most


def test_a_stunned_member_takes_rolled_damage():
    state = deck("1B", m1={"statuses": ("stunned",)})
    assert play(state, "1 hit a", luck=[2, 19, 1]).state.figures["1"].sheet.hp == 4


def test_a_routed_hostile_in_sight_does_not_halt_a_walk_to_its_side():
    assert where(play(deck("1....S", a={"statuses": ("fleeing",)}), "1 move e1"), "1") == "e1"


@pytest.mark.parametrize(("picture", "wakes"), [("1... ###S", False), ("1... ##.S", True)])
def test_a_step_round_a_corner_from_a_sleeper_is_not_beside_it(picture, wakes):
    state = replace(deck(picture, a={"asleep": True}), spotted=frozenset("a"))
    assert play(state, "1 move c1").state.figures["a"].is_alert == wakes


@pytest.mark.parametrize(("waker", "cause"), [("b", ", disturbed by another hostile"), ("1", "")])
def test_the_log_says_when_another_hostile_woke_a_sleeper(waker, cause):
    state = deck("1..B.S", a={"asleep": True})
    (line,) = tell_events(state, [ev.Woke("a", state.figures[waker].at)])
    assert line.text == f"Brute a wakes{cause}."
