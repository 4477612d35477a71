"""The figures of skill that are worked out from the coach's notes."""

import pytest

from tests.record import played
from tui_salvage.record import skill
from tui_salvage.record.skill import Note, costliest, given_away, keep_note, read_skill
from tui_salvage.saves.folder import list_saves


def test_the_costliest_themes_are_those_of_the_latest_ten_games():
    old, new = Note(9, 1, {"the-mod": 1.0}, []), Note(9, 1, {"the-way": 0.1, "the-dice": 0.3}, [])
    assert costliest([old] * 10 + [new] * 10) == [
        ("the-dice", pytest.approx(0.3)),
        ("the-way", pytest.approx(0.1)),
    ]


def test_every_decision_weighs_the_same_in_what_was_given_away():
    assert given_away([Note(10, 1.0, {}, []), Note(30, 0.2, {}, [])]) == pytest.approx(0.03)


def test_only_the_latest_finished_games_with_no_help_count(monkeypatch):
    monkeypatch.setattr(skill, "LATEST_GAMES", 2)
    for seed in (1, 2, 3):
        played.keep(seed)
    played.keep(4, marks=("assisted",))
    played.keep(5, decisions=3)
    played.keep(6, players=("rookie", "pilot"))
    assert [save.header.seed for save in read_skill(list_saves()).ungraded] == [3, 2]
    assert read_skill(list_saves()).notes == []
    for save in list_saves():
        keep_note(save.header, Note(save.header.seed, 0, {}, []))
    assert [note.decisions for note in read_skill(list_saves()).notes] == [2, 3]
