"""Every claim is worked out again from the positions in the lines, without the coach's reading of them."""

import re
from collections import Counter
from itertools import pairwise
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables import random_game, table
from tui_salvage.ai.coach.analysis import Analysis
from tui_salvage.ai.coach.contrast import Difference, Higher, Likelier
from tui_salvage.ai.coach.deeds import Deed
from tui_salvage.ai.coach.ranking import SAMPLE, rank
from tui_salvage.ai.coach.review import Comment
from tui_salvage.ai.coach.subject import theme_of
from tui_salvage.ai.search import Evaluation
from tui_salvage.assets import FORMATS, builtin_components
from tui_salvage.engine import Move, Seeded, legal_actions, odds, parse_action
from tui_salvage.engine.board import CAMPS, DISTANCE, SITES
from tui_salvage.engine.events import Closed, Collapsed, Dropped, LostCell, PickedUp, Refilled
from tui_salvage.engine.foresight import load_odds, moves_to_close, outcomes
from tui_salvage.engine.score import haul_points, score
from tui_salvage.words.match.coaching import criticism, tell_line
from tui_salvage.words.match.names import puzzle_cast
from tui_salvage.words.match.reasons import doing, reason


def turn_of(state):
    return 2 * state.round + state.turn


def has_event(step, kind, seat):
    return any(isinstance(event, kind) and event.seat == seat for event in step.events)


def does(deed, start, before, step):
    act, seat, what = deed
    after = step.state
    was, now, rival_was, rival_now = (
        state.mechs[side] for side in (seat, 1 - seat) for state in (before, after)
    )
    match act:
        case "win":
            return after.result is not None and (after.result.winner, after.result.by) == (seat, what)
        case "steal":
            return (
                before.phase == "defend"
                and len(rival_now.cells) < len(rival_was.cells)
                and has_won(before, step, seat)
            )
        case "find":
            return what in before.site_cells and what in now.cells
        case "strike":
            return rival_now.base_damage > rival_was.base_damage
        case "clash":
            return before.phase == "defend" and has_won(before, step, seat)
        case "close":
            return has_event(step, Closed, seat)
        case "give up":
            return has_event(step, (Refilled, Collapsed), seat) and not does(
                ("collapse", seat, ""), start, before, step
            )
        case "collapse":
            return has_event(step, Collapsed, seat) and has_event(step, (Dropped, LostCell), seat)
        case "loot":
            loot, there = (
                Counter(state.contents(what).dice + state.contents(what).scrap) for state in (start, before)
            )
            held = Counter(now.dice + now.haul_dice + now.scrap + now.haul_scrap)
            picked = any(isinstance(e, PickedUp) and (e.seat, e.node) == (seat, what) for e in step.events)
            return picked and loot <= there and loot <= held
        case "beat":
            return before.turn == seat and before.contents(what).mob and not after.contents(what).mob
        case "spend":
            return int(what) in was.ammo and int(what) in after.supply
    raise AssertionError(f"no check for {act}")


def has_won(before, step, seat):
    """The actor's success is the first outcome, unless it has no chance."""
    ends = outcomes(before, step.action, Seeded(SAMPLE))
    actor_won = step == ends[0].step and load_odds(before, step.action.dice) > 0
    return actor_won == (seat == before.actor)


def is_done(claim, line):
    steps = [
        (before.state, step) for before, step in pairwise(line.steps) if turn_of(before.state) <= claim.by
    ]
    return any(does(claim.deed, line.steps[0].state, before, step) for before, step in steps)


def gauge_on(line, gauge):
    start, end = line.steps[0].state, line.end
    seat, box = start.actor, start.components
    after = next((step.state for step in line.steps if turn_of(step.state) > turn_of(start)), end)
    mech, rival = after.mechs[seat], after.mechs[1 - seat]
    mob, moves_to = box.mobs.get(gauge.what), DISTANCE[mech.at]

    def total(side):
        return score(end, side).total + (0 if end.result else haul_points(end, side))

    return {
        "lead": lambda: total(seat) - total(1 - seat),
        "throw": lambda: load_odds(start, line.steps[1].action.dice),
        "attack": lambda: odds.best_attack_odds(mech.rig, mech.ammo, rival.rig, rival.ammo),
        "defence": lambda: 1 - odds.best_attack_odds(rival.rig, rival.ammo, mech.rig, mech.ammo),
        "fuel": lambda: mech.fuel,
        "hp": lambda: mech.hp,
        "to_close": lambda: moves_to_close(after, seat),
        "to_cell": lambda: min(moves_to[site] for site in SITES if SITES[site] in start.site_cells),
        "to_base": lambda: moves_to[CAMPS[1 - seat]],
        "to_prey": lambda: moves_to[rival.at],
        "from_hunter": lambda: moves_to[rival.at],
        "points": lambda: score(after, seat).total,
        "fight": lambda: odds.fight_odds(mech.rig, mech.ammo, mech.hp, mob, mob.hits, False).win,
        "max_fuel": lambda: mech.rig.max_fuel,
        "max_hp": lambda: mech.rig.max_hp,
        "power": lambda: mech.rig.power,
        "cradle": lambda: mech.rig.cradle,
    }[gauge.measure]()


def check_lines(state, action, lines):
    assert sum(line.chance for line in lines) == pytest.approx(1)
    for line in lines:
        assert (line.steps[0].state, line.steps[1].action) == (state, action)
        chances = [
            sum(end.odds for end in outcomes(before.state, step.action, Seeded(SAMPLE)) if end.step == step)
            for before, step in pairwise(line.steps)
        ]
        assert prod(chances) == pytest.approx(line.chance)


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from(list(FORMATS)), st.floats(0, 1, exclude_max=True), st.data())
def test_every_claim_holds_in_lines_that_the_rules_allow(seed, format, when, data):
    states = [
        step.state
        for step in random_game(seed, builtin_components(format))
        if len(legal_actions(step.state)) > 1
    ]
    state = states[(seed + int(when * len(states))) % len(states)]
    analysis = Analysis(state, rank(state, budget=100))
    found = analysis.contrast(data.draw(st.sampled_from(legal_actions(state))))
    actions = found.better.action, found.worse.action
    forecasts = [analysis.forecast(action, found.last_round).lines for action in actions]
    for action, lines, example in zip(actions, forecasts, found.examples, strict=True):
        check_lines(state, action, lines)
        assert example in lines
        assert all(tell_line(example, puzzle_cast(0)))

    for claim in found.claims:
        value = (
            (lambda line, claim=claim: gauge_on(line, claim.gauge))
            if isinstance(claim, Higher)
            else (lambda line, claim=claim: is_done(claim, line))
        )
        averages = [sum(line.chance * value(line) for line in lines) for lines in forecasts]
        assert averages == pytest.approx([claim.better, claim.worse], abs=1e-9), claim

        if isinstance(claim, Likelier) and claim.deed[:2] == ("win", state.actor):
            assert claim.better <= found.better.odds + 0.005

    said = reason(found, puzzle_cast(state.actor))
    assert all(doing(state, action).lower() in said[0].lower() for action in actions)
    for claim, text in zip(found.claims, said, strict=False):
        if isinstance(claim, Likelier):
            shown = {int(number) for number in re.findall(r"(\d+)% of the time", text)}
            assert shown <= {round(100 * claim.better), round(100 * claim.worse)}
            assert "does not" not in text or min(claim.better, claim.worse) == 0


def why(state, better, worse):
    analysis = Analysis(state, rank(state, budget=500))
    found = analysis.between(parse_action(better), parse_action(worse))
    return theme_of(found), " ".join(reason(found, puzzle_cast(state.actor)))


def test_a_reason_names_the_win_that_a_move_allows():
    state = table({"at": "Y2", "mods": ["cell-cradle"]}, {"at": "Y4", "cells": ["green", "blue"]})
    theme, said = why(state, "move Y3", "move Y1")
    assert said.startswith(
        "Moving to Y1 lets Rival win with three cells on the next turn; moving to Y3 does not."
    )
    assert theme == "race-for-a-cell"


def test_a_reason_names_the_strike_that_guarding_prevents():
    state = table({"at": "G1", "dice": [20], "base_damage": 1}, {"at": "B1"}, round=10)
    assert rank(state)[0].action == Move("W")
    theme, said = why(state, "move W", "move G2")
    assert said.startswith("Moving to G2 lets Rival win by raid on the next turn; moving to W")
    assert theme == "guarding-the-base"


def test_a_certain_hit_is_never_said_to_risk_or_spare_a_die():
    west = {"at": "G2", "dice": [4, 20]}
    state = table(west, {"at": "G4"}, {"G2": {"mob": "wire-rat"}}, phase="fight", came_from="G1")
    assert (
        why(state, "load d4", "load d20")[1]
        == "There is nothing to choose between loading d4 and loading d20."
    )


def test_points_are_no_reason_where_the_game_mostly_ends_before_the_count():
    west, east = (
        {"at": "Y1", "dice": [4], "base_damage": 1, "scrap": ["resin"]},
        {"at": "Y2", "dice": [20], "cells": ["green", "blue"]},
    )
    state = table(west | {"cells": ["yellow"]}, east, round=22)
    said = why(state, "move W", "move Y2")[1]
    assert "to Y2 lets Rival win with three cells this turn" in said
    assert "points" not in said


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
    assert "at B2" in said
    assert "at B1" not in said


def test_with_a_big_lead_the_risk_comes_before_the_loot():
    west = {"at": "Y4", "dice": [10, 20], "cells": ["blue"], "scrap": ["metal"] * 2 + ["resin"] * 2}
    east = {"at": "G4", "dice": [8], "cells": ["green", "yellow"]}
    state = table(west, east, {"B4": {"scrap": ["acrylic", "acrylic"]}}, round=21)
    assert why(state, "move B4", "move G4")[1].startswith("Moving to G4 lets Rival win with three cells")


def test_a_mods_odds_name_the_die_that_they_count_on():
    nodes = {"G2": {"mob": "hull-crab"}}
    state = table({"dice": [6]}, nodes=nodes, phase="install", offer=["long-haul-core", "drop-tank"])
    said = why(state, "install long-haul-core", "install drop-tank")[1]
    assert said.startswith("After rearming a d4, Long Haul Core beats the Hull Crab")


@pytest.mark.parametrize(
    ("act", "what", "told"),
    [("close", "", "close a run"), ("loot", "Y4", "take the 3 scrap at Y4")],
)
def test_what_the_rival_may_do_anyway_is_told_as_a_forecast(act, what, told):
    state = table(nodes={"Y4": {"scrap": ["wood"]}})
    better, worse = (Evaluation(Move(to), odds, odds, None) for to, odds in (("G1", 0.6), ("B1", 0.5)))
    claim = Likelier(Deed(act, 1, what), turn_of(state) + 1, 0, 1, 0.1, None)
    assert reason(Difference(state, better, worse, [claim], 4), puzzle_cast(0)) == [
        f"After moving to B1, the coach expects Rival to {told} on the next turn; not after moving to G1."
    ]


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
