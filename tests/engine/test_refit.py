from pathlib import Path

import pytest
from msgspec import to_builtins

from tests.engine.support import every
from tests.tables import box, random_game
from tui_salvage.engine import decide, fold, game_dice, legal_actions, players_luck, set_up, unbox
from tui_salvage.engine import events as ev
from tui_salvage.engine.components import Refit
from tui_salvage.saves.match import read_match

BATTERED = Refit(fuel=-3, hp=-3, least_fuel=4, least_hp=2, mods=("ram-prow", "hull-patch"), draws=1)


def refitted_game(seed, *refits):
    steps = [set_up(box(), game_dice(seed, 0), refits)]
    while not (state := steps[-1].state).result:
        action = players_luck(seed, len(steps)).pick(legal_actions(state))
        steps.append(decide(state, action, game_dice(seed, len(steps))))
    return steps


def start(refit):
    return set_up(box(), game_dice(1, 0), (Refit(), refit)).state


@pytest.mark.parametrize("seed", range(3))
def test_an_empty_refit_is_the_classic_match(seed):
    assert refitted_game(seed, Refit(), Refit()) == random_game(seed)


def test_an_empty_refit_replays_a_match_that_was_saved_before_there_were_refits():
    saved = read_match(Path(__file__).parents[1] / "samples" / "format-1-match.salvage")
    header = saved.header
    steps = [set_up(header.components, game_dice(header.seed, 0), (Refit(), Refit()))]
    for step in saved.steps[1:]:
        steps.append(decide(steps[-1].state, step.action, game_dice(header.seed, len(steps))))
    assert steps == saved.steps
    assert not any("refit" in to_builtins(event) for event in random_game(0)[0].events)


def test_a_refit_changes_its_own_seat_alone():
    stock, mech = start(Refit(fuel=-1, hp=1, power=1, strength=-1, base_damage=1)).mechs
    assert stock == start(Refit()).mechs[0]
    assert (mech.fuel, mech.hp, mech.rig.strength, mech.base_damage) == (5, 5, 1, 1)
    assert mech.rig.power == stock.rig.power + 1


def test_floors_come_after_mods():
    rig = (
        start(Refit(hp=-3, fuel=-4, power=-9, least_hp=2, least_fuel=4, mods=("long-haul-core",)))
        .mechs[1]
        .rig
    )
    assert (rig.max_hp, rig.max_fuel, rig.power) == (2, 5, 1)


@pytest.mark.parametrize("seed", range(3))
def test_a_refit_holds_for_the_whole_match(seed):
    steps = refitted_game(seed, BATTERED, Refit())
    assert steps[0].state.mechs[0].mods == ("hull-patch", "ram-prow")
    cards = box().mods
    for step in steps:
        mech = step.state.mechs[0]
        assert mech.rig.max_hp == max(2, 1 + sum(cards[key].hp for key in mech.mods))
        assert mech.rig.max_fuel == max(4, 3 + sum(cards[key].fuel for key in mech.mods))
        assert not set(step.state.offer) & set(BATTERED.mods)
    assert fold(unbox(box()), (event for step in steps for event in step.events)) == steps[-1].state


def test_a_short_draw_offers_one_mod():
    steps = [step for seed in range(6) for step in refitted_game(seed, BATTERED, Refit())]
    draws = {(drew.seat, len(drew.unseen + drew.under)) for step in steps for drew in every(step, ev.Drew)}
    assert draws == {(0, 1), (1, 2)}
