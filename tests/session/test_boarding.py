import errno
import os

import pytest

from tests.saves.samples import DATA, contents, saved
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.orders.moving import Undo
from tui_salvage.core.actions import IllegalActionError
from tui_salvage.errors import SalvageError
from tui_salvage.saves.errors import SaveError, SaveInUseError, WriteError
from tui_salvage.saves.games import read_save
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.match import Session
from tui_salvage.session.resume import resume_any


def test_an_action_is_saved_as_it_is_played():
    with BoardingSession.new(4, depth=6) as job:
        job.play(Proceed())
        assert read_save(job.path).steps == job.steps
    assert (job.header.seed, job.state.contract.depth, job.path.stem[-4:]) == (4, 6, "-job")


def test_a_refused_or_unsaved_action_changes_nothing(monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with BoardingSession.new(4) as job:
        data = job.path.read_bytes()
        with pytest.raises(IllegalActionError):
            job.play(Undo())
        monkeypatch.setattr(os, "fsync", no_space)
        with pytest.raises(WriteError):
            job.play(Proceed())
        assert (len(job.steps), job.path.read_bytes()) == (1, data)


def test_a_bad_seed_leaves_no_save(salvage_home):
    with pytest.raises(SalvageError, match="a seed is"):
        BoardingSession.new(-1)
    assert contents(salvage_home) == {}


def test_a_job_is_resumed_only_once_it_is_closed():
    with BoardingSession.new() as job, pytest.raises(SaveInUseError):
        resume_any(job.path)
    with resume_any(job.path) as again:
        assert (type(again), again.header, again.steps) == (BoardingSession, job.header, job.steps)


def test_a_match_is_not_taken_for_a_job_nor_left_locked(salvage_home):
    path = saved(salvage_home, DATA)
    with pytest.raises(SaveError, match="this is a match, not a boarding job"):
        BoardingSession.resume(path)
    with resume_any(path) as match:
        assert isinstance(match, Session)
