from threading import Event

import numpy as np
import pytest
from msgspec.structs import replace

from tests.tables import box, random_game, table
from tui_salvage.ai.features import features
from tui_salvage.ai.levels import player_for
from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import search
from tui_salvage.engine import Install, Seeded, legal_actions
from tui_salvage.engine.components import Mod
from tui_salvage.saves.match.game import Match
from tui_salvage.session.match import Session

searchers = pytest.mark.parametrize("level", ["veteran", "ace"])


class Counting:
    def __init__(self, on_judge=lambda: None):
        self.judged, self.on_judge = 0, on_judge

    def judge(self, states):
        self.judged += len(states)
        self.on_judge()
        return shipped().judge(states)


def opening():
    return random_game(1)[0].state


def test_search_is_bounded_by_work_and_repeats():
    counts, answers = [], []
    for work in (100, 400, 400):
        network = Counting()
        answers.append(search(network, opening(), work, Seeded("a"), to_the_end=True))
        counts.append(network.judged)
    assert 100 <= counts[0] < 400 <= counts[1] < 700
    assert answers[1] == answers[2]


def test_a_cancelled_search_stops_at_once_with_a_legal_answer():
    stop = Event()
    network = Counting(on_judge=stop.set)
    ranking = search(network, opening(), 10**9, Seeded("a"), stop)
    assert network.judged == len(ranking) == len(legal_actions(opening()))


def test_a_clash_for_the_game_is_valued_at_its_exact_odds():
    west = {"at": "E", "dice": [6], "base_damage": 0}
    east = {"dice": [4], "base_damage": 1, "scrap": ["resin"]}
    state = table(west, east, round=24, phase="attack", came_from="Y5")
    best = search(shipped(), state, 500, Seeded("a"))[0]
    assert (str(best.action), best.odds) == ("load d6", pytest.approx(14 / 24, abs=0.02))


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
    assert np.allclose(features(states), alone)


def test_swapping_the_outer_lanes_changes_nothing():
    def lanes(top, bottom, cell):
        nodes = {f"{top}2": {"mob": "hull-crab", "dice": [20]}, f"{bottom}4": {"scrap": ["wood"]}}
        return table({"at": f"{top}1", "cells": [cell]}, {"at": f"{bottom}5"}, nodes)

    assert np.allclose(features([lanes("G", "B", "green")]), features([lanes("B", "G", "blue")]))
