from itertools import product

import pytest
from msgspec.structs import replace

from tests.ai.campaign.campaigns import WRECK, at_launch, docked, past, played, with_sheet
from tui_salvage.ai.campaign.incidents import best_answer
from tui_salvage.ai.campaign.simulation import play_contract
from tui_salvage.ai.campaign.steward import next_actions, next_chore
from tui_salvage.boarding.catalogue import Item
from tui_salvage.campaign import events as ev
from tui_salvage.campaign.actions.flow import Settle, Take
from tui_salvage.campaign.actions.incidents import Answer
from tui_salvage.campaign.contracts import launch_needs
from tui_salvage.campaign.mecha import Mecha, Wear
from tui_salvage.campaign.rules import decide
from tui_salvage.campaign.state import BoardingPosting, MatchPosting, Work
from tui_salvage.core.chance import Seeded


def turnaround(state):
    """The chores in notation, and the state after them."""
    done = []
    while deed := next_chore(state):
        for action in deed:
            done.append(str(action))
            state = decide(state, action, Seeded(f"chore/{len(done)}")).state
    return done, state


def posting_taken(state):
    return next_actions(state)[0].posting(state)


def test_a_sound_mecha_goes_straight_into_a_match():
    done, state = turnaround(docked())
    assert done == [] and isinstance(posting_taken(state), MatchPosting)


def test_a_wreck_is_mended_during_a_boarding():
    _, state = turnaround(docked(mecha=WRECK))
    assert isinstance(posting_taken(state), BoardingPosting)
    assert state.bench and state.bench_clear_at <= state.contract_hours


def test_spare_cash_is_kept_until_it_buys_the_seats_for_launch():
    done, _ = turnaround(docked((80, 200, 40, 200), phase="payday", wallet=300))
    assert done == ["minimums"]
    done, state = turnaround(at_launch((80, 200, 40, 200), wallet=130))
    assert done[:2] == ["repay 3", "repay 1"] and posting_taken(state).is_launch


def test_salvage_is_sold_to_avoid_a_strike():
    done, state = turnaround(docked((100,) * 4, phase="payday", wallet=92))
    assert done[0].startswith("offload") and not any(berth.strikes for berth in state.berths.values())


def test_a_strike_falls_on_one_who_can_bear_it():
    state = docked((200,) * 4, phase="payday", wallet=150, stores=dict.fromkeys(docked().stores, 0))
    state = replace(state, berths={**state.berths, 4: replace(state.berths[4], strikes=2)})
    _, state = turnaround(state)
    assert [berth.strikes for berth in state.berths.values()] == [0, 0, 1, 2]


def test_loot_is_sold_but_never_what_the_player_bought():
    state = with_sheet(
        docked(phase="payday", wallet=500, loot=((2, "ripper"),)), 2, gear=(Item("ripper"), Item("big"))
    )
    _, state = turnaround(state)
    assert [item.key for item in state.crew[2].gear] == ["big"]


def test_strange_tech_clears_the_largest_debt():
    _, state = turnaround(with_sheet(docked((10, 20, 210, 30)), 1, gear=(Item("strange-tech"),)))
    assert state.seated == [3]


def test_the_mecha_is_made_fit_for_launch_without_costing_a_seat():
    state = at_launch((0, 0, 50, 50), hour=60 * 24, named_payer=1, mecha=Mecha(structure=Wear(4)))
    _, state = turnaround(state)
    assert not any(launch_needs(state))


@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_campaign_ends_in_time(seed):
    end = played(seed)[-1].state
    assert end.ending and end.turnaround <= 12 and (end.turnaround >= 7 or not end.is_won)


def test_each_habit_is_kept_to():
    def jobs(habit):
        postings = [engagement.posting for engagement in played(1, habit)[-1].state.engagements]
        return {posting.contract.objective for posting in postings if isinstance(posting, BoardingPosting)}

    assert jobs("vault-only") == {"vault"}
    # An incident can mend the mecha, whatever the habit.
    chores = [step for step in played(1, "never-repair") if not isinstance(step.action, Answer)]
    events = [event for step in chores for event in step.events]
    assert any(isinstance(event, ev.Worn) for event in events)
    assert not any(isinstance(event, ev.Queued | ev.Finished) for event in events)


def test_the_bad_habits_aboard_are_kept_to():
    signed = decide(docked((90, 90, 200, 90)), Take(docked().board[1].key), Seeded("sign")).state
    walked, abandoned = (play_contract(signed, habit)[-1].state for habit in ("walk-out", "sacrifice"))
    assert (walked.round, walked.success) == (1, False)
    assert abandoned.figures["3"].exit != "extracted"


def test_a_thrown_match_is_lost_and_earns_nothing():
    state = at_launch((0, 0, 200, 200), wallet=100)
    (take,) = next_actions(state, "throw")
    signed = decide(state, take, Seeded("sign")).state
    end = decide(signed, Settle(), Seeded("settle"), play_contract(signed, "throw")).state
    assert (str(take), end.engagements[-1].won, end.xp) == ("take match", False, 0)
    assert end.wallet - end.bill < state.wallet


def situations():
    """Early and late, calm and frayed, sound and wrecked, for a member who is near a seat or far from one."""
    for day, stress, strikes, hp, debt, mecha in product(
        (0, 58), (0, 8), (0, 2), (1, 9), (80, 300), (0, 2, 3)
    ):
        state = with_sheet(docked((debt, 100, 150, 200), phase="incident", hour=24 * day), 1, hp=min(hp, 5))
        for who in state.crew:
            state = with_sheet(state, who, stress=stress)
        berths = {**state.berths, 1: replace(state.berths[1], strikes=strikes)}
        worn = replace(state.mecha, structure=Wear(mecha), strain=Wear(mecha))
        state = replace(state, berths=berths, mecha=worn, cores=("vault",) * bool(day and strikes))
        state = replace(state, stores=dict.fromkeys(state.stores, 2 * strikes + mecha))
        yield replace(state, subject=1 + (hp > 5), board=(replace(state.board[0], has_core=not day),))


def test_no_incident_has_an_answer_that_is_always_right():
    states = list(situations())
    advised = {
        key: {best_answer(replace(state, past_incidents=(key,))) for state in states}
        for key in states[0].box.incidents
    }
    assert [key for key, answers in advised.items() if len(answers) == 1] == []


def test_the_steward_pays_to_lift_a_strike_and_never_takes_a_third():
    def answer(key):
        state = docked(phase="incident", past_incidents=(key,), subject=1)
        state = replace(state, berths={**state.berths, 1: replace(state.berths[1], strikes=2)})
        return next_actions(state)[0].chosen(state)

    assert (answer("trial").strikes, answer("inquiry").strikes) == (-1, 0)


def test_wounds_wait_for_a_boarding():
    done, state = turnaround(with_sheet(docked(wallet=500), 1, hp=1))
    assert done == [] and isinstance(posting_taken(state), MatchPosting)


@pytest.mark.parametrize(("debt", "cores", "is_used"), [(40, 0, False), (200, 0, True), (40, 3, True)])
def test_strange_tech_is_not_spent_on_a_small_debt_while_liens_are_to_come(debt, cores, is_used):
    state = (at_launch if cores else docked)((debt, 10, 10, 10))
    done, _ = turnaround(with_sheet(state, 2, gear=(Item("strange-tech"),)))
    assert ("surrender 1" in done) == is_used


@pytest.mark.parametrize(("days", "verb"), [(2, "wait"), (6, "take")])
def test_it_boards_rather_than_wait_away_the_time_for_a_contract(days, verb):
    state = docked(bench=(Work("strain", None, 24 * days, succeeds=True),), engagements=past(1))
    assert next_actions(state)[0].verb == verb


@pytest.mark.parametrize(("grade", "wallet", "is_mended"), [(2, 0, False), (2, 200, True), (3, 0, True)])
def test_only_a_repair_that_launch_needs_may_cost_a_seat(grade, wallet, is_mended):
    state = at_launch((0, 0, 0, 0))
    worn, empty = replace(state.mecha, structure=Wear(grade)), dict.fromkeys(state.stores, 0)
    done, _ = turnaround(replace(state, mecha=worn, stores=empty, wallet=wallet, hour=24 * 60))
    assert any(chore.startswith("repair structure") for chore in done) == is_mended
