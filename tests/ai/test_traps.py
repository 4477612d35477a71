import pytest

from tests.tables import random_game, table
from tui_salvage.ai.network import shipped
from tui_salvage.ai.search import search
from tui_salvage.ai.traps import ROUNDS, Traps
from tui_salvage.ai.tree import Branch, Node


def choice(seat, looks, worths, round=1):
    """A seat's decision between actions that look one way and turn out another, in West's odds."""
    node, leaves = Node(table(turn=seat, round=round)), [Node(table()) for _ in looks]
    node.branches = [Branch(None, [(1, leaf)]) for leaf in leaves]
    for values, look in ((looks, node.first_look), (worths, node.back_up)):
        for leaf, value in zip(leaves, values, strict=True):
            leaf.odds = leaf.worth = value
        look()
    return node


def gain(node, seat=0):
    """For `seat`, from the action that leads to this node."""
    branch = Branch(None, [(1, node)])
    return Traps(table(turn=seat), guile=0.5).worth(branch) * (-1 if seat else 1)


def test_a_tempting_mistake_is_worth_its_cost_as_often_as_the_opponent_goes_by_eye():
    assert gain(choice(1, [0.5, 0.3], [0.5, 0.7])) == pytest.approx(0.1, abs=1e-3)
    assert gain(choice(0, [0.5, 0.7], [0.5, 0.3]), seat=1) == pytest.approx(0.1, abs=1e-3)


@pytest.mark.parametrize(
    "node",
    [
        pytest.param(choice(1, [0.5, 0.7], [0.5, 0.7]), id="it looks as bad as it is"),
        pytest.param(choice(1, [0.1, 0.08], [0.1, 1]), id="it is too gross to miss"),
        pytest.param(choice(0, [0.5, 0.7], [0.5, 0.3]), id="it is one's own"),
        pytest.param(choice(1, [0.5, 0.3], [0.5, 0.7], round=2 + ROUNDS), id="it is far off"),
    ],
)
def test_other_mistakes_are_not_counted_on(node):
    assert gain(node) == pytest.approx(0, abs=1e-3)


def test_guile_adds_to_the_worth_of_actions_and_leaves_their_odds_alone():
    gains = []
    for step in random_game(1)[:-1:3]:
        plain = {verdict.action: verdict for verdict in search(shipped(), step.state, 300, "a")}
        for sly in search(shipped(), step.state, 300, "a", guile=0.75):
            assert sly.odds == plain[sly.action].odds
            gains.append(sly.worth - plain[sly.action].worth)
    assert min(gains) > -1e-9 and max(gains) > 1e-3
