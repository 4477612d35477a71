import json

import pytest

from tests.ai.boarding.jobs import played
from tui_salvage.ai.arena.games import game_seed
from tui_salvage.ai.boarding import simulation
from tui_salvage.boarding.orders.moving import Undo


def counts(salvage, *options):
    run = salvage("simulate", "board", "--games", 6, "--seed", 3, "--json", *options)
    assert (run.status, run.err) == (0, "")
    found = json.loads(run.out)
    assert found.pop("jobs_a_second") > 0
    return found


def test_the_counts_are_those_of_the_seeded_jobs_for_any_number_of_processes(salvage):
    ends = [played(game_seed(3, index))[-1].state for index in range(6)]
    found = counts(salvage, "--jobs", 1)
    assert (found["games"], found["wins"]) == (6, sum(end.success for end in ends))
    assert found["rounds"] == sum(end.round for end in ends)
    assert found["objectives"].keys() == {end.contract.objective for end in ends}
    assert sum(condition["wins"] for condition in found["conditions"].values()) == found["wins"]
    assert counts(salvage, "--jobs", 2) == found


def test_the_report_fits_80_columns_of_ascii(salvage):
    run = salvage("simulate", "board", "--games", 3, "--jobs", 1, "--ascii")
    assert run.out.isascii()
    assert max(map(len, run.out.splitlines())) <= 80
    assert all(word in run.out for word in ("Jobs: 3", "BY OBJECTIVE", "BY CONDITION", "Rounds", "Dead"))


@pytest.mark.parametrize(
    ("name", "fault", "word"), [("MOST_ACTIONS", 5, "stalled"), ("Proceed", Undo, "crashed")]
)
def test_a_failed_job_is_named_by_its_seed(salvage, monkeypatch, name, fault, word):
    monkeypatch.setattr(simulation, name, fault)
    run = salvage("simulate", "board", "--jobs", 1)
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)
    assert f"seed {game_seed(0, 0)} {word}" in run.err
