from functools import partial

import pytest

from tests.session.test_grading import aimless_game
from tui_salvage.ai.coach.review import comment_on
from tui_salvage.cli.commands import review
from tui_salvage.saves.folder import list_saves, save_folder
from tui_salvage.session import commentary as module
from tui_salvage.session.commentary import Commentary
from tui_salvage.words.match.coaching import criticism
from tui_salvage.words.match.names import Cast


def written(path):
    game = aimless_game()
    comments = Commentary(path)
    for number in comments.missing(game.steps):
        comments.add(game.steps, comment_on(game.steps, number))
    comments.write()
    return game


def test_a_kept_comment_says_what_a_fresh_one_does(tmp_path):
    game = written(tmp_path / "review.json")
    cast, said = Cast.of(game.header.players), Commentary(tmp_path / "review.json").said(game.steps)
    assert len(said) == len(game.steps) - 1
    assert any(comment.contrast and comment.contrast.reason.cause for comment in said.values())
    for number, kept in said.items():
        fresh = comment_on(game.steps, number)
        assert criticism(kept, cast) == criticism(fresh, cast)
        assert (kept.cost, kept.swing) == (fresh.cost, fresh.swing)


@pytest.mark.parametrize("fault", ["cut short", "another coach"])
def test_a_file_that_cannot_be_trusted_is_not_used(tmp_path, monkeypatch, fault):
    game = written(path := tmp_path / "review.json")
    if fault == "cut short":
        path.write_bytes(path.read_bytes()[:-9])
    else:
        monkeypatch.setattr(module, "_coach", lambda: "0.0.1")
    assert Commentary(path).said(game.steps) == {}


def test_a_review_that_is_interrupted_keeps_its_comments(salvage, monkeypatch):
    def until_ctrl_c(steps, number):
        if number == 3:
            raise KeyboardInterrupt
        return comment_on(steps, number)

    game = aimless_game()
    monkeypatch.setattr(review, "parallel_map", partial(review.parallel_map, processes=1))
    monkeypatch.setattr(review, "comment_on", until_ctrl_c)
    assert salvage("review", list_saves()[0].path).status == 130
    (path,) = (save_folder() / "reviews").iterdir()
    assert list(Commentary(path).said(game.steps)) == [0, 1, 2]


def test_comments_are_written_as_they_come_in_case_of_a_kill(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_SECONDS_BETWEEN_WRITES", -1)
    game = aimless_game()
    Commentary(tmp_path / "review.json").add(game.steps, comment_on(game.steps, 0))
    assert list(Commentary(tmp_path / "review.json").said(game.steps)) == [0]
