"""A new part of the language of cards fails here until it is worded and documented."""

from pathlib import Path
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.test_cards import CARDS
from tests.tables import random_game
from tui_salvage.ai.training.variety import invented_box, invented_effect
from tui_salvage.assets import builtin_components
from tui_salvage.engine.components import Mod
from tui_salvage.engine.effects import Count, Effect, When
from tui_salvage.words.match.cards import effect_text, mob_effects, mod_rules, mod_tags, mod_text
from tui_salvage.words.match.names import Cast
from tui_salvage.words.match.prose import tell_game

MANUAL = (Path(__file__).parents[3] / "docs" / "components.md").read_text("utf-8")


@pytest.mark.parametrize(
    "part", [*Effect.__struct_fields__, *get_args(When), *get_args(Count), *Mod.__struct_fields__]
)
def test_each_part_is_documented(part):
    assert f"`{part}" in MANUAL


def test_a_cards_text_is_composed_from_its_parts(snapshot):
    texts = {key: mod_text(mod) for key, mod in CARDS.mods.items()}
    assert texts | {key: ", ".join(mob_effects(mob)) for key, mob in CARDS.mobs.items()} == snapshot


def test_effects_that_change_different_things_or_at_different_times_never_read_alike():
    luck, meanings = Random(1), {}
    for effect in (invented_effect(luck, get_args(When)) for _ in range(1500)):
        meaning = (
            effect.when,
            [(key, getattr(effect, key)) for key in effect.changes],
            effect.for_each,
            effect.limits,
        )
        assert meanings.setdefault(effect_text(effect), meaning) == meaning
        assert all(mod_rules(Mod(effects=(effect,))) + mod_tags(Mod(effects=(effect,))))


@given(st.integers(0, 30))
def test_the_log_tells_any_game_with_invented_cards(seed):
    steps = random_game(seed, invented_box(Random(seed), builtin_components("rich")))
    told = " ".join(line.text for line in tell_game(steps, Cast(("West", "East"))))
    assert "None" not in told
    assert "{" not in told
