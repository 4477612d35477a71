from functools import partial

import pytest
from msgspec.structs import replace

from tests.ai.boarding.jobs import played, start
from tui_salvage.ai.boarding import simulation
from tui_salvage.ai.boarding.autoplay import choose
from tui_salvage.boarding import events as ev
from tui_salvage.errors import SalvageError


def test_a_log_that_lacks_an_event_does_not_replay():
    *steps, last = played(1)
    lacking = replace(last, events=tuple(event for event in last.events if not isinstance(event, ev.Ended)))
    with pytest.raises(SalvageError, match="seed 1 does not replay"):
        simulation.check_replay([*steps, lacking], 1)


def test_running_past_wins_far_fewer_jobs_than_the_autoplay():
    jobs = {seed: job for seed in range(12) if (job := start(seed)).state.contract.objective != "purge"}

    def wins(habit):
        played = (
            simulation.autoplayed(job, seed, partial(choose, habit=habit)) for seed, job in jobs.items()
        )
        return sum(list(steps)[-1].state.success for steps in played)

    assert wins("run-past") + 0.15 * len(jobs) <= wins("fight")
