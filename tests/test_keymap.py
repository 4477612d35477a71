import json

import pytest

from tui_salvage.errors import SalvageError
from tui_salvage.keymap import PRESETS, Keymap
from tui_salvage.settings import load_settings, settings_path


def written(**settings):
    settings_path().write_text(json.dumps(settings))
    settings, fault = load_settings()
    if fault:
        raise SalvageError(fault)
    return settings


@pytest.mark.parametrize("preset", PRESETS)
def test_the_key_that_is_shown_is_the_key_that_works(preset):
    keymap = Keymap(preset, {"undo": "F5", "go": "u"})
    for standard in ("h", "l", "u", "g", "up", "enter", "escape", "ctrl+c"):
        assert keymap.meant_by(keymap.key_for(standard)) == standard
    assert keymap.key_for("u") == "f5"
    assert keymap.meant_by("g") == "unbound"


def test_a_file_from_before_keys_could_be_rebound_has_the_standard_keys():
    settings = written(theme="light", speed="slow", symbols="unicode", tutor="off", tutorial_done=True)
    assert settings.theme == "light"
    assert settings.keymap.keys == Keymap().keys


def test_a_file_can_swap_two_keys():
    keymap = written(rebound={"hint": "u", "undo": "h"}).keymap
    assert (keymap.meant_by("u"), keymap.meant_by("h")) == ("h", "u")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rebound": {"hint": "u"}}, '"u" cannot be the key for both hint and undo'),
        ({"keys": "vi", "rebound": {"undo": "j"}}, '"j" cannot be the key for both down and undo'),
        ({"rebound": {"hint": "enter"}}, '"enter" cannot be the key for hint; choose a letter'),
        ({"rebound": {"log": "escape"}}, '"escape" cannot be the key for log'),
        ({"rebound": {"log": "ctrl+c"}}, '"ctrl+c" cannot be the key for log'),
        ({"rebound": {"up": "down"}}, '"down" cannot be the key for up'),
        ({"rebound": {"hnit": "q"}}, 'nothing called "hnit" can be rebound; choose from left, '),
        ({"rebound": {"hint": 3}}, "Expected `str`"),
        ({"keys": "emacs"}, 'keys must be "standard" or "vi"'),
    ],
)
def test_keys_that_cannot_work_are_refused_with_the_cause(settings, cause):
    with pytest.raises(SalvageError) as refusal:
        written(**settings)
    assert "settings.json" in str(refusal.value)
    assert cause in str(refusal.value)
