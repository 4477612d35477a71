"""What holds in every game, with the built-in cards and with generated ones."""

from collections import Counter
from itertools import pairwise
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables import box, random_game
from tui_salvage.ai.training.variety import invented_box
from tui_salvage.assets import builtin_components
from tui_salvage.engine import (
    Close,
    Components,
    Event,
    IllegalActionError,
    Install,
    Load,
    Move,
    Press,
    Retreat,
    Scripted,
    decide,
    fold,
    legal_actions,
    parse_action,
    unbox,
)
from tui_salvage.engine.components import Chassis, Mob, Mod, Toll
from tui_salvage.engine.foresight import outcomes
from tui_salvage.engine.position import from_position, to_position
from tui_salvage.saves.match import audit

small = st.integers(-3, 3)
mods = st.builds(
    Mod,
    **dict.fromkeys(("points", "power", "fuel", "hp", "vs_mob", "attack", "defend"), small),
    **dict.fromkeys(("reroll_up_to", "extra_die"), st.integers(0, 5)),
    **dict.fromkeys(("rethrow", "keep_die", "cradle"), st.booleans()),
)
effects = st.none() | st.builds(Toll, fuel=small, hp=small)
mobs = st.builds(
    Mob,
    rank=st.sampled_from(["weak", "medium", "strong"]),
    threat=st.integers(1, 12),
    on_engage=effects,
    on_miss=st.none() | st.builds(Toll, fuel=small, hp=st.integers(-3, 0)),
    on_win=effects,
)


def deck(cards, most):
    return st.lists(cards, max_size=most).map(lambda drawn: {f"card-{n}": c for n, c in enumerate(drawn)})


generated = st.builds(
    Components,
    rounds=st.sampled_from([40, 24, 1]),
    base_track=st.integers(1, 3),
    power_points=st.integers(0, 3),
    coin_any_time=st.booleans(),
    chips_return=st.booleans(),
    start=st.builds(
        Chassis, fuel=st.sampled_from([6, 12, 3, 1]), hp=st.integers(1, 6), strength=st.integers(0, 4)
    ),
    mods=deck(mods, 16),
    mobs=deck(mobs, 6),
)
# The long game is there to fill the mod slots and use up the deck.
boxes = st.sampled_from([box(), box(rounds=99), builtin_components("rich")])
invented = st.builds(invented_box, st.builds(Random, st.integers()), boxes)
games = st.builds(random_game, st.integers(0, 10**6), generated | boxes | invented)
in_many_games = settings(max_examples=60)

ACTIONS = [
    *map(Move, ("W", "G1", "Y3", "B4")),
    *map(Load, ((), (6,), (8,), (6, 6), (8, 4), (4, 6, 8))),
    *(Retreat(), Close(), Press(), Install("twin-feed"), Install("card-0", "card-1")),
]


def pieces(state):
    nodes, are_chips_kept = state.nodes.values(), not state.components.chips_return
    return [
        Counter(state.supply + sum((m.dice + m.haul_dice for m in state.mechs), ()))
        + Counter(die for here in nodes for die in here.dice),
        Counter(state.chips + sum((m.scrap * are_chips_kept + m.haul_scrap for m in state.mechs), ()))
        + Counter(chip for here in nodes for chip in here.scrap),
        Counter(state.site_cells + state.mechs[0].cells + state.mechs[1].cells),
        Counter([*state.piles, *(here.mob for here in nodes if here.mob)]),
    ]


def mods_in_play(state):
    return Counter(state.unseen + state.under + state.offer + state.mechs[0].mods + state.mechs[1].mods)


@in_many_games
@given(games)
def test_no_die_chip_cell_mob_or_card_is_made_or_lost(steps):
    dealt = steps[0].state
    boxed, cards = pieces(unbox(dealt.box_in_play)), mods_in_play(dealt)
    for step in steps:
        cards -= Counter([getattr(step.action, "over", None)])
        assert (pieces(step.state), mods_in_play(step.state)) == (boxed, cards)


@in_many_games
@given(games)
def test_every_game_ends_within_its_rounds_and_every_track_stays_in_range(steps):
    components = steps[0].state.components
    for before, after in pairwise(step.state for step in steps):
        assert before.draft or (before.round, before.turn) <= (after.round, after.turn) <= (
            components.rounds,
            1,
        )
        for mech in after.mechs:
            assert 0 <= mech.fuel <= mech.rig.max_fuel
            assert 0 < mech.hp <= mech.rig.max_hp
            assert len(mech.mods) <= components.mod_slots
    assert legal_actions(steps[-1].state) == ()


@in_many_games
@given(games)
def test_replay_equals_play(steps):
    state = unbox(steps[0].state.components)
    for step in steps:
        state = fold(state, msgspec.msgpack.decode(msgspec.msgpack.encode(step.events), type=list[Event]))
        assert state == step.state
    audit(steps)


@in_many_games
@given(games)
def test_positions_and_notation_read_back(steps):
    for step in steps[1::3]:
        assert from_position(to_position(step.state), step.state.components) == step.state
        assert parse_action(str(step.action)) == step.action


@in_many_games
@given(games)
def test_an_illegal_action_changes_nothing_and_uses_no_luck(steps):
    for state in (step.state for step in steps[::5]):
        before, luck = to_position(state), Scripted([1])
        for action in set(ACTIONS) - set(legal_actions(state)):
            with pytest.raises(IllegalActionError):
                decide(state, action, luck)
        assert (to_position(state), len(luck.left)) == (before, 1)


@in_many_games
@given(games)
def test_the_odds_of_the_outcomes_sum_to_1(steps):
    for before, step in pairwise(steps):
        odds = [outcome.odds for outcome in outcomes(before.state, step.action)]
        assert min(odds) > 0
        assert abs(sum(odds) - 1) < 1e-12
