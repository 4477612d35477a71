import errno
import json
import os

import pytest
from msgspec.structs import replace

from tests.saves.samples import contents, save_settings
from tests.saves.test_writer import failing
from tui_salvage.errors import SalvageError
from tui_salvage.settings import Settings, load_settings, save_changes, settings_path

LIGHT = Settings(theme="light")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_and_people_write_it(encoding):
    settings_path().write_text('{\r\n"theme": " Light"}', encoding=encoding)
    assert load_settings() == (LIGHT, "")


def test_an_empty_file_sets_nothing():
    settings_path().touch()
    assert load_settings() == (Settings(), "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"other": ' + b"[" * 200_000, "nested too deeply"),
        (b'{\n// mine\n"theme": "light"}', "line 2, column 1"),
        (b"[]", "Expected `object`"),
        (b'{"tips_seen": ["\xe9"]}', "not UTF-8"),
    ],
    ids=range(4),
)
def test_a_file_that_is_not_json_is_named_and_never_replaced(content, cause):
    settings_path().write_bytes(content)
    settings, fault = load_settings()
    assert settings == Settings()
    assert cause in fault
    with pytest.raises(SalvageError, match=cause):
        save_changes(settings, Settings(tips_seen=("map",)))
    assert settings_path().read_bytes() == content


@pytest.mark.parametrize(
    ("typo", "cause"),
    [
        ({"speed": "fats"}, 'speed must be "slow" or "normal"'),
        ({"tutorial_done": "yes"}, "tutorial_done"),
        ({"rebound": {"hint": "l"}}, "cannot be the key for both"),
    ],
)
def test_a_wrong_value_costs_only_its_own_setting_and_stays_as_typed(typo, cause):
    written = {"theme": "light", "from_a_later_release": 1, **typo}
    settings_path().write_text(json.dumps(written))
    settings, fault = load_settings()
    assert settings == LIGHT
    assert cause in fault
    save_changes(settings, replace(settings, tips_seen=("map",)))
    assert json.loads(settings_path().read_text()) == written | {"tips_seen": ["map"]}


def test_two_windows_keep_each_others_changes():
    save_changes(Settings(), Settings(theme="light", tips_seen=("map",), rebound={"hint": "q"}))
    save_changes(Settings(), Settings(tips_seen=("alarm",), rebound={"log": "w"}))
    both = Settings(theme="light", tips_seen=("map", "alarm"), rebound={"hint": "q", "log": "w"})
    assert load_settings() == (both, "")


def test_of_two_windows_that_give_out_one_key_the_later_stands():
    save_changes(Settings(), Settings(rebound={"hint": "q"}))
    save_changes(Settings(), Settings(rebound={"log": "q"}))
    assert load_settings() == (Settings(rebound={"log": "q"}), "")


def test_a_failed_save_leaves_the_old_settings(salvage_home, monkeypatch):
    save_settings(LIGHT)
    before = contents(salvage_home)
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(SalvageError, match="No space left"):
        save_settings(Settings())
    assert contents(salvage_home) == before


def test_a_tutor_that_was_saved_as_on_speaks_before_blunders(salvage_home):
    (salvage_home / "settings.json").write_text('{"tutor": "on", "theme": "light"}')
    assert load_settings()[0] == Settings(tutor="blunder", theme="light")
