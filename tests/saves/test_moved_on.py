"""Another program, such as a sync tool, changes a save that is open."""

import errno
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.platforms import not_on_windows
from tests.saves.samples import contents, flipped, framed, saved
from tests.saves.test_writer import failing
from tui_salvage.choices.match.habit import habit
from tui_salvage.saves import writer as writing
from tui_salvage.saves.errors import WriteError
from tui_salvage.saves.games import verify_save
from tui_salvage.saves.writer import MovedOnError, Writer
from tui_salvage.session.resume import resume_any

OURS = [b"one", b"two"]
FURTHER = framed([*OURS, b"three", b"four"])


@pytest.fixture
def writer(tmp_path):
    with closing(Writer.create(tmp_path / "game.salvage", OURS)) as writer:
        yield writer


def swap(path, data):
    saved(path.parent, data, "incoming").replace(path)


@pytest.mark.parametrize(
    "theirs",
    [FURTHER, FURTHER[:-1], FURTHER[: len(framed(OURS)) + 5], flipped(FURTHER, len(FURTHER) - 1)],
    ids=["whole", "then cut", "still being copied", "then damaged"],
)
def test_a_game_played_further_is_left_as_it_is(writer, tmp_path, theirs):
    swap(writer.path, theirs)
    for payload in (b"mine", b"three"):
        with pytest.raises(MovedOnError, match="was played further"):
            writer.append(payload)
    writer.close()
    assert contents(tmp_path) == {"game.salvage": theirs}


@pytest.mark.parametrize("tries", [0, 2])
@pytest.mark.parametrize(
    ("theirs", "change", "is_behind"),
    [
        (framed([b"one"]), "older", False),
        (framed([b"one", b"another", b"way"]), "different", True),
        (b"", "different", False),
    ],
)
def test_records_that_the_file_has_lost_are_kept_once(writer, tmp_path, theirs, change, is_behind, tries):
    swap(writer.path, theirs)
    for _ in range(tries):
        with pytest.raises(MovedOnError, match=change):
            writer.append(b"mine")
    writer.close()
    assert contents(tmp_path) == {"game.salvage": theirs, "game-kept.salvage": framed(OURS)}
    assert (writer.keep().change, writer.keep().is_behind) == (change, is_behind)


def test_a_save_that_is_deleted_after_closing_stays_deleted(writer, tmp_path):
    writer.close()
    writer.path.unlink()
    writer.close()
    assert (writer.keep(), contents(tmp_path)) == (None, {})


def test_a_copy_that_fails_on_closing_is_tried_again(writer, monkeypatch):
    writer.path.unlink()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(errno.ENOSPC))
        writer.close()
        with pytest.raises(WriteError, match=os.strerror(errno.ENOSPC)):
            writer.keep()
    assert writer.keep().path.read_bytes() == framed(OURS)


def test_a_torn_tail_that_has_been_completed_is_not_cut(tmp_path):
    with closing(Writer.open(saved(tmp_path, FURTHER[:-1]))) as writer:
        swap(writer.path, FURTHER)
        with pytest.raises(MovedOnError):
            writer.append(b"mine")
    assert contents(tmp_path) == {"game.salvage": FURTHER}


@pytest.mark.parametrize(
    "change", [pytest.param(swap, marks=not_on_windows("Windows replaces no open file")), Path.write_bytes]
)
def test_a_change_between_the_check_and_the_write_loses_nothing(writer, monkeypatch, change):
    write = Writer._write

    def overtaken(*args):
        change(writer.path, FURTHER)
        write(*args)

    monkeypatch.setattr(Writer, "_write", overtaken)
    with pytest.raises(MovedOnError):
        writer.append(b"mine")
    assert writer.path.read_bytes() == FURTHER


def fail_to_take_back(writer, monkeypatch, left):
    with monkeypatch.context() as patch:
        patch.setattr(writing, "sync", failing(errno.EIO))
        with pytest.raises(WriteError, match=os.strerror(errno.EIO)):
            writer.append(b"three")
    writer.path.write_bytes(left)


@pytest.mark.parametrize(("missing", "retry"), [(0, b"three"), (2, b"three"), (2, b"another")])
def test_what_our_own_failed_append_left_does_not_block_the_next(writer, monkeypatch, missing, retry):
    fail_to_take_back(writer, monkeypatch, framed([*OURS, b"three"])[: -missing or None])
    writer.append(retry)
    assert writer.path.read_bytes() == framed([*OURS, retry])


def test_our_own_refused_record_gives_way_to_the_next(writer, monkeypatch):
    fail_to_take_back(writer, monkeypatch, framed([*OURS, b"three"]))
    writer.append(b"another")
    assert writer.path.read_bytes() == framed([*OURS, b"another"])


def test_a_contract_leaves_its_campaign_as_it_was_played_elsewhere(tmp_path):
    sample = Path(__file__).parents[1] / "samples" / "format-2-campaign-in-play.salvage"
    here, there = (Path(shutil.copy(sample, tmp_path / name)) for name in ("here", "there"))
    with resume_any(here) as campaign, resume_any(there) as elsewhere:
        match, further = campaign.contract(), elsewhere.contract()
        for _ in range(3):
            further.play(habit(further.state))
        shutil.copy(there, here)
        with pytest.raises(MovedOnError):
            match.play(habit(match.state))
    assert len(match.steps) == len(further.steps) - 3
    assert verify_save(here).contracts[-1].steps == further.steps


@pytest.mark.parametrize("change", [swap, Path.write_bytes])
@pytest.mark.parametrize("has_times", [True, False], ids=["times", "times too coarse to tell"])
def test_another_game_of_the_same_size_is_noticed_between_appends(writer, monkeypatch, change, has_times):
    if not has_times:
        monkeypatch.setattr(writing, "_stamp", lambda file: (0,))
    writer.append(b"three")
    change(writer.path, theirs := framed([b"uno", b"two", b"three"]))
    with pytest.raises(MovedOnError, match="different"):
        writer.append(b"mine")
    assert writer.path.read_bytes() == theirs


def test_a_copy_that_is_damaged_far_from_its_end_is_noticed_between_appends(writer):
    writer.append(b"three")
    ours = writer.path.read_bytes()
    swap(writer.path, flipped(ours, len(framed([b"one"])) - 1))
    with pytest.raises(MovedOnError, match="different") as refusal:
        writer.append(b"mine")
    assert refusal.value.kept.path.read_bytes() == ours


def test_an_exact_copy_in_its_place_is_played_on(writer):
    writer.append(b"three")
    swap(writer.path, writer.path.read_bytes())
    writer.append(b"four")
    assert writer.path.read_bytes() == FURTHER
