import os

import pytest

from tui_salvage.ai.arena import workers


def with_process(numbers, brake):
    for number in numbers:
        yield number, os.getpid()


@pytest.mark.parametrize("count", [0, 1, 2, 7, 1000])
def test_each_number_is_played_once(count):
    results = []
    workers.spread(with_process, count, 3, results.append)
    assert sorted(number for number, _ in results) == list(range(count))


def test_no_more_workers_start_than_the_system_can_wait_on(monkeypatch):
    started, start = [], workers.Process.start
    monkeypatch.setattr(workers.Process, "start", lambda worker: (start(worker), started.append(worker.pid)))
    monkeypatch.setattr(workers, "MOST_WORKERS", 2)
    results = []
    workers.spread(with_process, 100, 64, results.append)
    assert (len(started), len(results)) == (2, 100)
