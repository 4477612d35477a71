from tui_salvage.ai.coach.analysis import analyse
from tui_salvage.ai.coach.grades import THEMES
from tui_salvage.engine import legal_actions, parse_action
from tui_salvage.puzzles import DIFFICULTIES, shipped_puzzles


def test_there_are_a_hundred_different_puzzles_on_every_theme_from_easy_to_hard():
    puzzles = shipped_puzzles()
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 100
    assert {puzzle.theme for puzzle in puzzles} == set(THEMES)
    steps = [DIFFICULTIES.index(puzzle.difficulty) for puzzle in puzzles]
    assert steps == sorted(steps)
    assert set(steps) == {0, 1, 2}


def test_each_has_a_legal_answer_that_led_by_ten_points():
    for puzzle in shipped_puzzles():
        assert parse_action(puzzle.best) in legal_actions(puzzle.state())
        assert puzzle.lead >= 0.1


def test_the_coach_still_agrees_with_them(shipped_weights):
    """If new weights fail this, mine the puzzles again."""
    for puzzle in shipped_puzzles()[::8]:
        assert analyse(puzzle.state()).best.action == parse_action(puzzle.best)
