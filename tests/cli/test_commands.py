import json
from pathlib import Path

import pytest

from tests.ui.driver import blundered_game, saved_game, saved_job
from tui_salvage import __version__
from tui_salvage.saves.folder import list_saves
from tui_salvage.saves.match import read_match


def test_version_and_help(salvage):
    assert salvage("--version") == (0, f"salvage {__version__}\n", "")
    assert all(name in salvage("--help").out for name in ("play", "resume", "replay", "verify", "arena"))


@pytest.mark.parametrize(
    "argv",
    [
        ("fly",),
        ("play", "--seed", "-1"),
        ("play", "--level", "god"),
        ("replay", "a", "b"),
        ("arena", "pilot"),
    ],
)
def test_wrong_usage_exits_2(salvage, argv):
    assert salvage(*argv).status == 2


@pytest.mark.parametrize("argv", [(), ("play",), ("resume",)])
def test_with_no_terminal_it_points_to_plain_and_starts_nothing(salvage, argv):
    saved_game(decisions=2)
    status, _, err = salvage(*argv)
    assert (status, "--plain" in err, len(list_saves())) == (1, True, 1)


@pytest.mark.parametrize("command", [("verify",), ("replay", "--json"), ("resume", "--plain"), ("rescue",)])
def test_a_bad_file_gets_one_line_that_names_it(salvage, tmp_path, command):
    letter = tmp_path / "letter.salvage"
    letter.write_text("Dear crew")
    assert salvage(*command, letter) == (1, "", f"salvage: {letter}: not a SALVAGE save\n")


def test_verify_goes_on_past_a_cut_file_and_changes_nothing(salvage):
    cut, sound = saved_game(1), saved_game(2)
    cut.write_bytes(data := cut.read_bytes()[:-5])
    status, out, err = salvage("verify", cut, sound.stem)
    assert (status, cut.read_bytes()) == (1, data)
    assert f"{sound}: sound" in out
    assert "cut short" in err


def test_a_damaged_save_names_the_way_to_rescue_it(salvage):
    path = saved_game(decisions=20)
    path.write_bytes(path.read_bytes().replace(b"Moved", b"Mowed").replace(b"Mowed", b"Moved", 3))
    assert "salvage rescue" in salvage("resume", path, "--plain").err
    assert salvage("rescue", path).status == 0
    assert salvage("verify", f"{path.stem}-rescued").status == 0


def test_replay_json_has_each_decision_then_the_last_position(salvage):
    path = saved_game()
    *decisions, last = map(json.loads, salvage("replay", "--json", path).out.splitlines())
    assert [line["action"] for line in decisions] == [str(step.action) for step in read_match(path).steps[1:]]
    assert all(line["action"] in line["legal"] for line in decisions)
    assert list(last) == ["position"]
    assert last["position"]["phase"] == "over"


def test_replay_text_tells_the_game(salvage):
    lines = salvage("replay", "--text", saved_game()).out.splitlines()
    assert lines[1:4] == ["  Pip is the rookie.", "  You start at W with d6.", "  Pip starts at E with d8."]
    assert "Round 2" in lines
    assert " win" in lines[-1]


def test_saves_lists_names_that_other_commands_take(salvage):
    assert "No saved games" in salvage("saves").out
    saved_game(decisions=4)
    name = salvage("saves").out.split()[0]
    assert salvage("verify", name).status == 0


def test_review_as_text_and_as_json(salvage):
    path = blundered_game()
    text = salvage("review", path).out
    assert all(part in text for part in ("100% |", "Best: move", "Turning point", "Blunders"))
    report = json.loads(salvage("review", path, "--json").out)
    assert len(report["chances"]) == len(read_match(path).steps)
    played = [mistake["played"] for mistake in report["mistakes"]]
    assert any(f"You: {move}," in text for move in {"move Y1", "move W"} & set(played))
    assert text.count("Best: ") == len(played)
    assert [set(seat["luck"]) for seat in report["seats"]] == [{"deal", "dice", "cards", "field"}] * 2


def test_verify_says_what_it_could_not_check_in_a_job_of_earlier_rules(salvage):
    samples = Path(__file__).parents[1] / "samples"
    older, newer = (
        salvage("verify", samples / "format-1-job.salvage"),
        salvage("verify", saved_job(actions=5)),
    )
    assert (older.status, newer.status) == (0, 0)
    assert ": sound, " in older.out and "Earlier rules made 94 records in it." in older.out
    assert "Earlier rules" not in newer.out
