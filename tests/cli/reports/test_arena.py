import io
import json
import shlex
import sys

import msgspec
import pytest
from rich.cells import cell_len

from tests.platforms import needs_outside_bots, not_on_windows
from tests.tables import box
from tui_salvage.ai.arena.games import Arena, Series
from tui_salvage.cli import main
from tui_salvage.cli.reports.arena import balance_report
from tui_salvage.cli.reports.series import BARS

SERIES = ["arena", "random", "random", "--jobs", "1", "--games", "40"]


@pytest.fixture
def edited(tmp_path, capsys):
    """Writes the built-in file with some of its text replaced."""

    def edit(*changes):
        path = tmp_path / "mine.toml"
        assert main(["components", str(path), "--write"]) == 0
        capsys.readouterr()
        text = path.read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        path.write_text(text, encoding="utf-8")
        return str(path)

    return edit


def report(capsys, *options):
    assert main([*SERIES, *options]) == 0
    out, err = capsys.readouterr()
    assert not err
    assert "--json" in options or max(map(cell_len, out.splitlines())) <= 80
    return out


def test_the_report_shows_the_counts_of_the_json(capsys):
    counts = json.loads(report(capsys, "--json"))
    rows = [line.split()[2:4] for line in report(capsys).splitlines() if line.startswith("Hull Crab")]
    crab = counts["mobs"]["hull-crab"]
    fights = crab["fights"]
    assert {count for count, _ in rows} == {str(fights)}
    assert [value for _, value in rows] == [
        f"{fights / 40:.2f}",
        f"{crab['beaten'] / fights:.1%}",
        f"{crab['hp_lost'] / fights:.2f}",
        f"{crab['dice_lost'] / fights:.2f}",
        f"{crab['collapses'] / fights:.1%}",
    ]


def test_the_histogram_of_a_long_game_is_short_and_holds_every_game():
    components = box(rounds=99, mods={})
    lines = balance_report(Arena(components, "random", "random").play(Series(0, 30)), components, BARS)
    counts = [int(line[22:33]) for line in lines if line.startswith("Round")]
    assert 2 < len(counts) <= 12
    assert sum(counts) == 30


@not_on_windows("output on Windows is always UTF-8")
def test_bars_are_ascii_where_the_output_is_not_utf8(capsys, monkeypatch):
    assert "█" in report(capsys)
    asked = report(capsys, "--ascii")
    assert asked.isascii()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="latin-1"))
    assert main(SERIES) == 0
    assert sys.stdout.buffer.getvalue().decode() == asked


def test_card_names_stay_text(capsys, edited):
    name = "[bold]錆びたネズミ[/] of the lower decks"
    mine = edited(("threat = 3,", f'threat = 3, name = "{name}",'))
    assert name in report(capsys, "--components", mine)
    assert name in report(capsys, "--components", mine, "--compare", mine)


@pytest.mark.parametrize("changes", [(), [("It nests in the looms.", "It has moved.")]])
def test_the_same_rules_differ_in_nothing(capsys, edited, changes):
    mine = edited(*changes)
    assert report(capsys, "--compare", mine).endswith("No difference exceeds the noise.\n")
    counts = json.loads(report(capsys, "--compare", mine, "--json"))
    assert {found["change"] for found in counts["compare"]["differences"]} == {0}


def test_a_much_weaker_mob_is_flagged(capsys, edited):
    verdict = report(capsys, "--compare", edited(("threat = 8", "threat = 1"))).partition("\n* ")[2]
    assert "Reactor Wyrm, beaten: from" in verdict
    assert "Wire Rat" not in verdict


def test_cards_of_one_file_are_listed_as_such(capsys, edited):
    mine = edited(("wire-rat ", "wire-cat "))
    lines = report(capsys, "--compare", mine).splitlines()
    assert {line.split()[-1] for line in lines if line.startswith("Wire Rat")} == {"baseline"}
    assert {line.split()[-1] for line in lines if line.startswith("Wire Cat")} == {"variant"}
    compared = json.loads(report(capsys, "--compare", mine, "--json"))["compare"]
    assert compared["only_in_baseline"] == {"mods": [], "mobs": ["wire-rat"]}
    assert compared["only_in_variant"] == {"mods": [], "mobs": ["wire-cat"]}


def test_a_comparison_is_two_plain_series_for_any_number_of_jobs():
    arena = Arena(box(), "random", "random")
    one, two = (arena.compare(box(rounds=9), Series(5, 15, jobs)) for jobs in (1, 2))
    assert one == two
    assert one.baseline == arena.play(Series(5, 15))
    assert one.variant == msgspec.structs.replace(arena, components=box(rounds=9)).play(Series(5, 15))


@needs_outside_bots
def test_an_outside_bot_starts_once_and_its_command_is_not_kept(tmp_path, capsys, edited):
    script, starts, games = tmp_path / "my bot.py", tmp_path / "starts", tmp_path / "games"
    script.write_text(
        "import json, sys\n"
        "print(file=open(sys.argv[1], 'a'), flush=True)\n"
        "for line in sys.stdin: print(json.loads(line)['legal'][0], flush=True)\n"
    )
    bot = "exec:" + shlex.join([sys.executable, str(script), str(starts)])
    options = ["--games", "3", "--jobs", "1", "--keep", str(games), "--compare", edited()]
    assert main(["arena", bot, "random", *options]) == 0
    assert max(map(len, capsys.readouterr().out.splitlines())) <= 80
    assert starts.read_text() == "\n"
    saves = list(games.glob("outside-random-*.salvage"))
    assert len(saves) == 6
    assert not any(b"my bot" in save.read_bytes() for save in saves)


@pytest.mark.parametrize("jobs", ["1", "2"])
@needs_outside_bots
def test_a_failing_bot_stops_the_arena_in_one_line(capfd, jobs):
    bot = "exec:" + shlex.join([sys.executable, "-c", "input(); exit(3)"])
    assert main(["arena", bot, "random", "--jobs", jobs]) == 1
    out, err = capfd.readouterr()
    (line,) = err.splitlines()
    assert "exited with status 3" in line
    assert not out
