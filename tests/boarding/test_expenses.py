import pytest

from tests.boarding.decks import carry_on, cell, deck, gear, happened, play, refusal, run, where
from tui_salvage.boarding import events as ev
from tui_salvage.boarding.orders.expenses import Amendment
from tui_salvage.boarding.orders.options import calls_for_expense, expenses


def duel(**member):
    return deck("1...B 2....", m1={"gear": ["pistol"], "has_seen_monster": True, **member})


def sheet(step, who):
    return step.state.figures[who].sheet


def test_bring_to_the_table_gives_an_item_and_takes_no_action():
    step = play(duel(), "1 supply medkit")
    assert (gear(step, "1"), sheet(step, "1").debt) == (["pistol", "medkit"], 40)
    assert len(step.state.ready) == 2
    assert all(refusal(duel(), f"1 supply {key}") for key in ("pistol", "armax", "strange-tech", "cargo"))


def test_two_for_each_member_and_only_on_credit():
    twice = play(duel(), "1 supply torch", "1 supply hud").state
    assert "no Expense left" in refusal(twice, "1 supply medkit")
    assert refusal(twice, "2 supply medkit") is None
    assert refusal(duel(debt=110), "1 supply hud") is None
    assert refusal(duel(debt=111), "1 supply hud") and refusal(duel(role="service-iv"), "1 supply hud")


def test_circle_back_rolls_again_and_plays_on_from_there():
    step = play(duel(), "1 fire a", "2 reroll 1", luck=[5, 15, 4])
    assert (sheet(step, "a").hp, sheet(step, "1").debt, sheet(step, "2").debt) == (9, 0, 40)
    assert sheet(step, "1").item("pistol").left == 4


def test_the_rolls_before_an_amended_one_stand():
    assert sheet(play(duel(), "1 fire a", "1 reroll 2", luck=[15, 2, 6]), "a").hp == 7


def test_bleeding_edge_deals_full_damage():
    hit = play(duel(), "1 fire a", luck=[15, 2]).state
    assert "does not apply" in refusal(hit, "1 maximise 1")
    assert sheet(play(hit, "1 maximise 2"), "a").hp == 5


def test_game_changer_takes_away_a_fumble_and_all_that_came_of_it():
    step = play(duel(), "1 fire a", "1 cancel 1", luck=[1])
    assert (sheet(step, "1").stress, sheet(step, "1").item("pistol").jammed, sheet(step, "a").hp) == (
        0,
        False,
        12,
    )
    assert refusal(play(duel(), "1 fire a", luck=[5]).state, "1 cancel 1")


def test_paradigm_shift_passes_a_failed_test():
    assert sheet(play(duel(), "1 fire a", "1 pass 1", luck=[5, 3]), "a").hp == 10
    assert refusal(play(duel(), "1 fire a", luck=[15, 3]).state, "1 pass 1")


def test_one_roll_is_amended_twice_and_both_are_paid_for():
    step = play(duel(), "1 fire a", "1 reroll 1", "1 pass 1", "2 maximise 2", luck=[5, 1, 2])
    assert [sheet(step, who).debt for who in "12"] == [80, 40]
    assert (sheet(step, "a").hp, sheet(step, "1").stress, sheet(step, "1").item("pistol").left) == (5, 0, 4)


def test_a_hostiles_critical_is_cancelled_or_rolled_again_but_never_helped():
    shot = run(deck("1...S", m1={"suit": "standard"}), "hostile a", luck=[20])
    assert shot.state.figures["1"].fate == "downed" and calls_for_expense(shot.state, shot.events)
    plain = play(shot.state, "1 cancel 1", luck=[3])
    assert (sheet(plain, "1").hp, plain.state.figures["1"].breached) == (3, False)
    assert refusal(plain.state, "1 maximise 2")
    missed = play(shot.state, "1 reroll 1", luck=[2])
    assert sheet(missed, "1").hp == 5 and refusal(missed.state, "1 pass 1")


def test_a_blow_from_a_hostile_that_nobody_is_left_to_see_can_be_amended():
    struck = run(deck("1....C", m1={"hp": 1}), "hostile a", luck=[15, 2, 1])
    assert struck.state.figures["1"].fate == "downed" and calls_for_expense(struck.state, struck.events)
    assert refusal(struck.state, "1 reroll 1") is None


def test_a_fight_out_of_sight_offers_nothing():
    fight = run(deck("1#S..B"), "hostile a", luck=[20, 1, 1])
    assert not any(isinstance(claim, Amendment) for claim in expenses(fight.state))
    assert not calls_for_expense(fight.state, fight.events)


def test_play_pauses_for_a_fumble_only_while_someone_can_pay():
    for debt, face, pauses in ((0, 1, True), (0, 2, False), (150, 1, False)):
        step = play(deck("1L", m1={"debt": debt}), "1 loot b1", luck=[face])
        assert calls_for_expense(step.state, step.events) == pauses


def test_a_failed_death_save_is_passed_by_the_one_who_failed_it():
    failed = play(deck("1", m1={"fate": "downed"}), "proceed", luck=[3])
    assert failed.state.figures["1"].fate == "dead" and calls_for_expense(failed.state, failed.events)
    assert "not on their feet" in refusal(failed.state, "1 supply torch")
    end = carry_on(play(failed.state, "1 pass 1", luck=[2, 7]).state)
    assert (sheet(end, "1").hp, sheet(end, "1").injuries, sheet(end, "1").debt) == (2, ("weak",), 40)
    assert not list(expenses(end.state))


def test_sick_day_spares_the_death_save_but_not_the_injury_and_leaves_the_job_behind():
    state = deck("E1.2", m2={"fate": "downed", "gear": ["cargo", "knife"]})
    assert refusal(state, "2 sick-day 1")
    off = play(state, "2 sick-day 2", "1 move a1", "1 leave")
    assert [item.key for item in off.state.floor[cell("d1")]] == ["cargo"]
    end = carry_on(off.state, luck=[3, 7])
    assert (sheet(end, "2").hp, sheet(end, "2").injuries, gear(end, "2")) == (3, ("weak",), ["knife"])


def test_a_quiet_move_is_undone_once():
    state = play(deck("1.+. 2###"), "1 move b1").state
    step = play(state, "1 move d1", "undo")
    assert (where(step, "1"), step.state.doors, step.state.activation) == (
        "b1",
        state.doors,
        state.activation,
    )
    assert "only straight away" in refusal(step.state, "undo")
    assert happened(step, ev.TakenBack)


@pytest.mark.parametrize(
    ("picture", "action", "luck", "reason"),
    [
        ("1+...S", "1 move b1", [], "rolled or revealed"),
        ("1*.", "1 move c1", [15], "rolled or revealed"),
        ("1L", "1 loot b1", [5], "only a move"),
        ("1.", "1 end", [], "only a move"),
    ],
)
def test_what_cannot_be_undone(picture, action, luck, reason):
    assert reason in refusal(play(deck(picture), action, luck=luck).state, "undo")


def test_circle_back_rerolls_only_the_worst_die_of_a_burst():
    state = play(deck("1..S", m1={"gear": ["t-98xml"]}), "1 fire a", luck=[7, 1, 9]).state
    (rolled,) = happened(play(state, "1 reroll 1", luck=[4]), ev.Rolled)
    assert (rolled.roll.faces, rolled.roll.outcome, list(rolled.luck())) == ((7, 4, 9), "fail", [4])
