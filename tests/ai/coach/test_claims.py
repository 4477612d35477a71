"""Every claim is worked out again from the positions in the lines, without the coach's reading of them."""

import re
from itertools import pairwise
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.tables import random_game, table
from tui_salvage.ai.coach.analysis import Analysis
from tui_salvage.ai.coach.contrast import Gamble, Race, Reason, Threat, theme_of
from tui_salvage.ai.coach.deeds import Deed
from tui_salvage.ai.coach.goals import GoalRoute
from tui_salvage.ai.coach.ranking import SAMPLE, rank
from tui_salvage.ai.coach.review import Comment
from tui_salvage.ai.search import Evaluation
from tui_salvage.assets import FORMATS, builtin_components
from tui_salvage.engine import Close, Install, Move, Press, Seeded, legal_actions, parse_action
from tui_salvage.engine.board import CAMPS, NEIGHBOURS, SITES
from tui_salvage.engine.foresight import outcomes
from tui_salvage.words.match.coaching import criticism, tell_line
from tui_salvage.words.match.names import puzzle_cast
from tui_salvage.words.match.reasons import reason


def turn_of(state):
    return 2 * state.round + state.turn


def does(deed, before, after):
    """Whether the two positions bear a deed out."""
    act, seat, what = deed
    _, now, rival_was, rival_now = (
        state.mechs[side] for side in (seat, 1 - seat) for state in (before, after)
    )
    match act:
        case "attack":
            return (before.phase, before.turn) == ("defend", seat)
        case "raid":
            return rival_now.base_damage > rival_was.base_damage
        case "cell":
            return SITES[what] in before.site_cells and SITES[what] in now.cells
    raise AssertionError(f"no check for {act}")


def check_way(state, way):
    """A way's moves join up, and reach its goal in its round."""
    at, moves = state.mover.at, 0
    for action in map(parse_action, way.actions):
        if isinstance(action, Move):
            assert action.to in NEIGHBOURS[at]
            at, moves = action.to, moves + 1
        is_over = action == Close() or at == CAMPS[1 - state.turn]
        last, at = at, CAMPS[state.turn] if is_over else at
    assert (last, way.round) == (way.goal, state.round + moves - (state.phase == "move"))
    assert 0 < way.odds <= 1 + 1e-9


def check_lines(state, action, lines):
    assert sum(line.chance for line in lines) == pytest.approx(1)
    for line in lines:
        assert (line.steps[0].state, line.steps[1].action) == (state, action)
        chances = [
            sum(end.odds for end in outcomes(before.state, step.action, Seeded(SAMPLE)) if end.step == step)
            for before, step in pairwise(line.steps)
        ]
        assert prod(chances) == pytest.approx(line.chance)


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.sampled_from(list(FORMATS)), st.floats(0, 1, exclude_max=True))
def test_every_cause_is_play_that_the_rules_allow_and_is_named(seed, format, when):
    states = [
        step.state
        for step in random_game(seed, builtin_components(format))[:50]
        if len(legal_actions(step.state)) > 1
    ]
    state = states[(seed + int(when * len(states))) % len(states)]
    analysis = Analysis(state, rank(state, budget=60))
    found = analysis.contrast(analysis.ranking[-1].action)
    said = " ".join(reason(found, puzzle_cast(state.actor)))
    for verdict, line in zip((found.better, found.worse), found.examples(), strict=True):
        last_round = min(state.components.rounds, state.round + 3)
        check_lines(state, verdict.action, analysis.forecast(verdict.action, last_round))
        assert line.steps[1].action == verdict.action
    cause = found.reason.cause
    if isinstance(cause, Threat):
        steps = found.examples()[cause.side].steps
        assert does(cause.deed, steps[cause.at - 1].state, steps[cause.at].state)
    for race in (one for one in (cause, found.reason.gains[0]) if isinstance(one, Race)):
        ways = [(found.better, race.better), (found.worse, race.worse if race is cause else None)]
        for verdict, way in ways:
            if way and state.phase != "fight":
                assert way.actions[0] == str(verdict.action)
                check_way(state, way)
                is_left_out = "can win the count" in said or (way is race.worse and ", but " in said)
                assert is_left_out or all(move[5:] in said for move in way.actions if "move" in move)
    assert all(tell_line(line, puzzle_cast(0)) for line in found.examples())


def why(state, better, worse):
    found = Analysis(state, rank(state, budget=500)).between(parse_action(better), parse_action(worse))
    return theme_of(found), " ".join(reason(found, puzzle_cast(state.actor)))


def test_a_reason_names_the_win_that_a_move_allows():
    state = table({"at": "Y2", "mods": ["cell-cradle"]}, {"at": "Y4", "cells": ["green", "blue"]})
    theme, said = why(state, "move Y3", "move Y1")
    assert said.startswith("Moving to Y3 takes the yellow cell now. That is the last cell that Rival needs.")
    assert said.endswith("; Rival can be there first.")
    assert theme == "race-for-a-cell"


def test_a_reason_names_the_raid_that_guarding_prevents():
    state = table({"at": "G1", "dice": [20], "base_damage": 1}, {"at": "B1"}, round=10)
    theme, said = why(state, "move W", "move G2")
    assert said.startswith("Moving to G2 lets Rival raid your base, which wins the game.")
    assert theme == "guarding-the-base"


def test_a_die_is_the_cause_before_more_points_of_scrap_and_the_reason_says_what_it_is_for():
    nodes = {"G1": {"dice": [20]}, "B1": {"scrap": ["metal"]}}
    said = why(table({"dice": [6]}, {"at": "Y2", "dice": [8]}, nodes), "move G1", "move B1")[1]
    assert said.startswith("Moving to G1 takes the d20 now.")
    assert "With the d20, an attack on Rival wins 91% of the time; without it, 31%." in said


def test_a_line_that_rests_on_later_play_names_it():
    state = table({"dice": [6]}, {"dice": [8]}, {"G1": {"mob": "reactor-wyrm"}})
    assert (
        "Fought to the end, it costs a die >99% of the time and ends in a collapse 97%"
        in why(state, "move Y1", "move G1")[1]
    )


def test_a_certain_hit_is_never_said_to_risk_or_spare_a_die():
    west = {"at": "G2", "dice": [4, 20]}
    state = table(west, {"at": "G4"}, {"G2": {"mob": "wire-rat"}}, phase="fight", came_from="G1")
    assert (
        why(state, "load d4", "load d20")[1]
        == "There is little to choose between loading d4 and loading d20."
    )


def test_a_mod_is_explained_by_how_it_differs_from_the_other():
    rival = {"mods": ["ram-prow"]}
    state = table({}, rival, phase="install", offer=["drop-tank", "wing-drone"], round=24)
    assert (
        "Drop Tank scores 5 points more than Wing Drone"
        in why(state, "install drop-tank", "install wing-drone")[1]
    )


def test_loot_is_no_reason_against_a_move_that_takes_more_as_soon():
    nodes = {"B1": {"scrap": ["chipboard"]}, "G1": {"scrap": ["wood"]}, "B2": {"scrap": ["metal", "metal"]}}
    said = why(table(nodes=nodes), "move B1", "move G1")[1]
    assert "B1-B2" in said
    assert "2 scrap" not in said


def test_with_a_big_lead_the_risk_comes_before_the_loot():
    west = {"at": "Y4", "dice": [10, 20], "cells": ["blue"], "scrap": ["metal"] * 2 + ["resin"] * 2}
    east = {"at": "G4", "dice": [8], "cells": ["green", "yellow"]}
    state = table(west, east, {"B4": {"scrap": ["acrylic", "acrylic"]}}, round=21)
    said = why(state, "move B4", "move G4")[1]
    assert said.startswith("Moving to G4 attacks Rival at G4")
    assert "of the time. If you should lose, the price is the game." in said


def test_a_mods_odds_name_the_die_that_they_count_on():
    nodes = {"G2": {"mob": "hull-crab"}}
    state = table({"dice": [6]}, nodes=nodes, phase="install", offer=["long-haul-core", "drop-tank"])
    said = why(state, "install long-haul-core", "install drop-tank")[1]
    assert said.startswith("After rearming a d4, Long Haul Core beats the Hull Crab")


@pytest.mark.parametrize(
    ("to", "cost", "told"),
    [
        ("G1", 0, "Nothing is better."),
        ("B1", 0.01, "Nothing is clearly better."),
        ("B1", 0.03, "A little better is move G1, 60%."),
    ],
)
def test_the_review_gives_no_advice_on_a_gap_that_may_be_noise(to, cost, told):
    played, best = Evaluation(Move(to), 0.6 - cost, 0, None), Evaluation(Move("G1"), 0.6, 0, None)
    assert criticism(Comment(0, table(), played, best, cost, None, None), puzzle_cast(0))[0].endswith(told)


def test_the_coach_looks_further_ahead_only_when_the_near_future_explains_too_little(monkeypatch):
    state, last_rounds = table(), []
    analysis = Analysis(
        state,
        [
            Evaluation(one.action, odds, odds, one.plan)
            for one, odds in zip(rank(state, budget=0), (0.9, 0.1), strict=False)
        ],
    )

    def find_cause(state, better, worse, forecasts, prices):
        last_rounds.append(max(line.end.round for line in forecasts[0]))
        return answers.pop()

    monkeypatch.setattr("tui_salvage.ai.coach.analysis.find_cause", find_cause)
    for answers in ([Reason((), "near")], [Reason((), "far"), Reason(())]):
        expected = answers[0]
        assert analysis.contrast(analysis.best.action).reason == expected
    assert last_rounds[0] == last_rounds[1] == last_rounds[2] - 2


def test_in_the_last_round_a_reason_gives_the_final_scores():
    east = {"at": "Y4", "haul_scrap": ["metal", "metal", "acrylic"]}
    said = why(table({"scrap": ["resin", "resin"]}, east, round=24, turn=1), "move Y3", "move G4")[1]
    assert re.fullmatch(
        r"Moving to Y3.* can win the count, \d+ to 13; moving to G4 can lose it, 1 to 13\.", said
    )


def test_a_close_names_the_cell_that_it_takes_on_the_way():
    state = table({"at": "B2", "haul_dice": [20], "fuel": 2}, {"at": "Y4"})
    assert "Moving to B3 takes the blue cell" in why(state, "move B3", "move B1")[1]


def test_an_unsure_gain_names_the_mob_in_its_way():
    state = table({"dice": [6]}, {"at": "Y2", "dice": [8]}, {"G1": {"mob": "tanker-drone", "dice": [20]}})
    assert "past the Tanker Drone (66% to get through)." in why(state, "move G1", "move B1")[1]


def test_a_mod_that_beats_a_mob_says_which_die_that_wins():
    nodes = {"G2": {"mob": "hull-crab", "dice": [20]}}
    state = table({"dice": [6]}, nodes=nodes, phase="install", offer=["long-haul-core", "drop-tank"])
    assert why(state, "install long-haul-core", "install drop-tank")[1].endswith(
        "The Hull Crab guards the d20."
    )


def test_the_stakes_of_a_clash_are_what_the_engine_takes():
    state = table({"at": "Y2", "haul_dice": [10, 12]}, {"at": "Y3", "dice": [8, 20]})
    best, attack = (Analysis(state, rank(state, budget=0)).verdict(Move(to)) for to in ("Y1", "Y3"))
    found = Analysis(state, [best._replace(odds=0.5), attack._replace(odds=0.3)]).contrast(attack.action)
    assert "If you should lose, the price is d10 d12 and a turn" in " ".join(reason(found, puzzle_cast(0)))


def test_a_cell_is_no_cause_if_the_other_lane_has_one_as_near():
    state = table({"dice": [6]}, {"dice": [8]}, {"B2": {"dice": [10]}})
    assert why(state, "move B1", "move G1")[1].startswith("Going B1-B2 takes the d10 next turn.")


def test_pressing_on_with_no_fuel_to_close_is_explained_by_the_collapse():
    state = table({"at": "G3", "fuel": 1, "haul_dice": [20]}, phase="site", site_cells=["blue"])
    said = why(state, "close", "press")[1]
    assert said.endswith("With 1 FUEL and 4 HP, pressing on leads to a collapse before a close.")


def ranked(state, *odds):
    """An analysis in which the legal actions have these odds, in their order."""
    verdicts = {one.action: one for one in rank(state, budget=0)}
    return Analysis(
        state, [verdicts[a]._replace(odds=p) for a, p in zip(legal_actions(state), odds, strict=True)]
    )


def test_the_best_action_is_set_against_the_first_that_is_plainly_worse():
    assert ranked(table(), 0.6, 0.59, 0.5).contrast(Move("G1")).worse.action == Move("B1")


def test_a_haul_is_the_reason_to_close_and_no_small_pickup_after():
    west = {"at": "G3", "fuel": 3, "dice": [6], "haul_dice": [20]}
    state = table(west, {"at": "G5"}, {"B1": {"dice": [4]}}, phase="site", site_cells=["blue"])
    found = ranked(state, 0.7, 0.5).contrast(Close())
    assert (theme_of(found), found.reason.cause.deed.act) == ("when-to-close", "close")
    assert "Closing now banks the d20" in " ".join(reason(found, puzzle_cast(0)))


def test_a_fight_is_no_gamble_beside_one_that_is_as_risky():
    state = table({"dice": [6]}, nodes={"G1": {"mob": "scrap-hound"}, "Y1": {"mob": "fuel-leech"}})
    assert not isinstance(ranked(state, 0.6, 0.5, 0.4).contrast(Move("Y1")).reason.cause, Gamble)


def test_a_choice_of_mods_has_its_own_theme():
    state = table(phase="install", offer=["drop-tank", "wing-drone"])
    assert theme_of(ranked(state, 0.6, 0.5).contrast(legal_actions(state)[1])) == "the-mod"


def test_a_raid_names_the_rival_on_its_route_and_the_score_that_it_would_overturn():
    west = {"at": "Y3", "fuel": 3, "dice": [20]}
    east = {"at": "Y5", "dice": [4], "scrap": ["resin", "resin"]}
    state = table(west, east, phase="site", site_cells=["green", "blue"], round=10)
    way = GoalRoute(("press", "move Y4", "move Y5", "move E"), "E", 13, 1, False)
    found = ranked(state, 0.3, 0.6).between(Press(), Close())
    found = replace(found, reason=Reason(found.reason.paths, Race(Deed("raid", 0), way, None)))
    assert reason(found, puzzle_cast(0))[:2] == [
        "Pressing on and going Y4-Y5-E raids Rival's base in round 13, unless a clash at Y5 stops it.",
        "1 more raid would then win, despite a score of 5 to 14.",
    ]


def test_a_route_to_a_die_names_the_cell_that_lies_on_it():
    state = table({"at": "G2", "dice": [6]}, {"at": "B5", "dice": [8]}, {"G4": {"dice": [20]}})
    assert why(state, "move G3", "move G1")[1].startswith(
        "Going G3-G4 takes the d20 next turn, with the green cell on the way."
    )


def test_a_sure_fight_on_the_last_fuel_is_blamed_on_the_fuel():
    west = {"at": "Y2", "fuel": 1, "dice": [20], "haul_scrap": ["resin"]}
    state = table(west, nodes={"G2": {"mob": "rust-mite", "scrap": ["wood"]}})
    found = ranked(state, 0.3, 0.3, 0.6, 0.3).between(Move("Y3"), Move("G2"))
    found = replace(found, reason=Reason(found.reason.paths, Gamble(Deed("setback", 0, "G2"), 0, 0)))
    assert reason(found, puzzle_cast(0)) == [
        "Moving to G2 starts a fight with the Rust Mite, for the 3 scrap.",
        "Even a win ends in a collapse, for want of FUEL.",
    ]


@pytest.mark.parametrize(("at", "is_told"), [("G4", True), ("B5", False)])
def test_an_attack_is_a_reason_to_close_only_if_the_rival_can_catch_the_mecha(at, is_told):
    west = {"at": "G3", "fuel": 3, "haul_dice": [4]}
    state = table(west, {"at": at, "dice": [12, 20]}, phase="site", site_cells=["blue"])
    said = " ".join(reason(ranked(state, 0.7, 0.5).contrast(Close()), puzzle_cast(0)))
    assert ("attack" in said) == is_told


def test_a_mod_that_waits_for_a_cell_is_explained_by_the_position_with_one():
    offer = ["cell-lock", "bandolier"]
    rich = builtin_components("rich")
    state = table({"dice": [6]}, {"dice": [8]}, phase="install", offer=offer, components=rich)
    better, worse = (Analysis(state, rank(state, budget=0)).verdict(Install(mod)) for mod in offer)
    found = Analysis(state, [better._replace(odds=0.6), worse._replace(odds=0.5)]).contrast(worse.action)
    said = " ".join(reason(found, puzzle_cast(0)))
    assert said.startswith("Once you hold a cell, Cell Lock holds off Rival's attack")
