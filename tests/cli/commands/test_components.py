import io
import json

import pytest

from tests.boxes import DEEP_SEA, ODD_BOXES, written
from tests.tables import random_game
from tui_salvage.assets import builtin_components
from tui_salvage.cli import main
from tui_salvage.components import load_components
from tui_salvage.engine import legal_actions
from tui_salvage.engine.position import to_position
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.games import verify_save


def test_it_prints_the_built_in_cards_or_a_files(salvage):
    assert "Twin Feed (twin-feed)" in salvage("components").out
    status, out, _ = salvage("components", DEEP_SEA)
    assert status == 0
    for text in ("a base track of 3", "18 mods", "Harpoon Rack Mk II", "weak, threat 4, 1 hit, -2 HP when"):
        assert text in out


def test_write_makes_the_built_in_file_and_never_overwrites(salvage, tmp_path):
    path = tmp_path / "mine.toml"
    assert salvage("components", "--write", path).status == 0
    assert load_components(path) == builtin_components()
    path.write_text("rounds = 3")
    assert "already exists" in salvage("components", "--write", path).err
    assert path.read_text() == "rounds = 3"
    assert "needs a file" in salvage("components", "--write").err
    assert "cannot write" in salvage("components", "--write", tmp_path / "absent" / "mine.toml").err


@pytest.mark.parametrize(
    "command", [["components"], ["play", "--plain", "--components"], ["bot", "pilot", "--components"]]
)
def test_a_bad_file_is_one_line_and_starts_no_game(salvage, tmp_path, command):
    path = written(tmp_path, "mods.gun.powr = 1")
    said = f"salvage: {path}: mods.gun.powr: unknown key; did you mean 'power'?\n"
    assert salvage(*command, path) == (1, "", said)
    assert not list_saves()


def test_the_save_resumes_and_replays_once_the_file_is_gone(salvage, tmp_path):
    path = written(tmp_path, DEEP_SEA.read_text(encoding="utf-8"))
    salvage("play", "--plain", "--level", "rookie", "--seed", 4, "--components", path, typed="2\n" * 5)
    path.unlink()
    assert salvage("resume", "--plain", typed="2\n1\n" * 200).status == 0
    (save,) = list_saves()
    assert save.result
    assert verify_save(save.path).header.components == load_components(DEEP_SEA)
    assert "Kraken" in salvage("replay", "--text", save.path).out


@pytest.mark.parametrize("name", ODD_BOXES)
def test_an_odd_box_plays_to_the_end(salvage, tmp_path, name):
    path = written(tmp_path, ODD_BOXES[name])
    assert salvage("play", "--plain", "--seed", 1, "--components", path, typed="2\n1\n" * 200).status == 0
    assert verify_save(list_saves()[0].path).steps[-1].state.result


def test_the_bot_plays_with_a_files_cards(monkeypatch, capsys):
    steps = random_game(1, load_components(DEEP_SEA))
    state = next(step.state for step in steps if step.state.phase == "install")
    legal = [str(action) for action in legal_actions(state)]
    request = json.dumps({"position": to_position(state), "legal": legal})
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(request.encode())))
    assert main(["bot", "pilot", "--components", str(DEEP_SEA)]) == 0
    assert capsys.readouterr().out.strip() in legal
