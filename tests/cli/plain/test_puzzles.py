import json
from datetime import timedelta

import msgspec

from tests.session.test_grading import aimless_game
from tui_salvage.assets import builtin_components
from tui_salvage.engine import Components, legal_actions
from tui_salvage.engine.position import from_position
from tui_salvage.puzzles import shipped_puzzles


def test_json_lists_each_shipped_puzzle_with_its_legal_actions(salvage):
    lines = [json.loads(line) for line in salvage("puzzles", "--json").out.splitlines()]
    assert len(lines) == len(shipped_puzzles())
    for line in lines:
        box = msgspec.convert(line["components"], Components) if line["components"] else builtin_components()
        assert line["legal"] == [str(a) for a in legal_actions(from_position(line["position"], box))]
        assert line["best"] in line["legal"]
    raids = salvage("puzzles", "--json", "--theme", "The-Raid").out.splitlines()
    assert [json.loads(line) for line in raids] == [line for line in lines if line["theme"] == "the-raid"]


def test_an_answer_gets_the_reason_and_both_lines_and_is_remembered(salvage):
    first, second = shipped_puzzles()[:2]
    wrong = next(action for action in legal_actions(second.state()) if str(action) != second.best)
    run = salvage("puzzles", "--plain", typed=f"dance\n99\n{first.best}\n{wrong}\nskip\n")
    assert (run.status, run.err) == (0, "")
    assert "is not an action" in run.out
    assert (run.out.count("Right: "), run.out.count("No: "), run.out.count("\nAfter ")) == (1, 1, 4)
    assert f"1 of {len(shipped_puzzles())} solved" in salvage("puzzles", "--plain").out.splitlines()[0]


def test_the_record_grades_on_request_and_its_mistakes_are_puzzles_a_day_later(salvage, monkeypatch):
    aimless_game()
    assert "There are none yet" in salvage("puzzles", "--plain", "--theme", "mistakes").out
    assert "1 game not graded yet" in salvage("record").out
    graded = salvage("record", "--grade").out
    assert "What costs you most is" in graded
    assert salvage("record").out == graded
    assert "There are none yet" in salvage("puzzles", "--plain", "--theme", "mistakes").out
    monkeypatch.setattr("tui_salvage.puzzles.SOON", timedelta())
    assert (
        "In the game, you chose to" in salvage("puzzles", "--plain", "--theme", "mistakes", typed="1\n").out
    )


def test_progress_that_cannot_be_read_is_one_line_and_status_1(salvage, salvage_home):
    (salvage_home / "puzzles").write_text("a file")
    run = salvage("puzzles", "--plain")
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert "is a file" in run.err
