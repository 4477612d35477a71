from tests.campaign.docks import BOX, MUSTER, OPENING, after, debts, gear, refusal, stores
from tui_salvage.campaign.actions.debts import minimums
from tui_salvage.campaign.mecha import Mecha
from tui_salvage.campaign.rules import set_up
from tui_salvage.core.chance import game_dice


def test_the_quick_crew():
    assert [(s.role, s.stats, s.suit, s.skills, s.debt) for s in OPENING.crew.values()] == [
        ("engineer", (-3, 3, 0, 1), "standard", ("hacking",), 105),
        ("corpsec", (-2, 2, 2, -1), "armax", ("marksman",), 120),
        ("med-tech", (-3, 3, 1, 0), "standard", ("medic",), 105),
        ("clo", (-2, 2, -1, 2), "armax", ("scrounger",), 120),
    ]
    assert [gear(MUSTER, who) for who in MUSTER.crew] == [
        ["toolkit", "pistol"],
        ["grenade", "pistol"],
        ["scalpel", "medkit", "pistol"],
        ["torch", "pistol"],
    ]
    assert [MUSTER.profile(who).engineering for who in MUSTER.crew] == [3, 0, 0, 0]


def test_a_sound_mecha_two_of_each_salvage_and_no_cash():
    assert MUSTER.mecha == Mecha(frame=2, fitted=("twin-feed", "long-haul-core"))
    assert (stores(MUSTER), MUSTER.wallet, MUSTER.xp, MUSTER.hours_left) == ((2, 2, 2), 0, 0, 76 * 24)


def test_the_first_mods_are_any_two_of_eqp_1():
    pairs = [set_up(BOX, game_dice(seed, 0)).state.mecha.fitted for seed in range(20)]
    assert all(len(set(pair)) == 2 for pair in pairs)
    assert {key for pair in pairs for key in pair} == {k for k in BOX.components.mods if BOX.eqp(k) == 1}


def test_mods_are_ranked_in_thirds_by_points_and_then_by_name():
    assert sorted(map(BOX.value, BOX.components.mods)) == [30] * 6 + [60] * 6 + [90] * 6
    # Each pair ties on points, across a boundary.
    assert [BOX.eqp(key) for key in ("echo-trigger", "long-haul-core", "cell-cradle", "ram-prow")] == [
        0,
        1,
        1,
        2,
    ]


def test_the_first_minimum_is_previewed_as_126():
    assert sum(minimums(after(MUSTER, "begin")).values()) == 126


def test_nothing_but_hiring_comes_before_signing_on():
    assert {refusal(MUSTER, text) for text in ("take match", "buy 1 knife", "pawn twin-feed")} == {
        "the crew must sign on first"
    }
    assert refusal(after(MUSTER, "begin"), "hire 1 expert") == "berth 1 is not free"
    assert debts(after(MUSTER, "begin")) == debts(MUSTER)
