import pytest
from msgspec.structs import replace

from tests.campaign.docks import after, dock, happened, play, quote, refusal
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.mecha import Fault
from tui_salvage.campaign.notation import parse_action

DAY = 24


def broken(difficulty=8, mod="twin-feed", diagnosed=0, wallet=500, **more):
    mecha = {"fitted": (mod,), "faults": {mod: Fault(difficulty, diagnosed=diagnosed)}}
    return dock(mecha=mecha, wallet=wallet, **more)


def test_the_three_broken_states():
    assert [Fault(total).state for total in range(2, 15)] == ["battered"] * 5 + ["busted"] * 3 + [
        "borked"
    ] * 5


@pytest.mark.parametrize(
    ("mod", "prices"),
    [("siege-rack", (10, 20, 30)), ("twin-feed", (20, 40, 60)), ("drop-tank", (30, 60, 90))],
)
def test_each_state_takes_another_third_of_the_value_and_hours_days_or_a_week(mod, prices):
    quotes = [quote(broken(difficulty, mod), f"mend {mod}") for difficulty in (6, 9, 10)]
    assert quotes == list(zip(prices, (12, 3 * DAY, 7 * DAY), (6, 9, 10), strict=True))


@pytest.mark.parametrize(
    ("route", "credits", "days", "difficulty"),
    [
        ("check+credits+time", 40, 3, 8),
        ("check+credits", 80, 0, 16),
        ("check+time", 0, 6, 16),
        ("credits+time", 80, 6, None),
        ("check", 0, 0, 24),
        ("credits", 120, 0, None),
        ("time", 0, 9, None),
    ],
)
def test_the_seven_routes_for_a_busted_60cr_mod_at_ds_8(route, credits, days, difficulty):
    text = f"mend twin-feed {route}"
    assert quote(broken(), text) == (credits, days * DAY, difficulty)
    if difficulty and difficulty > 15:
        assert refusal(broken(), text) == "no roll can pass"
        return
    step = play(broken(), text, luck=[6, 6] if difficulty else [])
    assert (step.state.wallet, step.state.bench_clear_at) == (500 - credits, days * DAY)
    assert bool(happened(step, ev.Tested)) == bool(difficulty)
    assert (not step.state.mended.faults) == (difficulty in (8, None))


def test_engineering_3_meets_ds_8_five_times_in_six():
    assert parse_action("mend twin-feed").odds(broken()) == pytest.approx(30 / 36)
    assert not after(broken(), "mend twin-feed", "wait", luck=[2, 3]).mecha.faults


def test_a_patch_is_free_and_instant_at_triple_the_difficulty():
    state = after(broken(4), "mend twin-feed check", luck=[4, 5])
    assert (state.mecha.faults, state.bench, state.wallet, state.hour) == ({}, (), 500, 0)
    assert after(broken(4), "mend twin-feed check", luck=[4, 4]).mecha.faults


def test_a_failure_takes_the_credits_the_time_and_the_turnarounds_check():
    state = after(broken(), "mend twin-feed", "wait", luck=[2, 2])
    assert (list(state.mecha.faults), state.wallet, state.hour) == (["twin-feed"], 500 - 40 - 12, 3 * DAY)
    assert refusal(state, "mend twin-feed check") == "it has had this turnaround's check"
    assert refusal(state, "mend twin-feed credits") is None
    assert refusal(replace(state, engagements=dock(contracts=1).engagements), "mend twin-feed") is None


def test_a_diagnosis_comes_first_and_once_a_turnaround():
    state = broken(diagnosed=None)
    assert refusal(state, "mend twin-feed time") == "it must be diagnosed first"
    state = after(state, "diagnose twin-feed", luck=[2, 3])
    assert (quote(state, "mend twin-feed"), state.wallet, state.hour) == ((40, 72, 8), 500, 0)
    assert refusal(state, "diagnose twin-feed") == "it has had this turnaround's diagnosis"


def test_a_failed_diagnosis_adds_its_margin_before_multiplying_and_the_latest_counts():
    state = after(broken(diagnosed=None), "diagnose twin-feed", luck=[1, 2])
    assert quote(state, "mend twin-feed") == (40, 72, 10)
    assert quote(state, "mend twin-feed check+time")[2] == 20
    later = replace(state, engagements=dock(contracts=1).engagements)
    assert quote(after(later, "diagnose twin-feed", luck=[6, 6]), "mend twin-feed")[2] == 8
    assert quote(after(later, "diagnose twin-feed", luck=[1, 1]), "mend twin-feed")[2] == 11


def test_stress_and_injuries_weigh_on_a_check_and_the_best_member_rolls():
    state = broken(diagnosed=None, m1={"stress": 9, "injuries": ("concussed",)})
    who, check = parse_action("diagnose twin-feed").check(state)
    assert (who, check.modifier) == (3, 3)
    who, check = parse_action("mend twin-feed").check(state)
    assert (who, dict(check.modifiers)) == (1, {"Engineering": 3, "Stress": -1, "injury": -1})


def test_a_mod_on_the_bench_is_not_mended_again_sold_or_discarded():
    state = after(broken(), "mend twin-feed time")
    assert refusal(state, "mend twin-feed credits") == "it is being mended already"
    assert refusal(state, "discard twin-feed") == "it is being mended already"
    assert refusal(state, "pawn twin-feed") == "nobody buys a broken mod"


def test_a_borked_mod_is_stuck_until_mended_or_discarded():
    assert after(broken(9), "unfit twin-feed").mecha.shelved == ("twin-feed",)
    assert "Borked" in refusal(broken(10), "unfit twin-feed")
    mecha = after(broken(10), "discard twin-feed").mecha
    assert (mecha.mods, mecha.faults) == ((), {})


def test_there_are_three_hardpoints():
    state = after(dock(mecha={"shelved": ("ram-prow", "drop-tank")}), "fit ram-prow")
    assert refusal(state, "fit drop-tank") == "all 3 hardpoints are taken"
    assert "the crew's mods are" in refusal(state, "fit hull-patch")
    assert after(state, "unfit ram-prow", "fit drop-tank").mecha.fitted[-1] == "drop-tank"


def test_an_intact_mod_sells_for_half():
    state = after(dock(), "pawn twin-feed")
    assert (state.wallet, state.mecha.mods) == (30, ("long-haul-core",))
