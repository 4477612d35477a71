"""Saving where a file system lacks a call, and where the folder cannot be used."""

import errno
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.saves.samples import contents, framed, save_settings, saved
from tests.saves.test_writer import failing
from tui_salvage.saves.errors import NameTakenError, SaveError, WriteError
from tui_salvage.saves.files import create_file, sync
from tui_salvage.saves.folder import find_save, has_saves, latest_unfinished, list_saves
from tui_salvage.saves.writer import MovedOnError, Writer
from tui_salvage.session.daily import daily_session
from tui_salvage.session.match import Session
from tui_salvage.settings import Settings

fcntl = pytest.importorskip("fcntl")


@pytest.fixture(params=[errno.ENOTSUP, errno.ENOSYS, errno.ENOLCK])
def bare_drive(monkeypatch, request):
    monkeypatch.setattr(Path, "hardlink_to", failing(errno.EPERM))
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    monkeypatch.setattr(os, "fsync", failing(errno.EINVAL))
    monkeypatch.setattr(fcntl, "flock", failing(request.param))


def test_saving_needs_no_links_locks_or_syncs(bare_drive, tmp_path):
    with closing(Writer.create(tmp_path / "game.salvage", [b"one"])) as writer:
        with closing(Writer.open(writer.path)) as second:
            writer.append(b"two")
            with pytest.raises(MovedOnError):
                second.append(b"another")
        with pytest.raises(NameTakenError):
            Writer.create(writer.path, [b"new"])
    assert contents(tmp_path) == {"game.salvage": framed([b"one", b"two"])}


def test_without_links_a_name_goes_to_one_of_two_rivals(bare_drive, tmp_path, monkeypatch):
    rename = Path.rename

    def contested(draft, path):
        with pytest.raises(NameTakenError):
            create_file(path, b"second")
        rename(draft, path)

    monkeypatch.setattr(Path, "rename", contested)
    create_file(tmp_path / "game", b"first")
    assert contents(tmp_path) == {"game": b"first"}


def test_without_links_a_failed_creation_leaves_nothing(bare_drive, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "rename", failing(errno.EIO))
    with pytest.raises(WriteError):
        create_file(tmp_path / "game", b"first")
    assert contents(tmp_path) == {}


def test_macos_flushes_the_drive_or_else_syncs(monkeypatch):
    calls = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(os, "fsync", calls.append)
    monkeypatch.setattr(fcntl, "fcntl", lambda *call: calls.append(call))
    sync(7)
    monkeypatch.setattr(fcntl, "fcntl", failing(errno.ENOTSUP))
    sync(8)
    assert calls == [(7, 51), 8]


USES = {
    "list": list_saves,
    "any": has_saves,
    "latest": latest_unfinished,
    "find": lambda: find_save("game"),
    "new": lambda: Session.new(("human", "pilot")),
    "daily": daily_session,
    "save settings": lambda: save_settings(Settings()),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("home", "cause"),
    [
        ("{}/game.salvage", "game.salvage is a file"),
        ("{}/game.salvage/below/it", "game.salvage is a file"),
        ("{}/" + "x" * 300, "name too long"),
        ("~nosuchuser/x", "~nosuchuser, which is no user's home"),
    ],
    ids=["file", "under a file", "long", "unknown user"],
)
def test_an_unusable_folder_is_named(tmp_path, monkeypatch, use, home, cause):
    saved(tmp_path)
    monkeypatch.setenv("SALVAGE_HOME", home.format(tmp_path))
    with pytest.raises(SaveError, match=cause):
        USES[use]()


@pytest.mark.parametrize("use", USES)
def test_a_folder_that_cannot_be_entered_is_named(salvage_home, monkeypatch, use):
    def barred(call):
        def attempt(path, *args, **kwargs):
            if str(path).startswith(f"{salvage_home}{os.sep}"):
                failing(errno.EACCES)()
            return call(path, *args, **kwargs)

        return attempt

    for name in ("stat", "lstat", "open"):
        monkeypatch.setattr(os, name, barred(getattr(os, name)))
    with pytest.raises(SaveError, match="Permission denied"):
        USES[use]()


def test_only_a_save_counts_as_one(salvage_home, monkeypatch):
    save_settings(Settings())
    assert not has_saves()
    saved(salvage_home)
    assert has_saves()
    monkeypatch.setenv("SALVAGE_HOME", str(salvage_home / "not" / "yet"))
    assert not has_saves()
