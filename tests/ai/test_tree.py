"""How values travel up the search tree."""

import pytest

from tests.tables import table
from tui_salvage.ai.tree import Branch, DrawNode, Node


def leaf(odds, uncertainty=0.05):
    node = Node(table())
    node.odds = node.value = odds
    node.uncertainty = node.priority = uncertainty
    return node


def choice(turn, *actions):
    node = Node(table(turn=turn))
    node.branches = [Branch(None, outcomes) for outcomes in actions]
    node.back_up()
    return node


def draw(estimate, first, searched, samples=1):
    node = DrawNode(table())
    node.estimate = estimate, 0.05
    for _ in range(samples):
        node.add(leaf(searched))
        node.first_odds.append(first)
    node.back_up()
    return node.odds


@pytest.mark.parametrize(("turn", "odds"), [(0, 0.7), (1, 0.4)])
def test_each_seat_takes_the_action_with_the_best_expectation(turn, odds):
    gamble, safe = [(0.75, leaf(0.9)), (0.25, leaf(0.1))], [(1, leaf(0.4))]
    assert choice(turn, gamble, safe).odds == pytest.approx(odds)


def test_the_search_looks_at_a_close_second_before_a_hopeless_action():
    best, close, hopeless = leaf(0.6), leaf(0.59), leaf(0.1)
    root, leaves = choice(0, [(1, best)], [(1, close)], [(1, hopeless)]), {}
    root.select(root.priority / 4, leaves, {})
    assert list(leaves) == [best, close]


def test_a_draw_moves_the_way_that_the_search_moved_its_samples():
    assert draw(0.5, first=0.5, searched=0.2) < draw(0.5, 0.5, 0.5) == 0.5 < draw(0.5, 0.5, 0.8)


def test_more_samples_move_it_further():
    assert draw(0.5, 0.5, 0.8) < draw(0.5, 0.5, 0.8, samples=6) < 0.8


def test_one_lucky_card_hardly_moves_a_draw():
    assert 0.5 < draw(0.5, first=0.9, searched=0.9) < 0.55


def test_no_sample_makes_a_draw_certain():
    assert 0 < draw(0.1, first=0.9, searched=0) < draw(0.9, first=0.1, searched=1) < 1
