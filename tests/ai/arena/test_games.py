import json

import pytest

from tests.tables import box, random_game
from tui_salvage.ai.arena.games import Arena, Series, game_seed, play_game
from tui_salvage.cli import main

RANDOM_SERIES = ["arena", "random", "random", "--games", "3"]


def test_an_arena_game_has_the_luck_of_a_live_game():
    assert play_game(box(), ("random", "random"), 7) == random_game(7)


def test_seats_alternate_and_the_tally_matches_the_games():
    kept = []
    tally = Arena(box(rounds=6), "pilot", "random", lambda *game: kept.append(game)).play(Series(3, 6))
    assert [players for _, _, players, _ in kept] == [("pilot", "random"), ("random", "pilot")] * 3
    assert [seed for _, seed, _, _ in kept] == [game_seed(3, index) for index in range(6)]
    results = [(players, steps[-1].state.result) for _, _, players, steps in kept]
    winners = [players[result.winner] for players, result in results]
    assert tally.wins == [winners.count("pilot"), winners.count("random")]
    assert tally.part("first_player_wins") == sum(result.winner == 0 for _, result in results)
    assert tally.endings["count"] == sum(result.by == "count" for _, result in results)
    assert tally.decisions == sum(step.action is not None for *_, steps in kept for step in steps)


def test_the_tally_follows_the_seed_and_not_the_jobs():
    one, two, reseeded = (
        Arena(box(), "random", "random").play(Series(seed, 21, jobs))
        for seed, jobs in ((1, 1), (1, 2), (2, 1))
    )
    assert one == two != reseeded
    assert two.games == sum(two.wins) == sum(two.endings.values()) == 21


def test_json_is_one_object_of_counts(capsys):
    assert main([*RANDOM_SERIES, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report.keys() == {
        *("games", "wins", "first_player_wins", "endings", "decisions"),
        *("rounds", "mods", "mobs", "partial"),
    }
    assert report["partial"] is False
    assert sum(report["rounds"].values()) == 3
    assert report["mods"].keys() == box().mods.keys()
    assert report["mobs"]["wire-rat"].keys() == {"fights", "beaten", "hp_lost", "dice_lost", "collapses"}
    assert report["endings"].keys() == {"cells", "raid", "count"}
    assert report["games"] == sum(report["wins"]) == 3


def test_the_report_names_both_sides(capsys):
    assert main(["arena", "rookie", "random", "--games", "1"]) == 0
    report = capsys.readouterr().out
    assert report.startswith("A: rookie\nB: random\n")


def test_a_second_series_adds_to_the_kept_games(tmp_path):
    folder = tmp_path / "new" / "games"
    for jobs in ("1", "2"):
        assert main([*RANDOM_SERIES, "--jobs", jobs, "--keep", str(folder)]) == 0
    saves = [str(path) for path in folder.glob("*.salvage")]
    assert len(saves) == 6
    assert main(["verify", *saves]) == 0


@pytest.mark.parametrize("name", ["file", "file/games"])
def test_a_file_in_the_folders_place_is_named_and_left_alone(tmp_path, capsys, name):
    (tmp_path / "file").write_text("mine")
    assert main([*RANDOM_SERIES, "--keep", str(tmp_path / name)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert f"{tmp_path / name}: cannot make this folder" in line
    assert (tmp_path / "file").read_text() == "mine"
