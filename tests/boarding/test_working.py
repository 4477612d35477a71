import pytest

from tests.boarding.decks import (
    CATALOGUE,
    cell,
    deck,
    gear,
    happened,
    modifiers,
    play,
    refusal,
    rolls,
    run,
    where,
)
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.catalogue import Item
from tui_salvage.boarding.orders.notation import parse_action
from tui_salvage.boarding.rules import decide
from tui_salvage.core.chance import Scripted

HACKER = {"skills": ["hacking"], "gear": ["toolkit"]}
HULK = {"b1": {"difficulty": 8, "prizes": ("mod:x", "part:shields")}}
FULL = {"STR": -3, "gear": ["knife", "spanner"]}


def is_done(step, name):
    return step.state.fixtures[cell(name)].done


def has_finished(step):
    return "1" in step.state.finished


def lying(step, name):
    return [item.key for item in step.state.floor.get(cell(name), ())]


@pytest.mark.parametrize(
    ("luck", "found"),
    [
        ([1, 1], "bioscanner"),
        ([2, 8], "foam-gun"),
        ([3], "ammo-pistol"),
        ([6], "ammo-pistol"),
        ([7, 5], "breach-charge"),
        ([8, 2], "knife"),
        ([9, 20], "blast-rig"),
        ([10], "strange-tech"),
    ],
)
def test_the_loot_table(luck, found):
    step = play(deck("1L"), "1 loot b1", luck=[12, *luck])
    assert gear(step, "1") == [found]
    assert step.state.figures["1"].finds == ("salvage:metal",)
    assert has_finished(step)


def test_looted_ammunition_fits_the_looters_gun():
    assert gear(play(deck("1K", m1={"gear": ["big"]}), "1 loot b1", luck=[12, 3]), "1") == ["big", "ammo-big"]


def test_a_critical_loots_twice_and_what_does_not_fit_lands_underfoot():
    step = play(deck("1L", m1={"STR": -3, "gear": ["knife"]}), "1 loot b1", luck=[20, 10, 3])
    assert (gear(step, "1"), lying(step, "a1")) == (["knife", "strange-tech"], ["ammo-pistol"])
    assert len(step.state.figures["1"].finds) == 1


@pytest.mark.parametrize(("face", "stress"), [(11, 0), (1, 1)])
def test_a_failed_search_is_the_only_one(face, stress):
    step = play(deck("1L2"), "1 loot b1", luck=[face])
    member = step.state.figures["1"]
    assert (member.sheet.gear, member.finds, member.sheet.stress) == ((), (), stress)
    assert "nothing to loot" in refusal(step.state, "2 loot b1")


def test_a_science_kit_helps_with_the_goal_and_a_scrounger_with_loot():
    state = deck("L1R", m1={"gear": ["science-kit"], "skills": ["scrounger"], "PRE": 1})
    assert modifiers(state, "1 loot a1") == {"PRE": 1, "looting": 2}
    assert modifiers(state, "1 repair c1") == {"PRE": 1, "know-how": 1}


def test_a_hacker_works_from_three_cells_in_sight():
    assert is_done(play(deck("1..D", m1=HACKER), "1 hack d1", luck=[12]), "d1")
    assert not is_done(play(deck("1..D S...", m1=HACKER, a={"asleep": True}), "1 hack d1", luck=[11]), "d1")
    assert refusal(deck("1...D", m1=HACKER), "1 hack e1")
    assert refusal(deck("1+.D", m1=HACKER), "1 hack d1")


@pytest.mark.parametrize("half", [{"skills": ["hacking"]}, {"gear": ["toolkit"]}])
def test_anyone_else_hacks_by_hand(half):
    assert modifiers(deck("1D", m1=half), "1 hack b1") == {"by hand": -3}
    assert refusal(deck("1.D", m1=half), "1 hack c1")


def test_the_console_locks_any_door_and_unlocks_it_again():
    state = deck("1N#### 23..+.", m1=HACKER, m2=HACKER)
    assert "Hacking" in refusal(state, "3 lock e2")
    locked = play(state, "1 lock e2", luck=[12]).state
    assert refusal(locked, "3 move f2")
    assert refusal(play(locked, "2 lock e2", luck=[12]).state, "3 move f2") is None


def test_a_hacked_sentry_shoots_another_hostile_or_itself():
    state = deck("1..T..S", m1=HACKER)
    step = play(state, "1 hijack a b", luck=[12, 12, 3])
    assert step.state.figures["b"].sheet.hp == 1 and "a" in step.state.finished
    assert play(state, "1 hijack a a", luck=[12, 12, 3]).state.figures["a"].sheet.hp == 4
    assert rolls(play(state, "1 hijack a b", luck=[11])) == [("1", "hack")]
    assert "no android" in refusal(state, "1 hijack b a")
    assert "out of range" in refusal(deck("1...T", m1=HACKER), "1 hijack a a")


def test_an_android_is_hacked_once_a_round():
    step = play(deck("1..T 2...", m1=HACKER, m2=HACKER), "1 hijack a a", luck=[12, 2])
    assert "firewall" in refusal(step.state, "2 hijack a a")
    assert "firewall" in refusal(step.state, "2 steer a c2")
    assert refusal(run(step.state, "round").state, "2 hijack a a") is None


def test_a_hacked_android_walks_and_picks_up_and_drops_what_it_has_when_it_falls():
    state = deck("1..T.... 2.......", m1=HACKER, m2={"gear": ["pistol"]}, floor={"g1": ["cargo"]})
    assert "cannot get to h1" in refusal(state, "1 steer a h1")
    step = play(state, "1 steer a g1", luck=[12])
    assert (where(step, "a"), gear(step, "a"), step.state.floor) == ("g1", ["turret", "cargo"], {})
    assert [item.key for item in play(step.state, "2 fire a", luck=[15, 8]).state.floor[cell("g1")]] == [
        "cargo"
    ]


def test_with_no_threat_in_sight_a_test_is_retried_at_once_and_each_failure_raises_the_alarm():
    step = play(deck("1R#S"), "1 repair b1", luck=[2, 11, 12])
    assert (is_done(step, "b1"), step.state.alarm) == (True, 2)
    assert not is_done(play(deck("1R#S"), "1 repair b1", luck=[2, 1]), "b1")
    assert not is_done(play(deck("1R.S", a={"asleep": True}), "1 repair b1", luck=[11]), "b1")


def test_repair_needs_no_tools_but_a_hull_needs_a_welder():
    assert is_done(play(deck("1R"), "1 repair b1", luck=[12]), "b1")
    assert "Hand Welder" in refusal(deck("1O"), "1 weld b1")
    holed = deck("1O", m1={"gear": ["welder"]})
    assert not play(holed, "1 weld b1", luck=[1]).state.has_air
    assert play(holed, "1 weld b1", luck=[12]).state.has_air


@pytest.mark.parametrize(("was", "now"), [("closed", "welded"), ("locked", "welded"), ("welded", "open")])
def test_a_welder_seals_a_door_or_cuts_it_open(was, now):
    state = deck("1+.", m1={"gear": ["welder"]}, doors={"b1": was})
    assert play(state, "1 seal b1", luck=[12]).state.doors[cell("b1")] == now


def test_a_hulk_that_is_well_diagnosed_is_stripped_briefly():
    state = deck("1H", m1={"role": "engineer", "PRE": 2}, fixtures=HULK)
    assert "diagnosed first" in refusal(state, "1 strip b1")
    step = play(state, "1 diagnose b1", "1 strip b1", luck=[3, 3, 2, 2])
    assert step.state.figures["1"].finds == ("mod:x", "part:shields")
    assert not has_finished(step)


@pytest.mark.parametrize(("face", "finds"), [(4, 2), (3, 0)])
def test_a_failed_diagnosis_adds_its_margin_to_the_one_try(face, finds):
    state = play(deck("1H2", fixtures=HULK), "1 diagnose b1", luck=[2, 3]).state
    assert "has been diagnosed" in refusal(state, "2 diagnose b1")
    step = play(state, "1 strip b1", luck=[6, face])
    assert len(step.state.figures["1"].finds) == finds and has_finished(step)
    assert "nothing to strip" in refusal(step.state, "2 strip b1")


def test_stress_injuries_and_darkness_weigh_on_a_hulk():
    state = deck("1H", m1={"stress": 7, "injuries": ["concussed"]}, fixtures=HULK, condition="darkness")
    assert modifiers(state, "1 diagnose b1") == {"Stress": -2, "injury": -1, "darkness": -6}


def test_one_action_drops_and_picks_up_any_number_of_things():
    state = deck("1.", m1=FULL, floor={"b1": ["m52b"]})
    assert "no slot" in refusal(state, "1 take b1 m52b")
    dropped = play(state, "1 drop knife", "1 drop spanner").state
    assert refusal(dropped, "1 move b1")
    step = play(dropped, "1 take b1 m52b")
    assert (gear(step, "1"), lying(step, "b1")) == (["m52b", "m52b-shotgun"], [])
    assert has_finished(step)


def test_the_fallen_are_looted_for_free():
    state = deck(
        "21S", m2={"fate": "downed", "gear": ["torch"]}, a={"fate": "downed"}, floor={"c1": ["zip-gun"]}
    )
    step = play(state, "1 take a1 torch", "1 take c1 zip-gun")
    assert gear(step, "1") == ["torch", "zip-gun"]
    assert not has_finished(step) and not step.state.activation_of("1").spent


def test_free_gear_takes_no_slot_only_for_its_class():
    state = deck("1.2", m1=FULL, m2=FULL | {"role": "med-tech"}, floor={"b1": [Item("medkit", issued=True)]})
    assert "no slot" in refusal(state, "1 take b1 medkit")
    assert refusal(state, "2 take b1 medkit") is None


def test_an_exo_suit_cannot_go_while_it_carries_the_rest():
    state = deck("1", m1={"STR": -3, "gear": ["exo-suit", "fabricator", "knife", "knife"]})
    assert "could not carry" in refusal(state, "1 drop exo-suit")
    assert "could not carry" in refusal(state, "1 fabricate exo-suit torch")
    assert refusal(play(state, "1 drop knife").state, "1 drop knife") is None


def test_a_fabricator_makes_items_and_reloads_of_items():
    state = deck("1", m1={"gear": ["fabricator", "torch", "knife", "strange-tech"]})
    for product in ("medkit", "ammo-big"):
        step = play(state, f"1 fabricate torch {product}")
        assert happened(step, ev.Lost)[0].item.key == "torch" and gear(step, "1")[-1] == product
    for wrong in ("torch pistol", "torch armax", "torch strange-tech", "knife torch", "strange-tech torch"):
        assert refusal(state, f"1 fabricate {wrong}")


def test_the_price_of_every_item():
    assert {key: CATALOGUE.items[key].cost for key in CATALOGUE.items_for_sale()} == {
        "bioscanner": 50, "goggles": 40, "exo-suit": 180, "breach-kit": 40, "toolkit": 50, "hud": 60,
        "medkit": 150, "science-kit": 50, "torch": 20, "fabricator": 150, "duc-tape": 20, "foam-gun": 30,
    }  # fmt: skip


def test_goggles_help_any_gun_once_and_a_hud_only_its_own():
    state = deck("1..S", m1={"STR": 3, "gear": ["goggles", "goggles", "hud", "pistol", "t-98xml"]})
    assert modifiers(state, "1 fire a pistol") == {"aim": 1}
    assert modifiers(state, "1 fire a t-98xml") == {"aim": 1, "HUD": 1}


@pytest.mark.parametrize(
    ("picture", "condition", "item"), [("1....C", "normal", "bioscanner"), ("1....S", "darkness", "torch")]
)
def test_items_that_show_a_target(picture, condition, item):
    assert refusal(deck(picture, condition=condition, m1={"gear": ["pistol"]}), "1 fire a pistol")
    assert not refusal(deck(picture, condition=condition, m1={"gear": ["pistol", item]}), "1 fire a pistol")


@pytest.mark.parametrize(("item", "oxygen", "left"), [("duc-tape", 1, []), ("breach-kit", 4, ["breach-kit"])])
def test_items_that_seal_a_suit(item, oxygen, left):
    state = deck("1", m1={"suit": "standard", "breached": True, "oxygen": 1, "gear": [item]})
    step = play(state, "1 patch 1", luck=[12])
    member = step.state.figures["1"]
    assert (member.breached, member.oxygen, gear(step, "1")) == (False, oxygen, left)


def test_a_medic_heals_two_more_and_foam_has_ten_uses():
    state = deck("21*", m1={"gear": ["medkit", "foam-gun"], "skills": ["medic"]}, m2={"fate": "downed"})
    assert play(state, "1 heal 2", luck=[1]).state.figures["2"].sheet.hp == 3
    after = play(state, "1 foam c1").state
    assert (after.fires, after.figures["1"].sheet.item("foam-gun").left) == ((), 9)


@pytest.mark.parametrize(
    ("order", "alarm", "tries"),
    [("repair b1", 0, 4), ("repair b1", 6, 3), ("repair b1", 8, 1), ("repair b1", 12, 1), ("crack a2", 5, 2)],
)
def test_retries_are_few_and_leave_the_alarm_short_of_going_off(order, alarm, tries):
    state = play(deck("1R $.", alarm=alarm), f"1 {order}", luck=[2] * tries).state
    assert state.alarm == alarm + tries - 1


def test_the_odds_with_retries_are_those_of_every_throw():
    state = deck("1R", alarm=7)
    order, throws = parse_action("1 repair b1"), [(one, two) for one in range(1, 21) for two in range(1, 21)]
    done = sum(decide(state, order, Scripted(throw)).state.fixtures[cell("b1")].done for throw in throws)
    assert order.check(state).odds_with(order.retries(state)) == pytest.approx(done / len(throws))


def test_the_crew_does_not_hold_an_android_that_it_has_hacked():
    state = deck("1W...S", m1=HACKER, b={"asleep": True})
    assert where(play(state, "1 steer a d1", luck=[12]), "a") == "d1"
    assert rolls(play(state, "1 hijack a b", luck=[12, 2, 2]))[:2] == [("1", "hack"), ("a", "strike")]


def test_a_hacked_sleeper_wakes_its_whole_pack_even_if_it_misses():
    state = deck("1..T..T", m1=HACKER, a={"asleep": True}, b={"asleep": True})
    assert all(hostile.is_alert for hostile in play(state, "1 hijack a b", luck=[12, 2]).state.hostiles)
    assert not any(hostile.is_alert for hostile in play(state, "1 hijack a b", luck=[5]).state.hostiles)
