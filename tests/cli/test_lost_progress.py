"""The way back to a game: after leaving it, after it has moved on, and after its moves were cut off."""

import shlex
import shutil
from pathlib import Path

import pytest

from tests.platforms import WINDOWS
from tests.saves.samples import DATA, ENDS, contents, saved
from tui_salvage.engine import legal_actions
from tui_salvage.saves.games import verify_save
from tui_salvage.session.match import Session

# Made by the released writer: open after 1 decision, replaced by the same game after 40, then played on.
CUT = Path(__file__).parents[1] / "samples" / "cut-match.salvage"
EARLY = DATA[: ENDS[2]]


def advised(text):
    command = text.rpartition("run: ")[2]
    program, *words = shlex.split(command.replace("\\", "/") if WINDOWS else command)
    assert program == "salvage"
    return words


@pytest.fixture
def cut(salvage_home):
    shutil.copy(f"{CUT}.torn", salvage_home)
    return Path(shutil.copy(CUT, salvage_home))


@pytest.mark.parametrize("suffix", [".salvage", ".salvage.torn", ".salvage-2.torn"])
def test_cut_records_are_rescued(salvage, salvage_home, cut, suffix):
    if "-2" in suffix:
        Path(f"{cut}.torn").rename(cut.with_suffix(suffix))
    before = contents(salvage_home)
    assert salvage("rescue", f"cut-match{suffix}").status == 0
    assert len(verify_save(cut.with_stem("cut-match-rescued")).steps) - 1 == 40
    assert before.items() < contents(salvage_home).items()


@pytest.mark.parametrize("command", [["saves"], ["verify", "cut-match"]])
def test_cut_records_are_pointed_out_until_they_are_rescued(salvage, cut, command):
    assert "(moves to rescue)" in salvage("saves").out
    assert salvage(*advised(salvage(*command).out)).status == 0
    assert "run:" not in salvage(*command).out
    assert f"rescued already, as {cut.with_stem('cut-match-rescued')}" in salvage("rescue", cut).out


def test_half_a_record_or_another_games_records_are_not_rescued(salvage, salvage_home):
    saved(salvage_home, EARLY)
    for tail in (DATA[ENDS[2] : ENDS[3] - 1], Path(f"{CUT}.torn").read_bytes(), b""):
        (salvage_home / "game.salvage.torn").write_bytes(tail)
        assert "rescue" not in salvage("saves").out
        assert "no whole record of game.salvage" in salvage("rescue", "game.salvage.torn").err


def test_plain_mode_says_how_to_reopen_a_game_that_has_moved_on(salvage, salvage_home, tmp_path, monkeypatch):
    path, further = saved(salvage_home, EARLY), []

    def play_elsewhere(prompt):
        with Session.resume(saved(tmp_path, path.read_bytes())) as elsewhere:
            elsewhere.play(legal_actions(elsewhere.state)[0])
        further.append(elsewhere.path.read_bytes())
        return path.write_bytes(further[0]) and "1"

    with monkeypatch.context() as patch:
        patch.setattr("builtins.input", play_elsewhere)
        run = salvage("resume", "--plain")
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert "was played further" in run.err
    assert [path.read_bytes()] == further
    assert salvage(*advised(run.err)).status == 0


@pytest.mark.parametrize("name", ["game", "it's $mine", "-v"])
@pytest.mark.parametrize("is_listed", [True, False])
def test_the_parting_advice_resumes_that_very_game(salvage, salvage_home, tmp_path, name, is_listed):
    saved(salvage_home, EARLY, name)
    path = saved(salvage_home if is_listed else tmp_path, EARLY, name)
    words = advised(salvage("resume", "--plain", path).out)
    saved(salvage_home, EARLY, "newer")
    before = path.read_bytes()
    assert salvage(*words, typed="1\n").status == 0
    assert len(path.read_bytes()) > len(before)
