import errno
import os
from contextlib import closing

import pytest

from tests.platforms import not_on_windows
from tests.saves.samples import contents, framed, saved
from tui_salvage.saves import writer as writing
from tui_salvage.saves.errors import NameTakenError, SaveError, SaveInUseError, WriteError
from tui_salvage.saves.writer import Writer


@pytest.fixture
def writer(tmp_path):
    with closing(Writer.create(tmp_path / "game.salvage", [b"one"])) as writer:
        yield writer


def failing(code):
    def fail(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_closed_log_is_one_file_and_takes_no_more(writer, tmp_path):
    writer.append(b"two")
    writer.close()
    with pytest.raises(WriteError, match="closed"):
        writer.append(b"three")
    assert contents(tmp_path) == {"game.salvage": framed([b"one", b"two"])}


def test_a_record_is_synced_after_it_is_written(writer, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(writer.path.read_bytes()))
    writer.append(b"two")
    assert synced == [framed([b"one", b"two"])]


def test_creation_never_overwrites(tmp_path):
    with pytest.raises(NameTakenError):
        Writer.create(saved(tmp_path, b"mine"), [b"one"])
    assert contents(tmp_path) == {"game.salvage": b"mine"}


def test_a_failed_creation_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(WriteError, match="No space left"):
        Writer.create(tmp_path / "game.salvage", [b"one"])
    assert contents(tmp_path) == {}


@not_on_windows("a symlink needs a privilege on Windows")
def test_an_open_log_is_refused_under_any_name(writer, tmp_path):
    link = tmp_path / "link.salvage"
    link.symlink_to(writer.path)
    for path in (writer.path, link, writer.path):
        with pytest.raises(SaveInUseError):
            Writer.open(path)


def test_opening_a_missing_or_foreign_file_leaves_nothing(tmp_path):
    for path in (tmp_path / "nowhere" / "game.salvage", saved(tmp_path, b"mine")):
        with pytest.raises(SaveError):
            Writer.open(path)
    assert contents(tmp_path) == {"game.salvage": b"mine"}


def test_a_torn_tail_is_set_aside_only_when_appending(tmp_path):
    whole, torn = framed([b"one"]), framed([b"one", b"a long record, cut short"])[:-1]
    path = saved(tmp_path, torn)
    (tmp_path / "game.salvage.torn").write_bytes(b"older")
    Writer.open(path).close()
    assert contents(tmp_path) == {"game.salvage": torn, "game.salvage.torn": b"older"}
    with closing(Writer.open(path)) as writer:
        writer.append(b"two")
    assert contents(tmp_path) == {
        "game.salvage": framed([b"one", b"two"]),
        "game.salvage.torn": b"older",
        "game.salvage-2.torn": torn[len(whole) :],
    }


def test_a_tail_that_cannot_be_copied_is_not_cut(tmp_path, monkeypatch):
    torn = framed([b"one", b"two"])[:-1]
    with closing(Writer.open(saved(tmp_path, torn))) as writer:
        monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
        with pytest.raises(WriteError):
            writer.append(b"again")
    assert contents(tmp_path) == {"game.salvage": torn}


@pytest.mark.parametrize(("owner", "call", "code"), [(os, "fsync", errno.EIO), (os, "open", errno.EROFS)])
def test_a_failed_append_can_be_tried_again(writer, monkeypatch, owner, call, code):
    with monkeypatch.context() as patch:
        patch.setattr(owner, call, failing(code))
        with pytest.raises(WriteError, match=os.strerror(code)):
            writer.append(b"two")
    assert writer.path.read_bytes() == framed([b"one"])
    writer.append(b"two")
    assert writer.path.read_bytes() == framed([b"one", b"two"])


@not_on_windows("a lock is not made by os.open on Windows")
def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    path = saved(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", failing(errno.EROFS))
        with pytest.raises(WriteError, match="Read-only file system"):
            Writer.open(path)
        with pytest.raises(WriteError, match="Read-only file system"):
            Writer.create(tmp_path / "new.salvage", [b"one"])


def test_a_removed_file_does_not_swallow_records(writer):
    writer.path.unlink()
    with pytest.raises(WriteError, match="No such file"):
        writer.append(b"two")


def test_a_replaced_file_is_left_alone(writer):
    writer.path.write_bytes(framed([b"another game"]))
    with pytest.raises(WriteError, match="a different version"):
        writer.append(b"two")
    assert writer.path.read_bytes() == framed([b"another game"])


def test_an_append_reads_no_more_of_a_long_file_than_of_a_short_one(tmp_path, monkeypatch):
    contents_of, sizes, read = writing._contents, [], []
    monkeypatch.setattr(writing, "_contents", lambda *args: read.append(data := contents_of(*args)) or data)
    for records in (1, 1000):
        with closing(Writer.create(tmp_path / f"{records}.salvage", [bytes(500)] * records)) as writer:
            writer.append(b"first")
            read.clear()
            writer.append(b"second")
            sizes.append(sum(map(len, read)))
    assert 0 < sizes[0] == sizes[1] < 100
