"""Saving while another program has the file open. Off Windows, its refusals are stood in for."""

import errno
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.saves.samples import contents, framed, saved
from tests.saves.test_writer import failing
from tui_salvage.saves import errors
from tui_salvage.saves.errors import WriteError
from tui_salvage.saves.files import create_file, replace_file
from tui_salvage.saves.folder import delete_save
from tui_salvage.saves.log import read_bytes
from tui_salvage.saves.writer import Writer
from tui_salvage.settings import load_settings


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(errors, "_RETRIES", 3)
    monkeypatch.setattr(errors, "sleep", taken.append)
    return taken


@pytest.fixture
def refuse(monkeypatch, pauses):
    """Makes a call fail as it does on a held file, until two pauses have passed."""

    def patch(owner, name):
        call = getattr(owner, name)
        refusal = failing(errno.EACCES)
        monkeypatch.setattr(owner, name, lambda *args: (refusal if len(pauses) < 2 else call)(*args))

    return patch


def test_replacing_waits_for_a_reader(refuse, tmp_path):
    create_file(tmp_path / "note", b"old")
    refuse(Path, "replace")
    replace_file(tmp_path / "note", b"new")
    assert contents(tmp_path) == {"note": b"new"}


@pytest.mark.parametrize(("call", "has_links"), [("unlink", True), ("unlink", False), ("rename", False)])
def test_creating_waits_for_a_scanner_and_leaves_no_draft(refuse, monkeypatch, tmp_path, call, has_links):
    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", failing(errno.EPERM))
    refuse(Path, call)
    create_file(tmp_path / "note", b"new")
    assert contents(tmp_path) == {"note": b"new"}


def test_reading_waits_for_a_replacement(refuse, tmp_path):
    create_file(tmp_path / "note", b"new")
    refuse(Path, "read_bytes")
    assert read_bytes(tmp_path / "note") == b"new"


def test_reading_the_settings_waits_for_a_replacement(refuse, salvage_home):
    create_file(salvage_home / "settings.json", b'{"speed": "slow"}')
    refuse(Path, "read_bytes")
    assert load_settings()[0].speed == "slow"


def test_deleting_waits_for_a_reader(refuse, tmp_path):
    path = saved(tmp_path)
    refuse(Path, "unlink")
    delete_save(path)
    assert contents(tmp_path) == {}


def test_a_move_waits_for_a_backup(refuse, tmp_path):
    with closing(Writer.create(tmp_path / "game", [b"one"])) as writer:
        refuse(os, "open")
        writer.append(b"two")
    assert contents(tmp_path) == {"game": framed([b"one", b"two"])}


@pytest.mark.parametrize(("code", "waits"), [(errno.EACCES, 3), (errno.ENOSPC, 0)])
def test_a_lasting_refusal_is_reported_and_the_old_file_stands(pauses, monkeypatch, tmp_path, code, waits):
    create_file(tmp_path / "note", b"old")
    monkeypatch.setattr(Path, "replace", failing(code))
    with pytest.raises(WriteError, match=os.strerror(code)):
        replace_file(tmp_path / "note", b"new")
    assert (contents(tmp_path), len(pauses)) == ({"note": b"old"}, waits)


@pytest.mark.skipif(sys.platform != "win32", reason="only on Windows does a reader hold a file")
def test_a_real_reader_is_waited_for(monkeypatch, tmp_path):
    path = saved(tmp_path)
    with path.open("rb") as reader:
        monkeypatch.setattr(errors, "sleep", lambda _: reader.close())
        replace_file(path, b"new")
        assert reader.closed
    assert contents(tmp_path) == {path.name: b"new"}
