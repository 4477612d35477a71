import pytest
from msgspec.structs import replace

from tests.campaign.docks import ALL_CORES, after, dock, match, play, refusal
from tests.tables import random_game
from tui_salvage.campaign.contracts import players_of, set_up_job, set_up_match
from tui_salvage.campaign.mecha import Wear
from tui_salvage.campaign.state import BoardingPosting, MatchPosting
from tui_salvage.core.errors import IllegalActionError

READY = {"contracts": 7, "cores": ALL_CORES, "debts": [0, 0, 90, 90]}


def test_the_board_has_a_match_and_two_different_boardings():
    board = dock().board
    assert [(type(p), p.reward, p.has_core) for p in board] == [
        (MatchPosting, 100, True),
        (BoardingPosting, 60, False),
        (BoardingPosting, 60, False),
    ]
    assert board[1].contract.objective != board[2].contract.objective
    assert {refusal(dock(), f"take {key}") for key in ("vault", "launch")} == {
        "the board has: match, data, cargo"
    }


def test_the_vault_is_offered_from_contract_4_until_it_is_won():
    offered = [
        dock(contracts=3).board[2],
        dock(contracts=2).board[2],
        dock(contracts=5, cores=("vault",)).board[2],
    ]
    assert [(p.contract.objective == "vault", p.has_core) for p in offered] == [
        (True, True),
        *[(False, False)] * 2,
    ]


def test_the_rival_has_one_mod_then_two_and_three_at_launch():
    assert [len(dock(contracts=n).board[0].rival_mods) for n in (0, 3, 4, 11)] == [1, 1, 2, 2]
    assert len(dock(contracts=6).board) == 3
    mods = dock(contracts=7).board[3].rival_mods
    assert len(set(mods) - set(dock().mecha.mods)) == 3


def test_the_first_player_alternates_and_the_refit_follows_the_seat():
    state = replace(match(dock(mecha={"structure": Wear(2)})).state, phase="dock")
    signed = after(state, "take match")
    assert players_of(signed, "us") == ("pilot", "us")
    assert [mech.hp for mech in set_up_match(signed, 1).state.mechs][1] == 3
    second = match(state, winner=1).state
    assert (second.engagements[-1].won, second.board[0].seat) == (True, 0)


def test_a_boarding_has_the_crew_as_it_is_and_no_mod_that_it_owns():
    signed = after(dock(m2={"hp": 3, "stress": 2}), "take data")
    decks = [
        set_up_job(replace(signed, engagements=(replace(signed.engagements[0], seed=seed),))).state
        for seed in range(8)
    ]
    assert [member.sheet for member in decks[0].crew] == list(signed.crew.values())
    prizes = {f.prizes[0] for deck in decks for f in deck.fixtures.values() if f.kind == "hulk"}
    assert prizes and not prizes & {"mod:twin-feed", "mod:long-haul-core"}


def test_a_contract_is_settled_only_when_over_and_only_once():
    signed, game = after(dock(), "take match"), random_game(1)
    for text, played, why in (
        ("settle", (), "has not begun"),
        ("settle", game[:-1], "is not over"),
        ("concede", game, "is over"),
        ("heal 1", game, "under way"),
    ):
        with pytest.raises(IllegalActionError, match=why):
            play(signed, text, played=played)
    with pytest.raises(IllegalActionError):
        play(signed, "settle", "settle", played=game)
    assert "airlock" in refusal(after(dock(), "take data"), "concede")


def test_twelve_contracts_fit_with_four_days_to_spare():
    assert [dock(day=day).contracts_from(day * 24) for day in (0, 4, 5)] == [12, 12, 11]
    assert match(dock(day=64)).state.ending is None
    state = match(dock(day=64.5)).state
    assert (state.ending, state.is_won, refusal(state, "take match")) == (
        "sun",
        False,
        "the campaign is over",
    )


@pytest.mark.parametrize(
    "lack",
    [
        {"cores": ("match", "vault")},
        {"debts": [0, 1, 90, 90]},
        {"m1": {"role": "service-iv"}},
        {"mecha": {"structure": Wear(3)}},
        {"mecha": {"stress": Wear(3)}},
        {"mecha": {"offline": {"bridge": 1, "sensors": 1}}},
    ],
)
def test_what_keeps_the_crew_from_launch(lack):
    assert refusal(dock(**READY | lack), "take launch") == "the crew does not have all that Launch needs"


def test_launch_bears_grade_2_and_one_offline_part():
    mecha = {"structure": Wear(2), "stress": Wear(2), "offline": {"bridge": 1}}
    assert refusal(dock(**READY, mecha=mecha), "take launch") is None


@pytest.mark.parametrize(
    ("debts", "ending"), [([0, 9, 9, 0], "two seats"), ([0, 9, 0, 0], "three seats"), ([0] * 4, "four seats")]
)
def test_the_debt_free_choose_the_ending_even_on_the_last_day(debts, ending):
    state = match(dock(**READY | {"debts": debts}, day=70), number=4, winner=0).state
    assert (state.ending, state.is_won, state.hour) == (ending, True, 70 * 24)


def test_a_lost_launch_pays_wages_and_may_be_retried():
    state = match(dock(**READY), number=4).state
    assert (state.wallet, state.hour, state.ending) == (140, 6 * 24, None)
    assert refusal(after(state, "minimums", "repay 3", "repay 4"), "take launch") is None
