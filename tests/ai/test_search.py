import gc
from threading import Event

import numpy as np
import pytest
from msgspec.structs import replace

from tests.tables import box, random_game, table
from tui_salvage.ai.features import LARGEST_INPUT, features
from tui_salvage.ai.levels import LEVELS, player_for
from tui_salvage.ai.network import current_network
from tui_salvage.ai.search import search
from tui_salvage.engine import Install, Seeded, legal_actions
from tui_salvage.engine.components import Mod
from tui_salvage.engine.foresight import outcomes, possible_draws
from tui_salvage.saves.match import Match
from tui_salvage.session.match import Session

searchers = pytest.mark.parametrize("level", ["veteran", "ace"])


class Counting:
    def __init__(self, on_evaluate=lambda: None):
        self.evaluated, self.states, self.on_evaluate = 0, [], on_evaluate

    def evaluate(self, states, encoder):
        self.evaluated += len(states)
        self.states += states
        self.on_evaluate()
        return current_network().evaluate(states, encoder)


def opening():
    return random_game(1)[0].state


def test_search_is_bounded_by_work_and_repeats():
    counts, answers = [], []
    for budget in (1000, 4000, 4000):
        network = Counting()
        answers.append(search(network, opening(), budget, "a", every=True))
        counts.append(network.evaluated)
    assert counts[0] < min(1200, counts[1]) and counts[1] < 4800
    assert answers[1] == answers[2]


def test_patience_keeps_a_search_going_when_the_choice_looks_clear():
    state = table({"at": "G1", "scrap": ["metal", "metal", "resin"], "dice": [20]}, round=18)
    hasty, patient = Counting(), Counting()
    search(hasty, state, 2000, "a")
    search(patient, state, 2000, "a", patience=10**6)
    assert hasty.evaluated < 1500 < patient.evaluated < 2400


def test_ace_is_more_patient_near_the_count(monkeypatch):
    asked = []

    def noting(*given, patience, **named):
        asked.append(patience)
        return search(current_network(), given[1], 0, "a")

    monkeypatch.setattr("tui_salvage.ai.rival.search", noting)
    for number in (1, 12, 18, 24):
        player_for("ace")(table(round=number), Seeded("a"))
    first, last = LEVELS["ace"].patience
    assert (first, last) == (asked[0], asked[-1])
    assert first < asked[1] < last / 10 < asked[2]


def test_a_search_leaves_no_garbage_and_the_collector_on():
    search(current_network(), opening(), 500, "a")
    gc.collect()
    search(current_network(), opening(), 500, "a")
    assert gc.isenabled() and gc.collect() == 0


def test_a_cancelled_search_stops_at_once_with_a_legal_answer():
    stop = Event()
    network = Counting(on_evaluate=stop.set)
    ranking = search(network, opening(), 10**9, "a", stop)
    assert network.evaluated == len(ranking) == len(legal_actions(opening()))


def test_a_clash_for_the_game_is_valued_at_its_exact_odds():
    west = {"at": "E", "dice": [6], "base_damage": 0}
    east = {"dice": [4], "base_damage": 1, "scrap": ["resin"]}
    state = table(west, east, round=24, phase="attack", came_from="Y5")
    best = search(current_network(), state, 500, "a")[0]
    assert (str(best.action), best.odds) == ("load d6", pytest.approx(14 / 24, abs=0.02))


def solved(state):
    """The first player's chance, by trying every action, outcome and draw."""
    if state.result:
        return float(state.result.winner == 0)
    draws = possible_draws(state, 1000) if state.phase == "install" else [state]
    best = min if state.actor else max
    return sum(best(solved_after(draw, action) for action in legal_actions(draw)) for draw in draws) / len(
        draws
    )


def solved_after(state, action):
    return sum(chance * solved(step.state) for chance, step in outcomes(state, action, Seeded("a")))


@pytest.mark.parametrize(("at", "scrap"), [("Y2", []), ("B2", ["metal"])])
def test_the_last_two_rounds_are_solved_exactly(at, scrap):
    west = {"at": "G1", "dice": [6], "haul_scrap": ["resin"], "cells": ["blue"]}
    east = {"at": at, "dice": [8], "scrap": ["resin", *scrap], "haul_scrap": ["acrylic"]}
    nodes = {"G2": {"mob": "scrap-hound", "wounds": 1, "scrap": ["chipboard"]}}
    state = table(west, east, nodes, round=23, unseen=["drop-tank", "wing-drone", "ram-prow", "twin-feed"])
    found = {
        verdict.action: verdict.odds for verdict in search(current_network(), state, 10**5, "a", every=True)
    }
    assert found == pytest.approx({action: solved_after(state, action) for action in legal_actions(state)})
    assert any(0 < odds < 1 for odds in found.values())


def test_a_position_that_two_lines_come_to_is_judged_once():
    network = Counting()
    west = {"at": "G2", "dice": [4, 6, 12]}
    search(
        network,
        table(west, nodes={"G2": {"mob": "scrap-hound"}}, phase="fight", came_from="G1"),
        0,
        "a",
        every=True,
    )
    assert sum(state.contents("G2").wounds for state in network.states) == 1


def test_every_sum_in_the_first_layer_is_exact_in_any_order():
    inputs = features([step.state for step in random_game(1)[:-1]])
    extremes = np.where(
        current_network()._layers_on_grid[0][:-1].T > 0, LARGEST_INPUT, -LARGEST_INPUT + 2**-7
    )
    for rows in (inputs, extremes.astype(np.float32)):
        weights = current_network()._layers_on_grid[0][:-1]
        assert np.array_equal(rows @ weights, rows.astype(np.float64) @ weights.astype(np.float64))


def test_the_choice_is_the_same_whatever_the_dice_to_come():
    """Ace alone, because another seed gives the other levels other slips."""
    steps = random_game(2)
    due = [n for n, step in enumerate(steps) if step.state.actor == 1 and step.state.phase != "install"][:6]
    for number in due:
        choices = set()
        for seed in (1, 2, 3):
            with Session.new(("human", "ace"), seed) as other_dice:
                match = Match(other_dice.header, steps)
            with Session.branch(match, number) as session:
                choices.add(session.think())
        assert len(choices) == 1


@searchers
@pytest.mark.parametrize(
    ("good", "poor"),
    [(Mod(points=6, hp=1), Mod(points=1, hp=1)), (Mod(points=2, vs_mob=3, power=1), Mod(points=2, fuel=-3))],
)
def test_cards_that_it_has_never_seen_are_judged_by_their_effects(level, good, poor):
    for names in (("a", "b"), ("b", "a")):
        mods = box().mods | dict(zip(names, (good, poor), strict=True))
        state = table(
            {"dice": [6]}, {"dice": [8]}, components=box(mods=mods), phase="install", offer=names, round=16
        )
        assert player_for(level)(state, Seeded("a")) == Install(names[0])


def test_a_position_reads_the_same_alone_and_among_others():
    states = [step.state for seed in (1, 2) for step in random_game(seed)[:-1]]
    states += [replace(state, components=box(rounds=30)) for state in states[:20]]
    alone = np.concatenate([features([state]) for state in states])
    assert np.array_equal(features(states), alone)


def test_swapping_the_outer_lanes_changes_nothing():
    def lanes(top, bottom, cell):
        nodes = {f"{top}2": {"mob": "hull-crab", "dice": [20]}, f"{bottom}4": {"scrap": ["wood"]}}
        return table({"at": f"{top}1", "cells": [cell]}, {"at": f"{bottom}5"}, nodes)

    assert np.allclose(features([lanes("G", "B", "green")]), features([lanes("B", "G", "blue")]))
