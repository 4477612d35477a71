import errno
import shutil
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.saves.test_writer import failing
from tui_salvage.puzzles import Attempt, Progress
from tui_salvage.saves.errors import SaveError
from tui_salvage.saves.writer import Lock

ATTEMPTS = [Attempt(f"puzzle-{n}", n % 2 == 0, datetime(2027, 1, 1 + n, tzinfo=UTC)) for n in range(4)]


def kept(count=3):
    progress = Progress()
    for attempt in ATTEMPTS[:count]:
        progress.add(attempt)
    return progress.path


def test_released_progress_still_opens(salvage_home):
    (salvage_home / "puzzles").mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples" / "format-3-progress.log", Progress().path)
    assert Progress().attempts == ATTEMPTS[:3]


def test_two_windows_lose_none_of_each_others_attempts():
    windows = Progress(), Progress()
    for number, attempt in enumerate(ATTEMPTS):
        windows[number % 2].add(attempt)
    assert Progress().attempts == ATTEMPTS


def test_an_attempt_is_saved_while_another_program_holds_the_log():
    with closing(Lock(kept(1))):
        Progress().add(ATTEMPTS[1])
    Progress().add(ATTEMPTS[2])
    assert Progress().attempts == ATTEMPTS[:3]


def test_an_attempt_that_a_full_disk_refused_is_saved_on_leaving(monkeypatch):
    kept(1)
    progress = Progress()
    with monkeypatch.context() as disk, pytest.raises(SaveError, match="No space left"):
        disk.setattr("os.fsync", failing(errno.ENOSPC))
        progress.add(ATTEMPTS[1])
    assert Progress().attempts == ATTEMPTS[:1]
    progress.save()
    assert Progress().attempts == ATTEMPTS[:2]


def test_a_log_cut_anywhere_keeps_its_whole_attempts_and_goes_on():
    path = kept()
    whole = path.read_bytes()
    for length in range(0, len(whole), 7):
        path.write_bytes(whole[:length])
        progress = Progress()
        before = list(progress.attempts)
        progress.add(ATTEMPTS[3])
        assert before == ATTEMPTS[: len(before)]
        assert Progress().attempts == [*before, ATTEMPTS[3]]
    assert len(before) == 2


def test_damage_is_named_and_copied_aside_and_earlier_attempts_stand():
    path = kept()
    damaged = path.read_bytes()[:-5] + b"rot!!"
    path.write_bytes(damaged)
    progress = Progress()
    assert "fails its checksum" in progress.notice
    assert path.with_stem("progress-damaged").read_bytes() == damaged
    progress.add(ATTEMPTS[3])
    assert (Progress().attempts, Progress().notice) == ([*ATTEMPTS[:2], ATTEMPTS[3]], "")


@pytest.mark.parametrize(("spoilt", "first_whole"), [(1, 0), (12, 0), (14, 1), (40, 1)])
def test_spoilt_first_bytes_cost_only_the_attempts_in_them(spoilt, first_whole):
    path = kept()
    path.write_bytes(b"?" * spoilt + path.read_bytes()[spoilt:])
    progress = Progress()
    assert "progress-damaged.log is a copy" in progress.notice
    progress.add(ATTEMPTS[3])
    assert Progress().attempts == ATTEMPTS[first_whole:]


def test_another_kind_of_file_is_copied_aside():
    path = kept(1)
    path.write_text("my own notes on the puzzles")
    assert "not a SALVAGE save" in Progress().notice
    assert path.with_stem("progress-damaged").read_text() == "my own notes on the puzzles"
