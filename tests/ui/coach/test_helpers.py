import pytest

from tests.tables import random_game
from tui_salvage.ai.coach.review import comment_on
from tui_salvage.ui.coach import review


@pytest.fixture(autouse=True)
def quick_coach():
    """In place of the usual one: helpers search in full, so the game's own coach must too."""


@pytest.fixture(autouse=True)
def no_helpers(monkeypatch):
    """In place of the usual one: a helper, however short the game."""
    monkeypatch.setattr(review, "DECISIONS_A_HELPER", 1)
    monkeypatch.setattr(review, "CORES", 2)


async def test_another_process_makes_the_same_comments():
    steps, waiting, taken = random_game(1), [0, 1], []
    await review.help_with(steps, waiting, taken.append)
    assert (waiting, taken) == ([], [comment_on(steps, 1), comment_on(steps, 0)])


async def test_a_helper_that_cannot_start_leaves_its_decision_waiting(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "gone"))
    waiting, taken = [0, 1], []
    await review.help_with(random_game(1), waiting, taken.append)
    assert (waiting, taken) == ([0, 1], [])
