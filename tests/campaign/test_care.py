import pytest

from tests.campaign.docks import after, debts, dock, refusal, strikes


@pytest.mark.parametrize("phase", ["payday", "dock"])
def test_healing_is_25_for_any_wound(phase):
    state = after(dock(phase=phase, wallet=30, m2={"hp": 1}), "heal 2")
    assert (state.crew[2].hp, state.wallet, state.phase) == (7, 5, phase)
    assert refusal(state, "heal 2") == "Adler is not hurt"


def test_only_a_member_at_their_cap_heals_for_a_strike():
    assert "debt cap" in refusal(dock(m1={"hp": 1, "debt": 175}), "heal 1 strike")
    state = after(dock(m1={"hp": 1, "debt": 176}), "heal 1 strike")
    assert (state.crew[1].hp, strikes(state), debts(state)) == (5, [1, 0, 0, 0], [176, 140, 110, 140])


def test_an_injury_goes_for_100_or_for_5_xp():
    state = dock(wallet=100, xp=5, m1={"injuries": ("maimed", "weak", "weak"), "hp": 4})
    paid, spent = after(state, "treat 1 weak"), after(state, "treat 1 maimed xp")
    assert (paid.crew[1].injuries, paid.wallet, paid.xp) == (("maimed", "weak"), 0, 5)
    assert (spent.crew[1].injuries, spent.wallet, spent.xp, spent.crew[1].hp) == (("weak",) * 2, 100, 0, 5)
    assert refusal(state, "treat 2 weak") == "Adler's injuries are: none"


@pytest.mark.parametrize("text", ["train 1 PRE", "learn 1 steady", "calm 1", "treat 1 weak xp"])
def test_each_advance_is_5_xp_from_the_one_pool(text):
    member = {"stress": 9, "injuries": ("weak",)}
    assert refusal(dock(xp=4, m1=member), text) == "it takes 5 XP, and the crew has 4"
    assert after(dock(xp=6, m1=member), text).xp == 1


def test_a_stat_has_no_maximum_and_toughness_brings_its_hp():
    sheet = after(dock(xp=15), "train 1 PRE", "train 1 PRE", "train 1 TGH").crew[1]
    assert (sheet.stats, sheet.hp) == ((-3, 5, 1, 1), 6)


def test_calming_clears_all_stress():
    state = after(dock(xp=10, m1={"stress": 9}), "calm 1")
    assert (state.crew[1].stress, refusal(state, "calm 1")) == (0, "Abara has no Stress")


def test_a_skill_is_learned_once_but_engineering_up_to_5():
    state = after(dock(xp=20), "learn 1 engineering", "learn 1 engineering", "learn 1 steady")
    assert (state.profile(1).engineering, state.profile(1).stress_limit) == (5, 10)
    assert all("can learn" in refusal(state, f"learn 1 {key}") for key in ("engineering", "steady", "flying"))
