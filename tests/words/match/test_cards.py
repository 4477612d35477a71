"""A new field of Mod fails here until it is worded, valued and documented."""

from pathlib import Path

import numpy as np
import pytest

from tests.tables import box, table
from tui_salvage.ai.campaign.repairs import kit
from tui_salvage.ai.features import features
from tui_salvage.assets import read_text
from tui_salvage.engine.components import MOD_EFFECTS, Mod
from tui_salvage.words.match.cards import mod_effects, mod_rules, mod_tags, rig_tricks

each_effect = pytest.mark.parametrize("effect", MOD_EFFECTS)


def mod_with(effect):
    return Mod(**{effect: True if getattr(Mod(), effect) is False else 2})


def fitted(mod):
    return table({"mods": ["card"]}, components=box(mods={"card": mod}))


@each_effect
@pytest.mark.parametrize("words", [mod_tags, mod_effects, mod_rules])
def test_an_effect_has_words_of_its_own(effect, words):
    (text,) = words(mod_with(effect))
    assert text not in [words(mod_with(other))[0] for other in MOD_EFFECTS if other != effect]


@each_effect
def test_an_effect_is_valued_by_every_level(effect):
    blank, printed = fitted(Mod()), fitted(mod_with(effect))
    assert kit(printed.mover.rig) > kit(blank.mover.rig)
    assert not np.array_equal(*features([blank, printed]))


@each_effect
def test_an_effect_that_is_no_number_has_a_word_on_the_dashboard(effect):
    is_number = effect in ("power", "fuel", "hp", "vs_mob", "attack", "defend")
    assert len(rig_tricks(fitted(mod_with(effect)).mover.rig)) == (not is_number)


@each_effect
def test_an_effect_is_documented(effect):
    assert f"#   {effect} " in read_text("components.toml")
    assert f"`{effect}`" in (Path(__file__).parents[3] / "docs" / "components.md").read_text("utf-8")
