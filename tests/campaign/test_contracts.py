import pytest
from msgspec.structs import replace

from tests.ai.campaign.campaigns import docked
from tests.campaign.docks import ALL_CORES, BOX, after, dock, gear, job, match, play, refusal
from tests.tables import random_game
from tui_salvage.boarding import events as aboard
from tui_salvage.boarding.catalogue import Item
from tui_salvage.campaign.contracts import (
    cores_to_come,
    is_launch_in_reach,
    players_of,
    post_board,
    risk,
    set_up_job,
    set_up_match,
)
from tui_salvage.campaign.mecha import Wear
from tui_salvage.campaign.state import BoardingPosting, MatchPosting
from tui_salvage.campaign.turn import Turn
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.core.chance import Seeded

READY = {"contracts": 7, "cores": ALL_CORES, "debts": [0, 0, 90, 90]}


def test_the_board_has_a_match_and_two_different_boardings():
    board = dock().board
    assert [(type(p), p.has_core) for p in board] == [(MatchPosting, True), *[(BoardingPosting, False)] * 2]
    assert board[0].reward == 100
    assert board[1].contract.objective != board[2].contract.objective
    assert {refusal(dock(), f"take {key}") for key in ("vault", "launch")} == {
        "the contracts are: match, data, cargo"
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


def test_the_rival_has_one_mod_then_two_and_four_at_launch():
    assert [len(dock(contracts=n).board[0].rival_mods) for n in (0, 3, 4, 11)] == [1, 1, 2, 2]
    assert len(dock(contracts=9, cores=ALL_CORES[1:]).board) == 3
    mods = dock(contracts=3, cores=ALL_CORES).board[3].rival_mods
    assert len(set(mods) - set(dock().mecha.mods)) == 4


def test_the_first_player_alternates_and_the_refit_follows_the_seat():
    state = replace(match(dock(mecha={"structure": Wear(2)})).state, phase="dock")
    signed = after(state, "take match")
    assert players_of(signed, "us") == ("pilot:hunter", "us")
    assert [mech.hp for mech in set_up_match(signed, 1).state.mechs][1] == 3
    second = match(state, winner=1).state
    assert (second.engagements[-1].won, second.board[0].seat) == (True, 0)


def boardings(contracts):
    for seed in range(20):
        turn = Turn(dock(contracts=contracts, m2={"hp": 3, "stress": 2}), Seeded(str(seed)))
        post_board(turn)
        yield from ((turn.state, posting) for posting in turn.state.board[1:3])


def test_a_boarding_has_the_crew_as_it_is_and_the_hulk_and_hostiles_that_were_posted():
    hulks = set()
    for state, posting in list(boardings(2))[:8]:
        deck = set_up_job(after(state, f"take {posting.key}")).state
        own = [replace(m.sheet, gear=tuple(i for i in m.sheet.gear if not i.is_lent)) for m in deck.crew]
        assert own == list(state.crew.values())
        assert {hostile.sheet.role for hostile in deck.hostiles} == set(posting.contract.foes)
        held = [fixture.prizes[0] for fixture in deck.fixtures.values() if fixture.kind == "hulk"]
        assert held == [f"mod:{mod}" for mod in [posting.contract.hulk] if mod]
        hulks.add(posting.contract.hulk)
    assert len(hulks) > 2 and not hulks & {"twin-feed", "long-haul-core"}


def test_a_riskier_boarding_pays_more():
    rewards = {}
    for _, posting in (*boardings(1), *boardings(9)):
        rewards.setdefault(risk(BOX.catalogue, posting.contract), []).append(posting.reward)
    assert max(rewards["low"]) <= min(rewards["medium"]) <= max(rewards["medium"]) <= min(rewards["high"])
    assert min(rewards["high"]) >= 2 * min(rewards["low"])


def test_a_winner_keeps_one_of_the_rivals_mods_and_the_rival_comes_back_with_more():
    state = dock()
    (trophy,) = state.board[0].rival_mods
    won, lost = match(state, winner=0).state, match(state, winner=1).state
    assert (won.mecha.shelved, len(won.board[0].rival_mods)) == ((trophy,), 2)
    assert (lost.mecha.shelved, lost.board[0].rival_mods) == ((), (trophy,))


def test_the_larger_frame_has_a_fourth_hardpoint():
    mecha = {"fitted": ("twin-feed", "long-haul-core", "ram-prow"), "shelved": ("drop-tank",)}
    assert refusal(dock(mecha=mecha), "fit drop-tank") == "all 3 hardpoints are taken"
    assert refusal(dock(mecha={**mecha, "frame": 3}), "fit drop-tank") is None


def test_once_the_cores_are_in_hand_one_boarding_holds_strange_tech_until_it_is_won():
    assert not dock(contracts=5, cores=ALL_CORES[1:]).board[2].has_strange_tech
    state = dock(contracts=5, cores=ALL_CORES)
    assert state.board[2].has_strange_tech and job(state, number=3).state.board[2].has_strange_tech
    won = job(state, number=3, facts=[aboard.Gained("1", Item("cargo"), "took")]).state
    assert "strange-tech" in gear(won, 1) and not won.board[2].has_strange_tech


def test_the_crew_may_give_up_only_once_launch_is_out_of_reach():
    assert refusal(dock(), "give-up") == "Launch is still in reach"
    assert after(dock(contracts=10, day=60), "give-up").ending == "sun"
    last_contract = {**READY, "contracts": 11, "day": 66}
    assert refusal(dock(**last_contract), "give-up")
    assert not refusal(dock(**{**last_contract, "debts": [0, 200, 200, 200]}), "give-up")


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
        {"debts": [0, 1, 90, 90]},
        {"m1": {"role": "service-iv"}},
        {"mecha": {"structure": Wear(3)}},
        {"mecha": {"strain": Wear(3)}},
        {"mecha": {"offline": {"bridge": 1, "sensors": 1}}},
    ],
)
def test_what_keeps_the_crew_from_launch(lack):
    assert refusal(dock(**READY | lack), "take launch") == "the crew does not have all that Launch needs"


def test_launch_bears_grade_2_and_one_offline_part():
    mecha = {"structure": Wear(2), "strain": Wear(2), "offline": {"bridge": 1}}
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


def test_each_core_comes_on_offer_at_its_own_contract():
    box = replace(BOX, terms=replace(BOX.terms, cores_from=(1, 3, 6)))

    def on_offer(contracts, *cores):
        return [each.key for each in dock(box=box, contracts=contracts, cores=cores).board if each.has_core]

    assert [on_offer(0), on_offer(1, "match"), on_offer(2, "match")] == [["match"], [], ["match"]]
    assert [on_offer(n, "match", "match") for n in (4, 5)] == [[], ["vault"]]
    assert cores_to_come(dock(box=box)) == [1, 3, 6]
    assert cores_to_come(dock(box=box, contracts=5)) == [6, 7, 8]


def test_launch_stays_in_reach_only_while_selling_everything_would_clear_two_debts():
    def last_chance(debt, **changes):
        state = docked([debt] * 4, cores=ALL_CORES, **changes)
        hour = max(hour for hour in range(state.hour, 100 * 24) if state.contracts_from(hour) == 1)
        return replace(state, hour=hour, wallet=0)

    def most_debt(**changes):
        return max(debt for debt in range(0, 600, 5) if is_launch_in_reach(last_chance(debt, **changes)))

    bare = most_debt()
    mods = sum(map(docked().box.value, docked().mecha.mods))
    assert 2 * bare > mods // 2 + 10, "the crew's gear counts too"
    assert most_debt(stores=dict.fromkeys(docked().stores, 0)) < most_debt(
        stores=dict.fromkeys(docked().stores, 9)
    )


def test_the_second_boarding_lies_deeper_and_launch_holds_no_core():
    _, shallow, deep, launch = dock(contracts=7, cores=ALL_CORES).board
    assert deep.contract.depth > 8 > shallow.contract.depth
    assert launch.is_launch and not launch.has_core and launch.trophy is None


def test_a_failed_job_brings_no_strange_tech():
    state = dock(contracts=7, cores=ALL_CORES)
    assert state.board[2].has_strange_tech
    assert not any("strange-tech" in gear(job(state, number=3).state, who) for who in state.crew)
