import errno
import os

import pytest

from tests.saves.samples import contents
from tests.saves.test_writer import failing
from tui_salvage.errors import SalvageError
from tui_salvage.settings import Settings, load_settings, save_settings, settings_path

LIGHT = Settings(theme="light")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_and_people_write_it(encoding):
    settings_path().write_text('{\r\n"theme": " Light"}', encoding=encoding)
    assert load_settings() == LIGHT


def test_an_empty_file_sets_nothing():
    settings_path().touch()
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"other": ' + b"[" * 200_000, "nested too deeply"),
        (b'{\n// mine\n"theme": "light"}', "line 2, column 1"),
        (b'{"theme": "blue"}', 'theme must be "dark" or "light"'),
        (b'{"tutorial_done": "yes"}', "tutorial_done"),
        (b"[]", "Expected `object`"),
        (b'{"tips_seen": ["\xe9"]}', "not UTF-8"),
    ],
    ids=range(6),
)
def test_a_mistake_is_named_and_its_file_is_kept(salvage_home, content, cause):
    settings_path().write_bytes(content)
    with pytest.raises(SalvageError, match=cause):
        load_settings()
    save_settings(LIGHT)
    assert load_settings() == LIGHT
    assert (salvage_home / "settings-unreadable.json").read_bytes() == content


def test_a_failed_save_leaves_the_old_settings(salvage_home, monkeypatch):
    save_settings(LIGHT)
    before = contents(salvage_home)
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(SalvageError, match="No space left"):
        save_settings(Settings())
    assert contents(salvage_home) == before


def test_a_tutor_that_was_saved_as_on_speaks_before_blunders(salvage_home):
    (salvage_home / "settings.json").write_text('{"tutor": "on", "theme": "light"}')
    assert load_settings() == Settings(tutor="blunder", theme="light")
