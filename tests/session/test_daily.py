"""The daily challenge follows the local date, and a damaged save gives no second attempt at it."""

import os
import shutil
import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.saves.samples import contents, flipped
from tui_salvage.choices.match.habit import habit
from tui_salvage.saves.errors import DamagedSaveError, SaveError
from tui_salvage.saves.games import rescue
from tui_salvage.session.daily import daily_session
from tui_salvage.session.news import closing_news, record_news


def play(decisions):
    with daily_session() as session:
        for _ in range(decisions):
            if not session.is_over:
                session.play(habit(session.state))
    return session


def damage(path):
    path.write_bytes(flipped(path.read_bytes(), path.stat().st_size - 1))


def make_newest(path):
    os.utime(path, (2**32, 2**32))


@pytest.mark.parametrize("name", [None, "2027-01-01-0900-pilot"])
def test_it_is_refused_until_rescued_and_then_goes_on_in_the_copy(name):
    path = play(5).path
    path = path.rename(path.with_stem(name or path.stem))
    for decisions in (4, 3):
        damage(path)
        with pytest.raises(DamagedSaveError) as refusal:
            daily_session()
        assert (refusal.value.path, refusal.value.intact) == (path, decisions)
        damaged, path = path, rescue(path)
        make_newest(damaged)
        again = play(0)
        assert (again.path, len(again.steps) - 1) == (path, decisions)


@pytest.mark.parametrize("spoil", [lambda data: flipped(data, 40), lambda data: data[:30], lambda data: b""])
def test_a_save_with_no_header_left_still_counts(salvage_home, spoil):
    path = play(5).path
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(SaveError) as refusal:
        daily_session()
    assert refusal.value.path == path
    assert list(contents(salvage_home)) == [path.name]


def test_a_finished_copy_outranks_a_newer_one(salvage_home):
    backup = shutil.copy(play(2).path, salvage_home / "backup")
    finished = play(2000)
    make_newest(backup.rename(backup.with_suffix(".salvage")))
    assert finished.is_over
    assert play(0).path == finished.path


def test_rescuing_again_does_not_rewind_it():
    original = play(5).path
    damage(original)
    copy = rescue(original)
    early = shutil.copy(copy, copy.with_name("early"))
    further = play(6)
    with pytest.raises(SaveError, match=f"rescued already, as {copy.stem}"):
        rescue(original)
    make_newest(early.rename(copy.with_stem(f"{copy.stem}-2")))
    assert play(0).steps == further.steps


def test_another_damaged_game_does_not_hold_it_up(salvage_home):
    (salvage_home / "2020-01-01-daily.salvage").write_bytes(b"")
    assert len(play(0).steps) == 1


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
@pytest.mark.parametrize("hours_east", [-12, 14])
def test_it_follows_the_local_date(hours_east):
    """At any hour, one of these zones has another date than Greenwich."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"ZONE{-hours_east:+}")
        time.tzset()
        day = play(0).header.daily
    time.tzset()
    assert day == (datetime.now(UTC) + timedelta(hours=hours_east)).date()


def test_its_end_says_when_the_next_opens(monkeypatch):
    session = play(2000)
    assert "The next daily challenge opens at midnight." in closing_news(session, record_news(session))
    monkeypatch.setattr("tui_salvage.session.news.today", lambda: session.header.daily + timedelta(days=1))
    assert "The next daily challenge has opened." in closing_news(session, record_news(session))
