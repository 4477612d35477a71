from itertools import pairwise, product
from math import prod

import pytest
from msgspec.structs import replace

from tests.puzzles.examples import ONE_FROM_LAUNCH
from tests.tables import play, random_game, table
from tools.rollouts import Rollouts
from tui_salvage.ai.coach import luck
from tui_salvage.ai.coach import ranking as coach
from tui_salvage.ai.coach.analysis import Analysis, analyse
from tui_salvage.ai.coach.grades import grade_of
from tui_salvage.ai.coach.review import account, comment_on, winning_chances, worst_first
from tui_salvage.engine import Close, Load, Move, Seeded, Step, decide, legal_actions
from tui_salvage.engine.events import Closed, FoundCell
from tui_salvage.engine.foresight import outcomes
from tui_salvage.words.names import percent

FIGHT = table(
    {"at": "G2", "dice": [4, 6, 12]},
    {"at": "G4", "dice": [8]},
    {"G2": {"mob": "hull-crab", "wounds": 2, "dice": [20], "scrap": ["resin"]}},
    phase="fight",
    came_from="G1",
    thrown=True,
)


def test_a_hint_ranks_every_legal_action():
    ranking = coach.rank(FIGHT)
    assert {verdict.action for verdict in ranking} == set(legal_actions(FIGHT))
    assert all(0 < verdict.odds < 1 for verdict in ranking)
    assert ranking == coach.rank(FIGHT)


def test_hints_are_listed_in_the_order_of_the_percentages_that_they_show():
    for step in random_game(7)[:-1]:
        odds = [verdict.odds for verdict in coach.rank(step.state, budget=0)]
        assert all(one > two or percent(one) == percent(two) for one, two in pairwise(odds))


def test_walking_past_a_win_is_a_blunder():
    analysis = analyse(ONE_FROM_LAUNCH)
    assert analysis.best[:2] == (Move("Y3"), 1)
    assert [grade_of(analysis.cost(Move(node))) for node in ("Y3", "Y1")] == [None, "blunder"]


@pytest.mark.parametrize("round", [14, 20, 23, 24])
def test_in_a_won_game_the_hint_banks_points(round):
    west = {
        "at": "Y3",
        "dice": [12, 20],
        "haul_scrap": ["wood"],
        "scrap": ["resin", "metal"] * 2,
        "cells": ["yellow"],
    }
    state = table(west | {"mods": ["cell-cradle", "drop-tank", "hull-patch"]}, phase="site", round=round)
    best = coach.rank(state)[0]
    assert (best.action, best.odds > coach.DECIDED) == (Close(), True)


def test_following_hints_in_a_won_game_closes_run_after_run():
    west = {"dice": [12, 20], "scrap": ["resin", "metal", "acrylic"] * 2, "cells": ["yellow"]}
    state = table(west | {"mods": ["cell-cradle", "drop-tank", "blast-shield"]}, {"dice": [4]}, round=16)
    closes = 0
    while not state.result:
        action = (
            Move("Y5" if state.mover.at == "E" else "E")
            if state.actor
            else coach.rank(state, budget=300)[0].action
        )
        step = decide(
            state, action if action in legal_actions(state) else legal_actions(state)[0], Seeded("a")
        )
        closes += any(isinstance(event, Closed | FoundCell) and event.seat == 0 for event in step.events)
        state = step.state
    assert (state.result.winner, closes >= 2) == (0, True)


def test_the_review_gives_the_very_odds_of_a_hint_asked_for_afresh():
    steps = random_game(77)
    for number in range(3):
        hint = {verdict.action: verdict.odds for verdict in coach.rank(replace(steps[number].state))}
        comment = comment_on(steps, number)
        assert (comment.played.odds, comment.best.odds) == (
            hint[comment.played.action],
            hint[comment.best.action],
        )


def test_rollouts_of_a_last_clash_give_its_exact_odds_whatever_the_dice():
    west, east = {"at": "E", "dice": [6]}, {"dice": [4], "base_damage": 1, "scrap": ["resin"], "reboot": 0}
    state = table(west, east, round=24, phase="attack", came_from="Y5")
    lead = Rollouts(state).lead(Load((6,)), Load(()), line=0)
    assert lead.mean == pytest.approx(14 / 24, abs=0.03)


def test_the_normal_range_is_that_of_counting_every_way():
    odds = [0.25, 0.5, 0.9, 0.75, 0.25, 0.6, 0.8, 0.5]
    ways = [0.0] * (len(odds) + 1)
    for hits in product((0, 1), repeat=len(odds)):
        ways[sum(hits)] += prod(p if hit else 1 - p for p, hit in zip(odds, hits, strict=True))
    tally = luck.tally([(p, p > 0.5) for p in odds])
    low, high = tally.normal
    assert (tally.throws, tally.won, tally.expected) == (8, 4, pytest.approx(4.55))
    assert sum(ways[:low]) <= 0.025 < sum(ways[: low + 1])
    assert sum(ways[high + 1 :]) <= 0.025 < sum(ways[high:])


def test_the_luck_of_a_throw_averages_zero_over_its_faces():
    swings = [luck.swing(FIGHT, play(FIGHT, "load d6", luck=[face])) for face in range(1, 7)]
    assert {source for source, _ in swings} == {"dice"}
    assert swings[0][1] < 0 < swings[5][1]
    assert sum(by for _, by in swings) == pytest.approx(0, abs=1e-6)


def test_a_review_tells_skill_from_luck():
    steps = [Step(None, (), ONE_FROM_LAUNCH)]
    for notation in ("move Y1", "move Y5", "move Y2", "move Y4", "move Y3"):
        steps.append(play(steps[-1].state, notation))
    said = {number: comment_on(steps, number) for number in worst_first(steps, 0)}
    west, east = account(steps, said, 0), account(steps, said, 1)
    assert (next(iter(said)), set(list(said)[:3])) == (0, {0, 2, 4})
    assert (said[0].grade, said[0].best.action, said[4].grade) == ("blunder", Move("Y3"), None)
    assert (west.decisions, west.hits.throws, east.luck["deal"]) == (3, 0, -0.5)
    assert west.luck == {"deal": 0.5, "dice": 0, "cards": 0, "field": 0}
    assert list(winning_chances(steps, said).values())[::5] == [1, 1]


def test_a_clash_counts_for_both_seats():
    state = table(
        {"at": "Y2", "dice": [6]}, {"at": "Y2", "dice": [4]}, phase="defend", came_from="Y1", attack=[6]
    )
    steps = [Step(None, (), state), play(state, "load d4", luck=[3, 3])]
    assert list(luck.throws(steps, 0, "defend")) == [(pytest.approx(14 / 24), False)]
    assert list(luck.throws(steps, 1, "defend")) == [(pytest.approx(10 / 24), True)]


def test_a_haul_counts_in_a_won_game_only_with_the_fuel_to_bank_it():
    short, enough = (table({"at": "Y1", "fuel": fuel, "haul_scrap": ["resin"]}) for fuel in (1, 2))
    assert coach._points_in_sight(short, 0) < coach._points_in_sight(enough, 0)


def test_a_throw_is_won_only_by_its_own_hit_or_clash():
    state = table({"at": "G1", "dice": [6]}, nodes={"G1": {"mob": "hull-crab"}}, phase="fight", came_from="W")
    steps = [end.step for end in outcomes(state, Load((6,)))]
    assert [luck.throw_result(state, step) for step in steps] == [(0.5, True), (0.5, False)]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_hit_is_good_luck_for_either_seat_and_goes_to_its_account(seat):
    mechs = [{"at": "Y2", "dice": [6]}, {}][:: -1 if seat else 1]
    nodes = {"Y2": {"mob": "hull-crab", "wounds": 2, "dice": [20]}}
    state = table(*mechs, nodes, phase="fight", came_from="Y1", turn=seat)
    hit, miss = (end.step for end in outcomes(state, Load((6,))))
    assert luck.swing(state, hit)[1] > 0 > luck.swing(state, miss)[1]
    steps = [Step(None, (), state), hit]
    said = {0: comment_on(steps, 0, Analysis(state, coach.rank(state, budget=0)))}
    own, rivals = (account(steps, said, side) for side in (seat, 1 - seat))
    assert (own.luck["dice"], rivals.luck["dice"]) == (luck.swing(state, hit)[1], 0)
    assert own.luck["deal"] == pytest.approx(said[0].best.odds - 0.5)
    assert not any(own.grades.values())


def test_a_throw_that_wins_the_game_is_good_luck():
    west, east = (
        {"at": "Y2", "dice": [6], "cells": ["green", "blue"]},
        {"at": "Y2", "dice": [8], "cells": ["yellow"]},
    )
    state = table(west, east, phase="defend", came_from="Y1", attack=[6])
    _, won = (end.step for end in outcomes(state, Load((8,))))
    assert won.state.result.winner == 0 and luck.swing(state, won)[1] > 0
