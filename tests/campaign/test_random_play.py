import random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.campaign.account import Account
from tests.campaign.docks import ALL_CORES, MUSTER, assert_sound, dock
from tests.campaign.flailing import SHORT, any_action, any_move
from tui_salvage import engine
from tui_salvage.boarding import rules as boarding
from tui_salvage.campaign.actions import flow
from tui_salvage.campaign.actions.crew import Hire
from tui_salvage.campaign.actions.debts import PayMinimums
from tui_salvage.campaign.actions.incidents import Answer
from tui_salvage.campaign.contracts import set_up_job, set_up_match
from tui_salvage.campaign.mecha import Fault, Wear
from tui_salvage.campaign.notation import KINDS, parse_action
from tui_salvage.campaign.rules import decide, is_played_out
from tui_salvage.campaign.state import MatchPosting
from tui_salvage.core.chance import Seeded
from tui_salvage.core.step import fold

STARTS = [
    MUSTER,
    dock(
        wallet=400,
        xp=25,
        spares=("shields",),
        m1={"gear": ["strange-tech", "m52b"], "hp": 1, "stress": 3},
        m2={"injuries": ("weak", "phage"), "hp": 2},
        m3={"unloaded": True},
        m4={"unloaded": True},
        mecha={
            "structure": Wear(3),
            "strain": Wear(1),
            "offline": {"shields": 1, "weapons": 1},
            "shelved": ("ram-prow", "siege-rack"),
            "faults": {"twin-feed": Fault(4), "long-haul-core": Fault(10), "ram-prow": Fault(8)},
        },
    ),
    dock(contracts=7, day=42, cores=ALL_CORES, debts=[0, 0, 0, 60], wallet=150),
    dock(debts=[190, 0, 0, 20], m1={"hp": 1, "strikes": 2}, m3={"hp": 1, "injuries": ("anxiety",)}),
]


def contract(state, chance):
    is_match = isinstance(state.engagements[-1].posting, MatchPosting)
    steps, manner = [set_up_match(state, 1) if is_match else set_up_job(state)], chance.randrange(6)
    while not is_played_out(steps) and not (is_match and chance.random() < 0.02):
        now, dice = steps[-1].state, Seeded(str(chance.random()))
        steps.append((engine if is_match else boarding).decide(now, any_move(now, manner, chance), dice))
    return steps


def campaign(start, seed):
    """Each step, with the state before it and the contract that it settles."""
    state, chance = replace(STARTS[start], box=SHORT), random.Random(seed)
    while not state.ending:
        played = contract(state, chance) if state.phase == "contract" else ()
        if played:
            action = flow.Settle() if is_played_out(played) else flow.Concede()
        else:
            action = any_action(state, chance)
        step = decide(state, action, Seeded(str(chance.random())), played)
        yield state, step, played
        state = step.state


def reaches_a_contract(state):
    """By nothing but what the rules demand, none of which needs credit."""
    ways = [
        flow.Begin(),
        Answer(1),
        PayMinimums(),
        *(Hire(w, "clo") for w in state.berths),
    ]
    for _ in range(12):
        if state.ending or state.phase == "contract" or not flow.Take(state.board[1].key).objection(state):
            return True
        if allowed := [action for action in ways if not action.objection(state)]:
            state = decide(state, allowed[0], Seeded("way on")).state
    return False


def check(start, seed):
    account, kinds = Account(STARTS[start]), set()
    for before, step, played in campaign(start, seed):
        state = step.state
        kinds.add(type(step.action))
        account.enter(before, step, played)
        debts = {who: berth.sheet.debt for who, berth in state.berths.items()}
        assert (state.wallet, debts, state.stores) == (account.wallet, account.debts, account.stores), (
            step.action
        )
        assert min(state.wallet, state.xp, *debts.values(), *state.stores.values()) >= 0
        if step.action.price(before):
            who = step.action.debtor(before)
            assert debts[who] <= max(before.cap(who), before.berths[who].sheet.debt)
        assert parse_action(str(step.action)) == step.action
        assert fold(before, step.events) == state
        assert_sound(state)
        assert reaches_a_contract(state), step.action
    assert state.turnaround <= 12
    return kinds


@settings(max_examples=12)
@given(st.sampled_from(range(len(STARTS))), st.integers(0, 2**32))
def test_the_books_balance_and_there_is_always_a_way_on(start, seed):
    check(start, seed)


def test_random_play_reaches_every_kind_of_action():
    reached = set().union(*(check(start, seed) for start in (0, 1) for seed in range(4)))
    assert reached == set(KINDS) - {flow.GiveUp}
