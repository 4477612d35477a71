"""Wildcards, which a Windows shell passes on as they were typed."""

import shutil

import pytest

from tests.platforms import not_on_windows
from tests.ui.driver import saved_game


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "games [old]"
    folder.mkdir()
    game = saved_game(decisions=2)
    for name in ("b1.salvage", "a1.salvage", "a22.salvage", "a1.txt"):
        shutil.copy(game, folder / name)
    return folder


@pytest.mark.parametrize("command", [("verify",), ("replay", "--text"), ("replay", "--json")])
@pytest.mark.parametrize(("pattern", "names"), [("*", ["a1", "a22", "b1"]), ("?1", ["a1", "b1"])])
def test_a_pattern_does_what_its_matches_do(salvage, folder, command, pattern, names):
    spelt_out = salvage(*command, *(folder / f"{name}.salvage" for name in names))
    assert salvage(*command, folder / f"{pattern}.salvage") == (0, spelt_out.out, "")


def test_a_pattern_that_matches_nothing_is_named_and_the_rest_go_on(salvage, folder):
    status, out, err = salvage("verify", folder / "z*", folder / "b*")
    assert (status, out.count("sound")) == (1, 1)
    assert f"{folder / 'z*'}: no such file" in err


def test_the_viewer_takes_a_pattern_only_if_it_matches_one_save(salvage, folder):
    assert "the viewer shows one save" in salvage("replay", folder / "*.salvage").err
    assert "salvage replay --text" in salvage("replay", folder / "b*").err


@not_on_windows("a name on Windows cannot hold a wildcard")
def test_a_file_whose_name_holds_a_wildcard_is_only_itself(salvage, folder):
    odd = shutil.copy(folder / "a1.salvage", folder / "a*.salvage")
    assert salvage("verify", odd).out == f"{odd}: sound, 2 decisions\n"
