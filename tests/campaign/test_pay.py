import pytest
from msgspec.structs import replace

from tests.campaign.docks import after, debts, dock, gear, job, match, stores
from tui_salvage.boarding import events as aboard
from tui_salvage.boarding.catalogue import Item
from tui_salvage.engine.events import Beat

WEAK = 7  # on the d20 of Injuries
ANDROID = {"role": "service-iv", "debt": 0}
# The wreck holds two Scavengers and two Crawlers.
PURGED = [aboard.Downed(who) for who in "abcd"]


def fell(who):
    return [aboard.Harmed(who, 99, "test", 0), aboard.Downed(who)]


def purge(state):
    """The same, with a Purge as contract 2."""
    posting = replace(state.board[1], contract=replace(state.board[1].contract, objective="purge"))
    return replace(state, board=(state.board[0], posting))


def test_a_lost_match_pays_wages_and_bills_six_days_of_berthing():
    state = match(dock(wallet=10)).state
    assert (state.wallet, state.bill, state.hour, state.cores) == (150, 24, 144, ())


def test_each_of_the_first_two_wins_brings_a_core():
    states = [match(dock(cores=("vault", *["match"] * n)), winner=0).state for n in range(3)]
    assert [(s.wallet, len(s.cores), s.liens_due) for s in states] == [(240, 2, 1), (240, 3, 1), (240, 3, 0)]


def test_an_android_has_no_wage_and_no_lien():
    state = match(dock(m2=ANDROID), winner=0).state
    assert (state.wallet, after(state, "minimums").crew[2].debt) == (205, 0)
    assert job(dock(m2=ANDROID)).state.wallet == 105


@pytest.mark.parametrize(
    ("chip", "units"),
    [
        ("cardboard", (2, 2, 3)),
        ("chipboard", (2, 3, 2)),
        ("wood", (3, 2, 2)),
        ("acrylic", (2, 3, 2)),
        ("metal", (2, 2, 3)),
        ("resin", (3, 2, 2)),
    ],
)
def test_banked_scrap_becomes_salvage_win_or_lose(chip, units):
    assert {stores(match(dock(), scrap=[chip], winner=seat).state) for seat in (0, 1)} == {units}


@pytest.mark.parametrize(("mobs", "xp"), [(0, 0), (2, 2), (3, 3), (5, 3)])
def test_a_match_gives_1_xp_if_won_and_up_to_3_for_mobs(mobs, xp):
    beats = [Beat(0, "G1", "wire-rat")] * mobs + [Beat(1, "G1", "wire-rat")]
    assert [match(dock(), *beats, winner=seat).state.xp for seat in (0, 1)] == [xp + 1, xp]


def test_withdrawing_keeps_the_wages_and_heals_nobody():
    state = job(dock(m1={"hp": 2, "stress": 3})).state
    assert (state.wallet, state.xp, state.engagements[-1].won) == (140, 1, False)
    assert (state.crew[1].hp, state.crew[1].stress) == (2, 3)


def test_a_won_boarding_pays_its_reward_and_xp_for_each_hostile_once():
    state = job(purge(dock()), facts=[*PURGED, aboard.Died("a")]).state
    assert (state.wallet, state.xp, state.cores) == (140 + dock().board[1].reward, 5, ())


def test_the_vault_gives_its_core():
    state = job(dock(contracts=3), number=3, facts=[aboard.Gained("1", Item("core"), "looted")]).state
    assert (state.wallet, state.cores, state.liens_due) == (
        140 + dock(contracts=3).board[2].reward,
        ("vault",),
        1,
    )
    assert "core" not in gear(state, 1)


def test_a_passed_death_save_gives_d4_hp_an_injury_and_hazard_pay():
    state = job(dock(), facts=fell("1"), luck=[6, 3, WEAK]).state
    assert (state.crew[1].hp, state.crew[1].injuries, state.wallet, state.xp) == (3, ("weak",), 145, 3)


def test_a_critical_death_save_gives_a_skill_and_no_injury():
    sheet = job(dock(), facts=fell("1"), luck=[20, 1, 6]).state.crew[1]
    assert (sheet.skills, sheet.injuries) == (("hacking", "steady"), ())


def test_a_failed_death_save_empties_the_berth_which_owes_no_minimum():
    state = job(dock(), facts=fell("4"), luck=[6]).state
    assert (state.berths[4].departed, state.wallet, state.xp, state.payer) == ("dead", 145, 3, 2)
    assert debts(after(state, "minimums")) == [82, 105, 82, 140]


def test_a_crew_that_is_wiped_out_is_replaced_and_goes_on():
    state = job(dock(), facts=[fact for who in "1234" for fact in fell(who)], luck=[2] * 4).state
    assert (state.crew, state.wallet, state.xp) == ({}, 160, 8)
    state = after(state, "minimums", *(f"hire {who} clo buy=" for who in (1, 2, 3, 4)), "take match")
    assert (debts(state), state.phase) == ([55, 70, 55, 70], "contract")


def test_falling_twice_gives_xp_once_and_getting_up_forfeits_hazard_pay():
    facts = [*fell("1"), aboard.Revived("1", 2)] * 2
    state = job(dock(), facts=facts).state
    assert (state.wallet, state.xp) == (140, 2)


def test_an_expense_is_40_of_that_members_debt_and_a_sick_day_saves():
    state = job(dock(), "2 sick-day 1", facts=fell("1"), luck=[2, WEAK]).state
    assert (debts(state), state.crew[1].injuries, state.xp) == ([110, 180, 110, 140], ("weak",), 3)


def test_quarantine_misses_one_jobs_wage():
    state = job(dock(m1={"injuries": ("host-disease",)})).state
    assert (state.wallet, state.crew[1].injuries) == (105, ())


def test_finds_go_to_the_stores_and_loot_stays_with_its_finder():
    finds = [
        aboard.Found(who, find)
        for who, find in zip(
            "1123", ["salvage:metal", "part:shields", "salvage:metal", "mod:ram-prow"], strict=True
        )
    ]
    state = job(dock(), facts=[*finds, aboard.Gained("2", Item("knife", found=True), "looted")]).state
    assert (stores(state), state.spares, state.mecha.shelved) == ((2, 2, 4), ("shields",), ("ram-prow",))
    assert (state.loot, state.crew[2].item("knife")) == (((2, "knife"),), Item("knife"))


def test_one_who_is_left_aboard_loses_their_finds():
    state = job(dock(), facts=[aboard.Found("1", "salvage:metal"), *fell("1")], luck=[6, 1, WEAK]).state
    assert stores(state) == (2, 2, 2)


def test_what_an_expense_supplies_is_kept_but_fetches_nothing():
    state = job(dock(m2={"gear": ["medkit"]}), "2 supply medkit").state
    assert [item.gratis for item in state.crew[2].gear] == [False, True]
    assert after(state, "sell 2 medkit", "sell 2 medkit").wallet == state.wallet + 75


def test_a_gun_is_cleared_and_filled_between_contracts():
    jammed = aboard.Gained("1", Item("pistol", jammed=True), "took")
    state = job(dock(m1={"gear": []}), facts=[jammed]).state
    assert state.crew[1].item("pistol") == Item("pistol", left=5)
