"""What the commands that play many games share: the progress bar, stopping part-way, and the report."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from tui_salvage.ai.arena import statistics
from tui_salvage.ai.arena.statistics import Sums
from tui_salvage.cli.reports.tables import Row

REDRAW = 0.1  # Seconds.


class Section(NamedTuple):
    title: str
    counted: str
    is_mean: bool
    rows: Sequence[Row]


class Report(NamedTuple):
    """What a simulation of some `noun` found. `counts` is for JSON, and the rest for people."""

    noun: str
    terms: str
    games: int
    counts: dict[str, object]
    notes: Sequence[str]
    tables: Sequence[Section]


def wins(sums: Sums) -> dict[str, object]:
    interval = statistics.share(sums).interval if sums.games else None
    return {"games": sums.games, "wins": sums.part, "interval": interval}


def stopped_early(games: int, asked: int) -> str:
    return f"This report is partial: stopped after {games:,} of {asked:,} games."


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[], None]]:
    """Gives what to call after each game. Only a terminal is shown the bar, or pays for its import."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # It has no thread of its own, because workers are forked while it shows.
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = progress.add_task("Playing", total=games)
    due = monotonic()

    def tick() -> None:
        nonlocal due
        progress.advance(task)
        if monotonic() >= due:
            progress.refresh()
            due = monotonic() + REDRAW

    with progress:
        yield tick
