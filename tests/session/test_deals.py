"""Fair deals, formats, and resignations in a save."""

import os
import platform
import subprocess
import sys

import pytest

from tests.tables import box
from tui_salvage.ai.coach.judgements import fair_seed
from tui_salvage.ai.coach.ranking import rank
from tui_salvage.assets import FORMATS, builtin_components, format_text
from tui_salvage.components import load_components
from tui_salvage.engine import Result, game_dice, set_up
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import verify_save
from tui_salvage.session import Session
from tui_salvage.session import new_game as deals

PLAYERS = ("human", "pilot")


def tilt(components, seed):
    return abs(rank(set_up(components, game_dice(seed, 0)).state, budget=300)[0].odds - 0.5)


@pytest.mark.parametrize("format", FORMATS)
def test_drawn_deals_are_fair_where_raw_ones_are_not(format):
    components = builtin_components(format)
    assert max(tilt(components, fair_seed(components, str(key))) for key in range(8)) < 0.1
    assert max(tilt(components, seed) for seed in range(8)) > 0.2


def test_components_with_no_fair_deal_still_get_one():
    # Nobody can score in one round, so the tie always goes to the second player.
    assert fair_seed(box(rounds=1), "key") in range(1_000_000)


def test_a_key_gives_the_same_deal_whichever_kernel_multiplies():
    script = (
        "from tui_salvage.ai.coach.ranking import rank\n"
        "from tui_salvage.assets import builtin_components\n"
        "from tui_salvage.engine import game_dice, set_up\n"
        "print(rank(set_up(builtin_components(), game_dice(35, 0)).state, budget=200))"
    )
    plain = {"OPENBLAS_CORETYPE": "ARMV8" if platform.machine() == "aarch64" else "PRESCOTT"}
    answers = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | env) for env in ({}, plain)
    }
    assert len(answers) == 1


def test_a_given_seed_keeps_its_raw_deal_and_is_known(monkeypatch):
    monkeypatch.setattr(deals.secrets, "token_hex", lambda size: "key")
    with Session.new(PLAYERS, 3) as given, Session.new(PLAYERS) as drawn, given.rematch() as again:
        assert (given.header.seed, given.header.known_deal) == (3, True)
        assert (drawn.header.seed, drawn.header.known_deal) == (fair_seed(box(), "key"), False)
        assert (again.header.seed, again.header.known_deal) == (drawn.header.seed, False)


def test_the_other_side_of_a_deal_is_the_same_table():
    with Session.new(PLAYERS) as game, game.from_the_other_side() as mirror:
        assert (mirror.steps, mirror.header.players) == (game.steps, PLAYERS[::-1])
        assert mirror.header.known_deal


@pytest.mark.parametrize("format", FORMATS)
def test_a_format_is_a_components_file(format, tmp_path):
    (path := tmp_path / "cards.toml").write_text(format_text(format), "utf-8")
    cards = load_components(path)
    assert cards == builtin_components(format)


def test_rich_deals_other_cards_each_game():
    rich = builtin_components("rich")
    first, second = (set_up(rich, game_dice(seed, 0)).state.box_in_play for seed in (1, 2))
    assert (len(rich.mods), len(rich.mobs), len(first.mods), len(first.mobs)) == (40, 16, 18, 8)
    assert first.mods != second.mods and first.mobs != second.mobs


def test_a_resignation_is_saved_listed_and_verified():
    with Session.new(("human", "pilot:raider"), 3) as session:
        session.resign(0)
    assert verify_save(session.path).steps == session.steps
    (listed,) = list_saves()
    assert listed.result == Result(1, "resignation")
    assert listed.name.endswith("-pilot-raider")
