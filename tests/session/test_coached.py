"""Advice on any copy of an unfinished game marks the original."""

import shutil

import pytest

from tests.ai.campaign.campaigns import saved_campaign
from tests.cli.conftest import salvage  # noqa: F401
from tests.record.played import keep, path_of
from tui_salvage.engine import legal_actions
from tui_salvage.saves.errors import WriteError
from tui_salvage.saves.folder import save_folder
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.match.game import read_match
from tui_salvage.saves.writer import Writer
from tui_salvage.session.campaign import CampaignSession
from tui_salvage.session.daily import daily_session
from tui_salvage.session.match import Session

PLAYERS = ("human", "pilot")


def hint_in(session):
    with session:
        session.mark("assisted")


def marks_after_a_move(session):
    with session:
        session.play(legal_actions(session.state)[0])
    return verify_save(session.path).marks


COPIES = {
    "played on from its replay": lambda path, _: Session.branch(read_match(path), 2),
    "in the save folder": lambda path, _: Session.resume(shutil.copy(path, path_of("copy"))),
    "elsewhere": lambda path, folder: Session.resume(shutil.copy(path, folder / "copy")),
    "by its seed": lambda *_: Session.new(("ace", "human"), 1),
}


@pytest.mark.parametrize("copy", COPIES)
def test_a_hint_on_a_copy_marks_the_original_and_no_other_game(copy, tmp_path):
    keep(1, decisions=5)
    keep(2, decisions=5)
    hint_in(COPIES[copy](path_of(1), tmp_path))
    assert verify_save(path_of(1)).marks == ("assisted",)
    assert marks_after_a_move(Session.resume(path_of(2))) == ()


def test_neither_a_finished_game_nor_a_later_one_is_marked():
    keep(1)
    hint_in(Session.new(PLAYERS, 1))
    assert read_match(path_of(1)).marks == ()
    assert marks_after_a_move(Session.new(PLAYERS, 1)) == ()


def test_an_original_in_another_window_is_marked_as_it_goes_on():
    keep(1, decisions=5)
    original = Session.resume(path_of(1))
    hint_in(Session.new(PLAYERS, 1))
    assert marks_after_a_move(original) == ("assisted",)


def test_a_clean_copy_that_is_put_back_is_marked_as_it_goes_on(tmp_path):
    keep(1, decisions=5)
    clean = shutil.copy(path_of(1), tmp_path / "clean")
    hint_in(Session.resume(path_of(1)))
    assert marks_after_a_move(Session.resume(shutil.copy(clean, path_of(1)))) == ("assisted",)


def test_the_daily_is_marked_by_a_hint_on_its_deal_before_it_began():
    with daily_session() as daily:
        daily.path.unlink()
    hint_in(Session.new(PLAYERS, daily.header.seed))
    assert marks_after_a_move(daily_session()) == ("assisted",)


def test_a_review_marks_and_says_so_once_but_verify_and_replay_write_nothing(salvage, tmp_path):  # noqa: F811
    keep(1, decisions=5)
    copy = shutil.copy(path_of(1), tmp_path / "copy")
    before = copy.read_bytes()
    assert salvage("verify", "1").status == salvage("replay", "--text", "1").status == 0
    assert (list(save_folder().iterdir()), path_of(1).read_bytes()) == ([path_of(1)], before)
    assert "marks the unfinished game 1 as assisted" in salvage("review", copy, "--json").err
    assert (verify_save(path_of(1)).marks, copy.read_bytes()) == (("assisted",), before)
    assert salvage("review", "1").err == ""


def test_a_review_of_a_finished_copy_marks_the_unfinished_original(salvage):  # noqa: F811
    keep(1, decisions=5, resigns=0)
    path_of(1).rename(path_of("over"))
    assert salvage("review", "over").err == ""
    assert not (save_folder() / ".coached").exists()
    keep(1, decisions=5)
    salvage("review", "over")
    assert (read_match(path_of(1)).marks, read_match(path_of("over")).marks) == (("assisted",), ())


def test_a_save_that_cannot_be_written_is_reviewed_and_marked_later(salvage, monkeypatch):  # noqa: F811
    def refuse(writer, payload):
        raise WriteError(writer.path, "read-only")

    keep(1, decisions=5)
    with monkeypatch.context() as patch:
        patch.setattr(Writer, "append", refuse)
        assert "unfinished" in salvage("review", "1").out
    assert marks_after_a_move(Session.resume(path_of(1))) == ("assisted",)


def test_a_review_of_a_campaigns_copy_marks_its_contract(salvage, tmp_path):  # noqa: F811
    path = saved_campaign(contracts=1, decisions=2)
    assert path.stem in salvage("review", shutil.copy(path, tmp_path / "copy"), "--contract", 1).err
    verify_save(path)
    with CampaignSession.resume(path) as campaign:
        assert campaign.contract().marks == ("assisted",)
